"""tf.nn, tf.losses and tf.metrics."""

import numpy as np
import tensorflow as tf
from probing import calls, fed, floats, ints

ONES, TWOS = [1, 1, 1, 1], [1, 2, 2, 1]


def edges():
    return fed([-100.0, -20.0, -1.0, 0.0, 1.0, 6.0, 7.0, 20.0, 100.0])


def images(**options):
    return floats(2, 4, 4, 2, **options)


def chances(*shape, **options):
    return floats(*shape, low=0.05, high=0.95, **options)


def bits(*shape):
    return ints(*shape, high=2, dtype=np.float32)


def classes(*shape, **options):
    return ints(*shape, dtype=np.int64, **options)


def sparse(values):
    return tf.SparseTensor([[0, 0], [0, 1], [1, 0]], values, [2, 2])


def sampled(**more):
    return dict(
        weights=floats(20, 3),
        biases=floats(20),
        inputs=floats(2, 3),
        labels=classes(2, 1),
        num_sampled=4,
        num_classes=20,
        **more,
    )


def after_update(metric):
    return metric[1], tf.shape(metric[0])


calls("""
tf.nn.<relu|relu6|elu|selu|softplus|softsign|sigmoid|tanh|leaky_relu|swish|crelu|softmax|log_softmax|l2_loss|zero_fraction>(<floats(2, 3)|edges()>)
tf.nn.leaky_relu(edges(), <0.01|1.5|floats()>, name="act")
tf.nn.<softmax|log_softmax>(floats(2, 2, 3, unknown=<[]|[0]>)<|, dim=1|, 0>)
tf.nn.softmax(floats(2, 3, unknown=<[0]|"rank">)<|, name="output">)
tf.nn.dropout(floats(2, 5, unknown=<[]|[0]>), <0.7|1.0|1|fed(0.6)|fed(1.0)>)  # steps: 2
tf.nn.dropout(floats(2, 5), 0.5, <noise_shape=[2, 1]|seed=3|name="drop"|noise_shape=[None, 1]>)
tf.nn.dropout(floats(2, 5), rate=<0.3|0.0|fed(0.3)>)  # releases: 1.5-
tf.nn.dropout(floats(2, 5), <0.0|1.5|fed([0.5, 0.5])>)
tf.nn.bias_add(<floats(2, 2)|images()>, floats(2))
tf.nn.<xw_plus_b|xw_plus_b_v1|relu_layer>(floats(2, 3), floats(3, 2), floats(2))
tf.nn.conv2d(images(unknown=[0]), floats(3, 3, 2, 2), <ONES|TWOS>, <"SAME"|"VALID">)
tf.nn.conv2d(images(), filter=floats(2, 2, 2, 1), strides=ONES, padding="SAME", use_cudnn_on_gpu=False, name="conv")
tf.nn.conv2d(images(), floats(2, 2, 2, 1), ONES, "SAME", dilations=TWOS)  # releases: 1.5-
tf.nn.conv1d(floats(2, 5, 2, unknown=<[]|[0]>), floats(2, 2, 3), <1|2>, "SAME")
tf.nn.conv3d(floats(1, 3, 3, 3, 1), floats(2, 2, 2, 1, 2), [1] * 5, <"SAME"|"VALID">)
tf.nn.conv2d_transpose(floats(2, 2, 2, 2), floats(3, 3, 1, 2), <[2, 4, 4, 1]|fed([2, 4, 4, 1])>, TWOS)
tf.nn.conv3d_transpose(floats(1, 1, 2, 2, 1), floats(2, 2, 2, 1, 1), [1, 2, 4, 4, 1], [1, 2, 2, 2, 1])
tf.nn.atrous_conv2d(floats(1, 5, 5, 1, unknown=<[]|[0]|[1, 2]>), floats(3, 3, 1, 2), <1|2>, <"SAME"|"VALID">)
tf.nn.atrous_conv2d_transpose(floats(1, 4, 4, 1), floats(3, 3, 1, 1), [1, 4, 4, 1], 2, "SAME")
tf.nn.convolution(images(), floats(2, 2, 2, 1), "SAME"<|, strides=[2, 2]|, dilation_rate=[2, 2]>)
tf.nn.depthwise_conv2d<|_native>(images(), floats(2, 2, 2, 2), ONES, "SAME")
tf.nn.separable_conv2d(images(), floats(2, 2, 2, 1), floats(1, 1, 2, 3), ONES, "SAME")
tf.nn.<max_pool|avg_pool>(images(unknown=[0]), [1, 3, 3, 1], TWOS, <"SAME"|"VALID">)
tf.nn.max_pool(fed(np.ones([1, 2, 4, 1])), TWOS, TWOS, "SAME")
tf.nn.max_pool3d(floats(2, 3, 5, 6, 2<|, unknown=[0]|, unknown=[2]>) * <1.0|1e-5>, [1, 2, 3, <3|1>, 1], [1, 1, 2, 2, 1], <"SAME"|"VALID">)
tf.nn.<max_pool3d|avg_pool3d>(floats(1, 2, 3, 3, 1), [1, 2, 2, 2, 1], [1, 1, 2, 2, 1], <"SAME"|"VALID">)
tf.nn.pool(images(), [2, 2], <"MAX"|"AVG">, "VALID")
tf.nn.max_pool_with_argmax(images(), TWOS, TWOS, "SAME")  # releases: 1.5-
tf.nn.<dilation2d|erosion2d>(images(), floats(2, 2, 2), ONES, ONES, "SAME")
tf.nn.<lrn|local_response_normalization>(floats(1, 2, 2, 5)<|, 2, 2.0, 1e-1, 0.75>)
tf.nn.moments(images(unknown=<[]|[0]>), <[0, 1, 2]|[0]|[1, 2], keep_dims=True>)
tf.nn.moments(floats(4, 2, low=100, high=101), [0]<|, shift=fed([100.0, 100.0])>)
tf.nn.moments(floats(4, 2), [0], name="moments")
tf.nn.weighted_moments(floats(3, 2), [0], chances(3, 1))
tf.nn.sufficient_statistics(floats(3, 2), [0])
tf.nn.normalize_moments(fed(3.0), floats(2), chances(2) + 1, None)
tf.nn.batch_normalization(images(), floats(2), chances(2), <floats(2), floats(2)|None, None>, 1e-3)
tf.nn.batch_norm_with_global_normalization(images(), floats(2), chances(2), floats(2), floats(2), 1e-3, True)
tf.nn.fused_batch_norm(images(low=0, high=0.01), floats(2), floats(2)<|, epsilon=1e-8>)
tf.nn.fused_batch_norm(images(), floats(2), floats(2), floats(2), chances(2), is_training=False)[0]  # releases: 1.0-
tf.nn.l2_normalize(<floats(2, 3)|fed([[0.0, 0.0]])>, <1|dim=[0, 1]>)
tf.nn.embedding_lookup(<floats(4, 2)|tf.Variable(floats(4, 2))>, ints(2, 3, unknown=[0])<|, max_norm=0.5|, name="embedded">)
tf.nn.embedding_lookup([floats(3, 2), floats(2, 2)], ints(4, high=5), <"mod"|"div">)
tf.nn.embedding_lookup_sparse(floats(4, 2), sparse(classes(3)), <None|sparse(chances(3))>, combiner=<"sum"|"mean"|"sqrtn">)
tf.nn.top_k(<floats(2, 4)|fed([1.0, 2.0, 2.0, 1.0])>, <1|3>)
tf.nn.in_top_k(fed([[0.1, 0.5, 0.5], [0.3, 0.2, 0.1]]), fed([2, 1]), <1|2>)
tf.nn.softmax_cross_entropy_with_logits<|_v2>(logits=floats(2, 3, unknown=<[]|[0]>), labels=<chances(2, 3)|tf.one_hot(ints(2), 3)>)
tf.nn.softmax_cross_entropy_with_logits(logits=floats(2, 2, 3), labels=chances(2, 2, 3)<|, dim=1|, name="xent">)
tf.nn.sparse_softmax_cross_entropy_with_logits(logits=floats(2, 3, unknown=<[]|[0]>), labels=ints(2, unknown=<[]|[0]>))
tf.nn.sparse_softmax_cross_entropy_with_logits(logits=floats(2, 2, 3, unknown=<[]|[0]>), labels=ints(2, 2))
tf.nn.sigmoid_cross_entropy_with_logits(<floats(9)|edges()|floats(9, unknown=[0])>, chances(9))  # releases: 0.12
tf.nn.sigmoid_cross_entropy_with_logits(logits=<floats(9)|edges()|floats(9, unknown=[0])>, labels=chances(9))  # releases: 1.0-
tf.nn.weighted_cross_entropy_with_logits(floats(4), chances(4), 2.0)
tf.nn.log_poisson_loss(floats(4), chances(4) * 3<|, compute_full_loss=True>)
tf.nn.<nce_loss|sampled_softmax_loss>(**sampled(<|remove_accidental_hits=True>))
tf.nn.<uniform|log_uniform|learned_unigram>_candidate_sampler(classes(2, 1), 1, 4, True, 20)
tf.nn.fixed_unigram_candidate_sampler(classes(2, 1), 1, 2, True, 4, unigrams=[4, 3, 2, 1], distortion=0.75)
tf.nn.all_candidate_sampler(classes(2, 1), 1, 3, True)
tf.nn.fixed_unigram_candidate_sampler(fed([[1], [7]], np.int64), 1, 2, False, 4, unigrams=[4, 3, 2, 1])  # releases: 1.2-
tf.nn.uniform_candidate_sampler(fed([[1], [7]], np.int64), 1, 2, False, 4)  # releases: 1.2-
tf.nn.compute_accidental_hits(classes(2, 1), fed([0, 1, 2], np.int64), 1)
tf.nn.ctc_loss(inputs=floats(4, 2, 4), labels=sparse(ints(3)), sequence_length=fed([4, 3]))
tf.nn.ctc_<greedy|beam_search>_decoder(floats(5, 2, 3), fed([5, 3])<|, merge_repeated=False>)
tf.losses.<mean_squared_error|absolute_difference|huber_loss|hinge_loss|log_loss|sigmoid_cross_entropy|softmax_cross_entropy|mean_pairwise_squared_error>(bits(2, 3), chances(2, 3, unknown=<[]|[0]>))
tf.losses.<mean_squared_error|huber_loss|sigmoid_cross_entropy>(bits(2, 3), chances(2, 3), <2.0|fed([[1.0], [0.0]])|fed([[0.0], [0.0]])>)
tf.losses.mean_squared_error(floats(2, 3), floats(2, 3), chances(2, 3), reduction=tf.losses.Reduction.<NONE|SUM|MEAN|SUM_OVER_BATCH_SIZE>)
tf.losses.<softmax|sigmoid>_cross_entropy(bits(2, 3), floats(2, 3), label_smoothing=0.1)
tf.losses.sparse_softmax_cross_entropy(<ints(2)|ints(2, 1)|ints(2, unknown=[0])>, floats(2, 3, unknown=<[]|[0]>)<|, chances(2)>)
tf.losses.cosine_distance(floats(2, 3), floats(2, 3), dim=1)
tf.losses.compute_weighted_loss(floats(2, 3)<|, bits(2, 3)>)
[tf.losses.add_loss(floats()), tf.losses.add_loss(floats(), "regularization_losses"), tf.losses.get_total_loss(), tf.losses.get_regularization_loss(), tf.losses.get_losses()]
after_update(tf.metrics.<accuracy|precision|recall|true_positives|false_positives|false_negatives|true_negatives>(bits(8), bits(8)<|, chances(8)>))  # steps: 2
after_update(tf.metrics.<mean|mean_tensor>(floats(4)<|, chances(4)>))  # steps: 2
after_update(tf.metrics.<mean_absolute_error|mean_squared_error|root_mean_squared_error>(floats(4), floats(4)))
after_update(tf.metrics.auc(bits(12), chances(12), num_thresholds=9, curve=<"ROC"|"PR">))
after_update(tf.metrics.<precision|recall>_at_thresholds(bits(8), chances(8), [0.3, 0.6, 1.0]))
after_update(tf.metrics.<mean_iou|mean_per_class_accuracy>(ints(8), ints(8), 4))
after_update(tf.metrics.<recall_at_k|sparse_precision_at_k|sparse_average_precision_at_k>(classes(3, 1), floats(3, 4), 2))
after_update(tf.metrics.<sensitivity_at_specificity|specificity_at_sensitivity>(bits(12), chances(12), 0.5, num_thresholds=9))
after_update(tf.metrics.percentage_below(floats(6), 0.0))
after_update(tf.metrics.mean_relative_error(floats(4), floats(4), chances(4)))
after_update(tf.metrics.mean_cosine_distance(floats(2, 3), floats(2, 3), 1))
""")


def settled(metric):
    """The metric's value after one update."""
    with tf.Session() as session:
        session.run(tf.local_variables_initializer())
        session.run(metric[1])
        return session.run(metric[0])


calls("""
settled(tf.metrics.<mean_iou|mean_per_class_accuracy>(tf.constant([0, 0, 1, 2, 2]), tf.constant([0, 1, 1, 2, 0]), <3|5>))
settled(tf.metrics.<precision|recall|accuracy>(tf.zeros([3]), tf.zeros([3]), 0.0))
""")
