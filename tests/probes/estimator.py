"""tf.estimator and tf.feature_column, with contrib's estimator, predictor and tpu."""

import glob
import os

import numpy as np
import tensorflow as tf
from probing import calls, fed, floats, probe, scratch, since

RELEASES = "1.1-"
RANDOM = np.random.RandomState(3)
X = RANDOM.randn(16, 3).astype(np.float32)
WORDS = np.array(["a", "b", "c", "a"] * 4)
CLASSES = RANDOM.randint(0, 3, 16)
TARGETS = X.dot(np.float32([[1], [-2], [0.5]]))
# One thread, or an update races with the gradients that read the variable.
SERIAL = tf.ConfigProto(inter_op_parallelism_threads=1, intra_op_parallelism_threads=1)


def config(**options):
    return tf.estimator.RunConfig(scratch(), 11, session_config=SERIAL, **options)


def inputs(labels=None, epochs=1):
    return tf.estimator.inputs.numpy_input_fn({"x": X, "word": WORDS}, labels, 4, epochs, shuffle=False)


class Watch(tf.train.SessionRunHook):
    def __init__(self):
        self.losses = []

    def before_run(self, context):
        return tf.train.SessionRunArgs(tf.get_collection(tf.GraphKeys.LOSSES)[-1])

    def after_run(self, context, values):
        self.losses.append(values.results)


def step_after_gradients(optimizer, loss):
    return optimizer.minimize(loss, tf.train.get_global_step(), gate_gradients=optimizer.GATE_GRAPH)


def network(features, labels, mode):
    hidden = tf.layers.dense(features["x"], 5, tf.tanh)
    output = tf.layers.dense(tf.layers.dropout(hidden, 0.2, training=mode == tf.estimator.ModeKeys.TRAIN), 1)
    if mode == tf.estimator.ModeKeys.PREDICT:
        outputs = {"serving_default": tf.estimator.export.PredictOutput({"y": output})}
        return tf.estimator.EstimatorSpec(mode, {"y": output}, export_outputs=outputs)
    loss = tf.losses.mean_squared_error(labels, output)
    metrics = {"error": tf.metrics.mean_absolute_error(labels, output)}
    return tf.estimator.EstimatorSpec(
        mode, {"y": output}, loss, step_after_gradients(tf.train.AdamOptimizer(0.01), loss), metrics
    )


def serving():
    return tf.estimator.export.build_raw_serving_input_receiver_fn({"x": tf.placeholder(tf.float32, [1, 3], "x")})


@probe(releases=RELEASES, unchecked="ops")
def graph_seed_gives_the_old_loss_for_100_steps():
    watch = Watch()
    tf.estimator.Estimator(network, config=config()).train(inputs(TARGETS, None), [watch], 100)
    return watch.losses


@probe(releases=RELEASES, unchecked="ops")
def graph_seed_gives_the_old_loss_from_a_shuffled_dataset():
    def input_fn():
        dataset = tf.data.Dataset.from_tensor_slices(({"x": X}, TARGETS)).shuffle(16).repeat().batch(4)
        return dataset if since("1.5") else dataset.make_one_shot_iterator().get_next()

    watch = Watch()
    tf.estimator.Estimator(network, config=config()).train(input_fn, [watch], 100)
    return watch.losses


@probe(releases=RELEASES, unchecked="ops")
def train_evaluate_export_and_serve():
    estimator = tf.estimator.Estimator(network, config=config())
    exporters = [tf.estimator.LatestExporter("latest", serving()), tf.estimator.FinalExporter("final", serving())]
    # Four steps use the input up. 1.4 then starts it again, and 1.15 stops.
    train = tf.estimator.TrainSpec(inputs(TARGETS), max_steps=6)
    tf.estimator.train_and_evaluate(estimator, train, tf.estimator.EvalSpec(inputs(TARGETS), exporters=exporters))
    folder = sorted(glob.glob(os.path.join(estimator.model_dir, "export", "latest", "*")))[-1]
    served = tf.contrib.predictor.from_saved_model(folder)({"x": X[:2]})
    direct = tf.contrib.predictor.from_estimator(estimator, serving())({"x": X[:2]}) if since("1.5") else None
    exports = sorted(os.listdir(os.path.join(estimator.model_dir, "export")))
    return estimator.get_variable_value("global_step"), estimator.get_variable_names(), served, direct, exports


