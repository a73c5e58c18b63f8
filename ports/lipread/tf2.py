"""Audio-visual matching in native TensorFlow 2: Keras layers and optimizers, and tf.function."""

import sys
from pathlib import Path
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from absl import app, flags

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from legacy.common import errors
from legacy.common.progress import Progress
from legacy.lipread import architecture, options, pairs
from ports.common.checkpoints import Checkpoints, Variables
from tf1compat import optimizer_slots

options.define(flags)
FLAGS = flags.FLAGS
SLOTS = {
    "adadelta": {"Adadelta": "accumulated_grad", "Adadelta_1": "accumulated_delta_var"},
    "adagrad": {"Adagrad": "accumulator"},
    "adam": {"Adam": "momentum", "Adam_1": "velocity"},
    "ftrl": {"Ftrl": "accumulator", "Ftrl_1": "linear"},
    "momentum": {"Momentum": "momentum"},
    "rmsprop": {"RMSProp": "velocity", "RMSProp_1": "momentum"},
    "sgd": {},
}


def build_network(model: architecture.Model) -> tuple[keras.Model, Variables]:
    """The network from clips to embeddings, and its variables by slim's names."""
    network, variables = keras.Sequential([keras.Input(model.shape)]), {}

    def add(layer: keras.Layer, scope: str, *names: str) -> None:
        network.add(layer)
        variables.update({f"{model.kind}_cnn/{scope}/{name}": v for name, v in zip(names, layer.weights)})

    for layer in model.layers:
        is_last = layer is model.layers[-1]
        convolution = keras.layers.Conv3D(
            layer.width,
            layer.kernel,
            use_bias=is_last,
            kernel_initializer=keras.initializers.GlorotUniform(model.seed(layer, FLAGS.seed)),
            # slim's penalty is half the sum of squares; Keras's is the whole.
            kernel_regularizer=keras.regularizers.L2(FLAGS.weight_decay / 2),
        )
        add(convolution, layer.name, "weights", "biases")
        if not is_last:
            normalisation = keras.layers.BatchNormalization(momentum=FLAGS.batch_norm_decay, scale=False)
            add(normalisation, f"{layer.name}/BatchNorm", "beta", "moving_mean", "moving_variance")
            add(PReLU(layer.width), layer.name, "alpha")
        if layer.pool:
            network.add(keras.layers.MaxPool3D(layer.pool, model.pool_stride))
    network.add(keras.layers.Flatten())
    return network, variables


class PReLU(keras.Layer):
    """One slope for each channel, as a vector. Keras's own has another shape than the checkpoint's."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.alpha = self.add_weight(
            shape=[channels], initializer=keras.initializers.Constant(architecture.PRELU_START)
        )

    def call(self, net: tf.Tensor) -> tf.Tensor:
        return tf.nn.relu(net) - self.alpha * tf.nn.relu(-net)


class Momentum(keras.Optimizer):
    """Accumulates gradients. Keras's SGD accumulates steps, which differs as soon as the rate changes."""

    def build(self, variables: list[Any]) -> None:
        super().build(variables)
        self.sums = [self.add_variable_from_reference(variable, "momentum") for variable in variables]

    def update_step(self, gradient: tf.Tensor, variable: Any, learning_rate: tf.Tensor) -> None:
        total = self.sums[self._get_variable_index(variable)]
        self.assign(total, FLAGS.momentum * total + gradient)
        self.assign_sub(variable, learning_rate * total)


def configure_learning_rate(decay_steps: int) -> Any:
    start, schedules = FLAGS.learning_rate, keras.optimizers.schedules
    if FLAGS.learning_rate_decay_type == "exponential":
        return schedules.ExponentialDecay(start, decay_steps, FLAGS.learning_rate_decay_factor, staircase=True)
    if FLAGS.learning_rate_decay_type == "polynomial":
        return schedules.PolynomialDecay(start, decay_steps, FLAGS.end_learning_rate)
    return start


def configure_optimizer(rate: Any, trained: Variables) -> tuple[keras.Optimizer, Variables]:
    """The optimizer, and its slots by their old names."""
    makers = {
        "adadelta": lambda: keras.optimizers.Adadelta(rate, FLAGS.adadelta_rho, FLAGS.opt_epsilon),
        "adagrad": lambda: keras.optimizers.Adagrad(rate, FLAGS.initial_accumulator_value, epsilon=0),
        "adam": lambda: keras.optimizers.Adam(rate, FLAGS.adam_beta1, FLAGS.adam_beta2, FLAGS.opt_epsilon),
        "ftrl": lambda: keras.optimizers.Ftrl(
            rate, FLAGS.ftrl_learning_rate_power, FLAGS.initial_accumulator_value, FLAGS.ftrl_l1, FLAGS.ftrl_l2
        ),
        "momentum": lambda: Momentum(rate),
        "rmsprop": lambda: keras.optimizers.RMSprop(rate, FLAGS.rmsprop_decay, FLAGS.momentum, FLAGS.opt_epsilon),
        "sgd": lambda: keras.optimizers.SGD(rate),
    }
    optimizer, kinds = makers[FLAGS.optimizer](), dict(SLOTS[FLAGS.optimizer])
    optimizer.build(list(trained.values()))
    if not FLAGS.momentum:
        kinds.pop("RMSProp_1", None)
    slots = optimizer_slots(optimizer, trained, kinds)
    for name, slot in slots.items():
        if name.endswith("/RMSProp"):  # Its mean squares started at one; Keras's start at zero.
            slot.assign(tf.ones(slot.shape))
    return optimizer, slots


