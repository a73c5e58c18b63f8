"""Audio-visual matching on tf.compat.v1: placeholders and clones."""

import os
import sys
from pathlib import Path

import numpy as np
import tensorflow.compat.v1 as tf

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from legacy.common import errors, resuming
from legacy.common.progress import Progress
from legacy.lipread import architecture, options, pairs

options.define(tf.app.flags)
FLAGS = tf.app.flags.FLAGS


def batch_norm(net: tf.Tensor, is_training: tf.Tensor) -> tf.Tensor:
    """slim's: a shift but no scale, and updates that wait in UPDATE_OPS."""
    with tf.variable_scope("BatchNorm"):
        beta = tf.get_variable("beta", net.shape[-1:], initializer=tf.zeros_initializer())
        moving = [
            tf.get_variable(name, net.shape[-1:], initializer=tf.constant_initializer(start), trainable=False)
            for name, start in [("moving_mean", 0), ("moving_variance", 1)]
        ]
        moments = tf.nn.moments(net, [0, 1, 2, 3])
        for variable, moment in zip(moving, moments):
            update = tf.assign_sub(variable, (variable - moment) * (1 - FLAGS.batch_norm_decay))
            tf.add_to_collection(tf.GraphKeys.UPDATE_OPS, update)
        mean, variance = (tf.where_v2(is_training, moment, variable) for variable, moment in zip(moving, moments))
        return tf.nn.batch_normalization(net, mean, variance, beta, None, variance_epsilon=1e-3)


def prelu(net: tf.Tensor) -> tf.Tensor:
    alpha = tf.get_variable("alpha", net.shape[-1:], initializer=tf.constant_initializer(architecture.PRELU_START))
    return tf.nn.relu(net) - alpha * tf.nn.relu(-net)


def embed(model: architecture.Model, net: tf.Tensor, is_training: tf.Tensor) -> tf.Tensor:
    """The slim network with slim's variable names. tf.contrib is gone, so the layers are spelled out."""
    for layer in model.layers:
        with tf.variable_scope(f"{model.kind}_cnn/{layer.name}", reuse=tf.AUTO_REUSE):
            weights = tf.get_variable(
                "weights",
                [*layer.kernel, net.shape[-1], layer.width],
                initializer=tf.glorot_uniform_initializer(model.seed(layer, FLAGS.seed)),
                regularizer=lambda kernel: FLAGS.weight_decay * tf.nn.l2_loss(kernel),
            )
            net = tf.nn.conv3d(net, weights, [1] * 5, "VALID")
            if layer is model.layers[-1]:
                net += tf.get_variable("biases", [layer.width], initializer=tf.zeros_initializer())
            else:
                net = prelu(batch_norm(net, is_training))
            if layer.pool:
                net = tf.nn.max_pool3d(net, layer.pool, model.pool_stride, "VALID")
    return tf.squeeze(net, [1, 2, 3])


def configure_learning_rate(decay_steps: int, global_step: tf.Variable) -> tf.Tensor:
    start = FLAGS.learning_rate
    if FLAGS.learning_rate_decay_type == "exponential":
        return tf.train.exponential_decay(start, global_step, decay_steps, FLAGS.learning_rate_decay_factor, True)
    if FLAGS.learning_rate_decay_type == "polynomial":
        return tf.train.polynomial_decay(start, global_step, decay_steps, FLAGS.end_learning_rate)
    return tf.constant(start)


def configure_optimizer(rate: tf.Tensor) -> tf.train.Optimizer:
    makers = {
        "adadelta": lambda: tf.train.AdadeltaOptimizer(rate, FLAGS.adadelta_rho, FLAGS.opt_epsilon),
        "adagrad": lambda: tf.train.AdagradOptimizer(rate, FLAGS.initial_accumulator_value),
        "adam": lambda: tf.train.AdamOptimizer(rate, FLAGS.adam_beta1, FLAGS.adam_beta2, FLAGS.opt_epsilon),
        "ftrl": lambda: tf.train.FtrlOptimizer(
            rate, FLAGS.ftrl_learning_rate_power, FLAGS.initial_accumulator_value, FLAGS.ftrl_l1, FLAGS.ftrl_l2
        ),
        "momentum": lambda: tf.train.MomentumOptimizer(rate, FLAGS.momentum),
        "rmsprop": lambda: tf.train.RMSPropOptimizer(rate, FLAGS.rmsprop_decay, FLAGS.momentum, FLAGS.opt_epsilon),
        "sgd": lambda: tf.train.GradientDescentOptimizer(rate),
    }
    return makers[FLAGS.optimizer]()