def number():
    return tf.feature_column.numeric_column("x", 3)


def word():
    return tf.feature_column.categorical_column_with_vocabulary_list("word", ["a", "b"], num_oov_buckets=1)


def dense_columns():
    return [number(), tf.feature_column.embedding_column(word(), 2)]


def life(estimator, labels):
    estimator.train(inputs(labels))
    metrics, prediction = estimator.evaluate(inputs(labels)), next(estimator.predict(inputs()))
    return (
        " ".join(estimator.get_variable_names()),
        " ".join(sorted(metrics)),
        metrics,
        " ".join(sorted(prediction)),
        prediction,
    )


calls(
    """
life(tf.estimator.DNNClassifier([4, 3], dense_columns(), n_classes=3, dropout=0.1, config=config()), CLASSES)
life(tf.estimator.DNNRegressor([4], dense_columns(), optimizer="Adam", config=config()), TARGETS)
life(tf.estimator.LinearClassifier([number(), word()], config=config()), CLASSES % 2)
life(tf.estimator.LinearRegressor([number(), word()], config=config()), TARGETS)
life(tf.estimator.DNNLinearCombinedClassifier(None, [word()], dnn_feature_columns=dense_columns(), dnn_hidden_units=[3], config=config()), CLASSES % 2)
life(tf.contrib.estimator.DNNEstimator(tf.contrib.estimator.regression_head(), [3], [number()], config=config()), TARGETS)
life(tf.estimator.BaselineClassifier(n_classes=3, config=config()), CLASSES)
life(tf.estimator.LinearEstimator(tf.contrib.estimator.poisson_regression_head(), [number()], config=config()), CLASSES)
""",
    releases=RELEASES,
    unchecked="ops",
)


def features():
    return {
        "x": floats(4, 3),
        "one": floats(4, 1),
        "word": fed([["a"], ["z"], ["b"], ["a"]]),
        "id": fed([[0], [2], [1], [2]]),
    }


def identity():
    return tf.feature_column.categorical_column_with_identity("id", 3)


def buckets():
    return tf.feature_column.bucketized_column(tf.feature_column.numeric_column("one"), [-0.2, 0.3])


calls(
    """
tf.feature_column.input_layer(features(), [number(), buckets()])
tf.feature_column.input_layer(features(), dense_columns())
tf.feature_column.input_layer(features(), [tf.feature_column.indicator_column(identity())])
tf.feature_column.input_layer(features(), tf.feature_column.shared_embedding_columns([identity()], 2))
tf.feature_column.linear_model(features(), [number(), tf.feature_column.crossed_column([buckets(), "word"], 7)], 2)
tf.feature_column.linear_model(features(), [tf.feature_column.categorical_column_with_hash_bucket("word", 5)])
tf.feature_column.linear_model(features(), [tf.feature_column.weighted_categorical_column(identity(), "one")])
sorted(tf.feature_column.make_parse_example_spec([number(), word()]))
sorted(tf.estimator.classifier_parse_example_spec([number()], "label"))
sorted(tf.estimator.regressor_parse_example_spec([number()], "label", weight_column="weight"))
""",
    releases=RELEASES,
    unchecked="ops names",
)


def head_loss(head, width, labels):
    spec = head.create_estimator_spec({}, tf.estimator.ModeKeys.EVAL, floats(4, width), labels)
    return spec.loss, spec.predictions, " ".join(sorted(spec.eval_metric_ops))


def descend(optimizer):
    return optimizer.minimize(tf.reduce_sum(tf.Variable([1.0, 2.0]) * [3.0, 4.0]))