def contrastive_loss(distances: tf.Tensor, labels: tf.Tensor) -> tf.Tensor:
    shortfalls = tf.nn.relu(FLAGS.margin - distances)
    return tf.reduce_mean(labels * tf.square(distances) + (1 - labels) * tf.square(shortfalls)) / 2


class Trainer:
    def __init__(self, decay_steps: int) -> None:
        (self.mouth_net, of_mouth), (self.speech_net, of_speech) = map(build_network, architecture.chosen(FLAGS))
        weights = of_mouth | of_speech
        self.trained = {name: variable for name, variable in weights.items() if variable.trainable}
        self.statistics = [variable for variable in weights.values() if not variable.trainable]
        self.optimizer, slots = configure_optimizer(configure_learning_rate(decay_steps), self.trained)
        self.averages = {name: keras.Variable(v.numpy(), trainable=False) for name, v in self.trained.items()}
        averages = {f"{name}/ExponentialMovingAverage": average for name, average in self.averages.items()}
        self.variables = weights | slots | averages | {"global_step": self.optimizer.iterations}

    def distances(self, mouth: tf.Tensor, speech: tf.Tensor, training: bool) -> tf.Tensor:
        difference = self.mouth_net(mouth, training=training) - self.speech_net(speech, training=training)
        return tf.sqrt(tf.reduce_sum(tf.square(difference), axis=1) + 1e-12)

    @tf.function(reduce_retracing=True)
    def measure(self, mouth: tf.Tensor, speech: tf.Tensor) -> tf.Tensor:
        return self.distances(mouth, speech, training=False)

    @tf.function(reduce_retracing=True)
    def step(self, *batch: tf.Tensor) -> dict[str, Any]:
        with tf.GradientTape() as tape:
            losses = []
            for clone, (mouth, speech, labels) in enumerate(zip(*(tf.split(x, FLAGS.num_clones) for x in batch))):
                with tf.device(f"/gpu:{clone}"):
                    losses.append(contrastive_loss(self.distances(mouth, speech, training=True), labels))
                if clone == 0:  # Only the first clone moves the batch statistics.
                    statistics = [tf.identity(variable) for variable in self.statistics]
            loss = tf.reduce_mean(losses) + tf.add_n(self.mouth_net.losses + self.speech_net.losses)
        for variable, value in zip(self.statistics, statistics):
            variable.assign(value)
        gradients = tape.gradient(loss, self.trained)
        steps_taken = tf.cast(self.optimizer.iterations, tf.float32)
        self.optimizer.apply([gradients[name] for name in self.trained], list(self.trained.values()))

        # Unlike Keras's `use_ema`, the old averages follow closely at first.
        decay = tf.minimum(FLAGS.moving_average_decay, (1 + steps_taken) / (10 + steps_taken))
        for name, average in self.averages.items():
            average.assign_sub((average - self.trained[name]) * (1 - decay))
        return {"loss": loss, "gradient": gradients}


def main(argv: list[str]) -> None:
    options.settle(FLAGS, argv[1:])
    data = pairs.Pairs(FLAGS)
    trainer = Trainer(data.decay_steps)

    def measure(batch: pairs.Batch) -> np.ndarray:
        return trainer.measure(batch.mouth, batch.speech).numpy()

    checkpoints = Checkpoints(FLAGS.train_dir, trainer.variables, keep=5)
    first_step = checkpoints.resume() or 0
    progress = Progress(data.steps, FLAGS.log_every_n_steps, first_step)
    for step in range(first_step + 1, data.steps + 1):
        batch = data.training_batch(step - 1, measure)
        progress.report(step, loss=trainer.step(*batch)["loss"], pairs=len(batch.labels))
        if step % FLAGS.save_every_n_steps == 0 or step == data.steps:
            checkpoints.save(step)
    if FLAGS.test_moving_averages:
        for name, average in trainer.averages.items():
            trainer.trained[name].assign(average)
    data.test(measure)


if __name__ == "__main__":
    with errors.reported():
        app.run(main)