def contrastive_loss(distances: tf.Tensor, labels: tf.Tensor) -> tf.Tensor:
    shortfalls = tf.nn.relu(FLAGS.margin - distances)
    return tf.reduce_mean(labels * tf.square(distances) + (1 - labels) * tf.square(shortfalls)) / 2


class Trainer:
    def __init__(self, decay_steps: int) -> None:
        self.is_training = tf.placeholder(tf.bool, [], name="is_training")
        clips = [tf.placeholder(tf.float32, [None, *model.shape], model.kind) for model in architecture.chosen(FLAGS)]
        self.inputs = pairs.Batch(clips[0], clips[1], tf.placeholder(tf.float32, [None], name="labels"))
        self.distances = tf.identity(self.measure(*clips), name="distances")
        penalty = tf.losses.get_regularization_loss()

        global_step = tf.Variable(0, name="global_step", trainable=False, dtype=tf.int64)
        optimizer = configure_optimizer(configure_learning_rate(decay_steps, global_step))
        losses, clone_gradients = [], []
        for clone, (mouth, speech, labels) in enumerate(zip(*(tf.split(x, FLAGS.num_clones) for x in self.inputs))):
            with tf.device(f"/gpu:{clone}"), tf.name_scope(f"clone_{clone}"):
                losses.append(contrastive_loss(self.measure(mouth, speech), labels) + penalty)
                clone_gradients.append(tf.gradients(losses[-1], tf.trainable_variables()))
        self.loss = tf.reduce_mean(losses, name="loss")
        gradients = [
            (tf.reduce_mean(of_clones, axis=0, name="gradient/" + variable.op.name), variable)
            for variable, *of_clones in zip(tf.trainable_variables(), *clone_gradients)
        ]

        # Only the first clone moves the batch statistics. Nothing is updated while something may still read it.
        statistics = tf.get_collection(tf.GraphKeys.UPDATE_OPS, "clone_0/")
        steps_taken = tf.cast(global_step, tf.float32)
        with tf.control_dependencies([self.loss, steps_taken, *statistics, *(gradient for gradient, _ in gradients)]):
            descend = optimizer.apply_gradients(gradients, global_step)
        with tf.control_dependencies([descend]):
            self.averages = tf.train.ExponentialMovingAverage(FLAGS.moving_average_decay, steps_taken)
            self.train_op = self.averages.apply(tf.trainable_variables())

    def measure(self, mouth: tf.Tensor, speech: tf.Tensor) -> tf.Tensor:
        mouth_model, speech_model = architecture.chosen(FLAGS)
        difference = embed(mouth_model, mouth, self.is_training) - embed(speech_model, speech, self.is_training)
        return tf.sqrt(tf.reduce_sum(tf.square(difference), axis=1) + 1e-12)


def main(argv: list[str]) -> None:
    options.settle(FLAGS, argv[1:])
    tf.disable_v2_behavior()
    data = pairs.Pairs(FLAGS)
    with tf.device("/cpu:0"):
        trainer, saver = Trainer(data.decay_steps), tf.train.Saver()
    os.makedirs(FLAGS.train_dir, exist_ok=True)
    with tf.Session(config=tf.ConfigProto(allow_soft_placement=True)) as session:

        def measure(batch: pairs.Batch) -> np.ndarray:
            return session.run(trainer.distances, {trainer.inputs[:2]: batch[:2], trainer.is_training: False})

        session.run(tf.global_variables_initializer())
        first_step = resuming.resume(saver, session, tf.train.get_checkpoint_state(FLAGS.train_dir)) or 0
        progress = Progress(data.steps, FLAGS.log_every_n_steps, first_step)
        for step in range(first_step + 1, data.steps + 1):
            batch = data.training_batch(step - 1, measure)
            loss, _ = session.run([trainer.loss, trainer.train_op], {trainer.inputs: batch, trainer.is_training: True})
            progress.report(step, loss=loss, pairs=len(batch.labels))
            if step % FLAGS.save_every_n_steps == 0 or step == data.steps:
                saver.save(session, os.path.join(FLAGS.train_dir, "model"), step, write_meta_graph=False)
        if FLAGS.test_moving_averages:
            session.run([tf.assign(v, trainer.averages.average(v)).op for v in tf.trainable_variables()])
        data.test(measure)


if __name__ == "__main__":
    with errors.reported():
        tf.app.run()