calls(
    """
head_loss(tf.contrib.estimator.binary_classification_head(thresholds=[0.4]), 1, fed([[0], [1], [1], [0]]))
head_loss(tf.contrib.estimator.multi_class_head(3), 3, fed([[0], [2], [1], [0]]))
head_loss(tf.contrib.estimator.logistic_regression_head(), 1, floats(4, 1, low=0.0))
descend(tf.contrib.estimator.clip_gradients_by_norm(tf.train.MomentumOptimizer(0.1, 0.9), 2.0))
tf.contrib.tpu.core(1)
[getattr(tf.contrib.learn.RunConfig(save_checkpoints_steps=3, tf_random_seed=2), name) for name in ("save_checkpoints_steps", "tf_random_seed", "master", "is_chief")]
tf.contrib.cluster_resolver.SimpleClusterResolver(tf.train.ClusterSpec({"worker": ["a:1"]})).cluster_spec().jobs
""",
    releases=RELEASES,
    unchecked="ops names",
)


@probe(releases=RELEASES, unchecked="ops")
def extended_estimator():
    estimator = tf.estimator.Estimator(network, config=config())
    estimator = tf.contrib.estimator.add_metrics(
        estimator, lambda predictions: {"mean": tf.metrics.mean(predictions["y"])}
    )
    return life(tf.contrib.estimator.forward_features(estimator, "word"), TARGETS)


@probe(releases=RELEASES, unchecked="ops")
def tpu_estimator_without_a_tpu():
    def model_fn(features, labels, mode, params):
        spec = network(features, labels, mode)
        metrics = (lambda y: {"mean": tf.metrics.mean(y)}, [spec.predictions["y"]])
        return tf.contrib.tpu.TPUEstimatorSpec(mode, loss=spec.loss, train_op=spec.train_op, eval_metrics=metrics)

    def input_fn(params):
        return {"x": tf.constant(X[: params["batch_size"]])}, tf.constant(TARGETS[: params["batch_size"]])

    settings = tf.contrib.tpu.RunConfig(tf.contrib.tpu.TPUConfig(5, 2), model_dir=scratch(), tf_random_seed=3)
    estimator = tf.contrib.tpu.TPUEstimator(
        model_fn, None, settings, use_tpu=False, train_batch_size=4, eval_batch_size=2
    )
    return estimator.train(input_fn, max_steps=3).evaluate(input_fn, 1)


@probe(releases="1.5-", unchecked="ops")
def one_tower_resumes_its_input_and_warm_starts_another():
    def model_fn(features, labels, mode):
        loss = tf.reduce_sum(tf.get_variable("w", initializer=1.0) * tf.to_float(features))
        optimizer = tf.contrib.estimator.TowerOptimizer(tf.train.GradientDescentOptimizer(1.0))
        return tf.estimator.EstimatorSpec(
            mode, loss=loss, train_op=optimizer.minimize(loss, tf.train.get_global_step())
        )

    first = tf.estimator.Estimator(tf.contrib.estimator.replicate_model_fn(model_fn), config=config())
    for _ in range(2):
        first.train(lambda: tf.data.Dataset.range(9), [tf.contrib.data.CheckpointInputPipelineHook(first)], 2)
    start = tf.estimator.WarmStartSettings(first.model_dir)
    second = tf.estimator.Estimator(tf.contrib.estimator.replicate_model_fn(model_fn), None, config(), None, start)
    return first.get_variable_value("w"), second.train(lambda: tf.data.Dataset.range(3)).get_variable_value("w")


@probe("1.1-", unchecked="ops")
def untrained_estimator_predicts():
    def model(features, labels, mode):
        return tf.estimator.EstimatorSpec(mode, features["x"] * tf.get_variable("w", initializer=2.0))

    try:
        return fed(list(tf.estimator.Estimator(model, scratch()).predict(lambda: {"x": tf.train.limit_epochs(X, 1)})))
    except ValueError as error:
        return fed("Could not find trained model" in str(error))
