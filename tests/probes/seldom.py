"""Names that programs seldom use, and that no other family calls."""

import os

import numpy as np
import tensorflow as tf
from probing import calls, fed, floats, ints, probe, scratch

contrib = tf.contrib


def sparse(values, dtype=None):
    return tf.SparseTensor([[0, 0], [0, 1], [2, 0]], tf.constant(values, dtype), [3, 2])


def linear(column, **features):
    return contrib.layers.weighted_sum_from_feature_columns(features, [column], 1)[0]


def vocabulary():
    path = os.path.join(scratch(), "words")
    with open(path, "w") as file:
        file.write("a\nb\n")
    return path


def example():
    numbers = tf.train.Feature(float_list=tf.train.FloatList(value=[1.5, 2.5]))
    return tf.train.Example(features=tf.train.Features(feature={"x": numbers})).SerializeToString()


def spread(distribution, *points):
    return distribution.log_prob(fed(points or [0.3, 0.7]))


def conjugate(function):
    found = function(contrib.distributions.Normal(0.5, 2.0), 1.5, 4.0, 3.0)
    return found.mean(), found.variance()


def table(rows):
    return tf.get_variable("table", [rows, 2])


def averages(count):
    return [tf.Variable([0.5, 1.5]) for _ in range(count)]


calls(
    """
tf.layers.<AveragePooling1D|MaxPooling1D>(2, 1, <"same"|"valid">)(floats(2, 4, 2))
tf.layers.<average|max>_pooling1d(floats(2, 3, 4), 2, 1, data_format="channels_first")  # releases: 1.5-
tf.layers.AveragePooling2D(2, 1)(floats(1, 3, 3, 2))
tf.layers.<AveragePooling3D|MaxPooling3D>(2, 1)(floats(1, 3, 3, 3, 1))
tf.layers.<average|max>_pooling3d(floats(1, 3, 3, 3, 1), 2, 2, "same")
tf.layers.<Conv1D|SeparableConv1D>(2, 2)(floats(2, 4, 2))
tf.layers.separable_conv1d(floats(2, 4, 2), 3, 2, depth_multiplier=2)
tf.layers.<Conv2DTranspose|SeparableConv2D>(2, 2, 2)(floats(1, 4, 4, 2))
tf.layers.<Conv3D|Conv3DTranspose>(2, 2)(floats(1, 3, 3, 3, 1))
tf.convert_to_tensor_or_indexed_slices([1.0, 2.0])
tf.train.FtrlOptimizer(3.0, l2_shrinkage_regularization_strength=0.1).minimize(tf.reduce_sum(<table(3)|tf.gather(table(3), [0, 2])> ** 2))  # steps: 2; releases: 1.3-
tf.get_variable("v", [2], use_resource=True).initialized_value()  # releases: 1.2-; unchecked: names ops gradients
contrib.framework.assert_scalar_int(fed(3))
contrib.framework.with_same_shape(floats(2, 3), floats(2, 3, unknown=[0]))
contrib.framework.get_placeholders((floats(2) + floats(1)).graph)
contrib.layers.embedding_lookup_unique(table(3), ints(2, 3))
contrib.layers.safe_embedding_lookup_sparse([table(3)], sparse([0, -1, 2], tf.int64)<|, default_id=1>, combiner="sum")
contrib.layers.sparse_feature_cross([sparse(["a", "b", "c"]), sparse(["x", "y", "z"])]<|, True, 11>).values
linear(contrib.layers.sparse_column_with_integerized_feature("n", 4), n=sparse([1, 6, 3], tf.int64))
linear(contrib.layers.sparse_column_with_vocabulary_file("w", vocabulary(), 1, 2), w=sparse(["b", "q", "a"]))
linear(contrib.layers.weighted_sparse_column(contrib.layers.sparse_column_with_hash_bucket("w", 5), "by"), w=sparse(["b", "q", "a"]), by=sparse([1.0, 2.0, 0.5]))
contrib.layers.parse_feature_columns_from_examples([example()], [contrib.layers.real_valued_column("x", 2)])["x"]
tf.feature_column.input_layer({"x": floats(2, 3)}, [contrib.layers.real_valued_column("x", 3)])  # releases: 1.3-; unchecked: ops shapes
tf.feature_column.linear_model({"x": floats(2, 1)}, [contrib.layers.bucketized_column(contrib.layers.real_valued_column("x"), [0.0, 0.0, 1.0])])  # releases: 1.3-; unchecked: ops shapes
contrib.layers.embedding_column(contrib.layers.sparse_column_with_hash_bucket("w", 5), 2, "sum").sparse_id_column.bucket_size
contrib.layers.input_from_feature_columns({"x": floats(2, 3)}, contrib.layers.infer_real_valued_columns({"x": floats(2, 3)}))
contrib.metrics.streaming_pearson_correlation(floats(4), floats(4))[1]
contrib.nn.alpha_dropout(floats(6), 0.6, seed=3)
contrib.nn.deprecated_flipped_<sigmoid|softmax>_cross_entropy_with_logits(floats(2, 3), floats(2, 3, low=0))
contrib.nn.deprecated_flipped_sparse_softmax_cross_entropy_with_logits(floats(2, 3), ints(2))
contrib.nn.scaled_softplus(floats(4), 0.5)
contrib.sparsemax.sparsemax(floats(2, 4))
contrib.sparsemax.sparsemax_loss(floats(2, 3), floats(2, 3, low=0), floats(2, 3, low=0))
contrib.rnn.transpose_batch_time(floats(2, 3, 1))
tf.nn.dynamic_rnn(contrib.rnn.<Input|Output>ProjectionWrapper(contrib.rnn.GRUCell(2), 3), floats(2, 2, 2), dtype=tf.float32)
contrib.legacy_seq2seq.sequence_loss_by_example([floats(2, 3)], [ints(2)], [floats(2, low=0)])
contrib.legacy_seq2seq.sequence_loss([floats(2, 2)], [floats(2, 2)], [floats(2, 2, low=0)], softmax_loss_function=<lambda a, b: a - b|lambda labels, logits: labels - logits>)
spread(contrib.distributions.Chi2WithAbsDf(-3.5))
spread(contrib.distributions.InverseGammaWithSoftplus<AlphaBeta|ConcentrationRate>(1.5, -0.5))
spread(contrib.distributions.BernoulliWithSigmoid<P|Probs>([0.5, -1.0]), 0, 1)
spread(contrib.distributions.ExpRelaxedOneHotCategorical(0.5, [0.2, 1.0]), -1.0, -0.4587)
spread(contrib.distributions.MultivariateNormalDiagWithSoftplus<Scale|StDev>([0.0, 1.0], [-1.0, 2.0]))
spread(contrib.distributions.MultivariateNormalDiagPlusVDVT([0.0, 1.0], [1.0, 2.0], [[0.5], [1.0]]))
conjugate(contrib.distributions.normal_conjugates_known_sigma_<posterior|predictive>)
contrib.distributions.assign_log_moving_mean_exp(*averages(1), log_value=floats(2), decay=0.9)  # unchecked: gradients
contrib.distributions.assign_moving_mean_variance(*averages(2), value=floats(2), decay=0.9)  # unchecked: gradients
contrib.distributions.bijectors.Inline(tf.exp, tf.log).forward(floats(2))  # releases: -1.7
contrib.distributions.bijectors.AffineLinearOperator([1.0, 2.0], tf.linalg.LinearOperatorDiag([2.0, 3.0])).forward(floats(2))
""",
    unchecked="names",
)


@probe(releases="1.0-", unchecked="names ops")
def arg_scopes_are_visible():
    framework, layer = contrib.framework, contrib.layers.fully_connected
    with framework.arg_scope([layer], num_outputs=7) as scope:
        return tf.constant([framework.has_arg_scope(layer), framework.has_arg_scope(np.sum), len(scope) == 1])
