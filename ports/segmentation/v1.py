"""Semantic segmentation on tf.compat.v1, still fed by queue runners."""

import argparse
import os
import sys
from pathlib import Path

import tensorflow.compat.v1 as tf

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from legacy.common import errors, resuming
from legacy.common.progress import Progress
from legacy.segmentation import architecture, options, voc


class Network:
    def __init__(self, skeleton: architecture.Skeleton, seed: int | None = None) -> None:
        self.layers, self.seed = architecture.layers(skeleton), seed
        self.variables = {}
        for index, layer in enumerate(self.layers):
            start = tf.truncated_normal(layer.shape, stddev=layer.stddev, seed=architecture.layer_seed(seed, index))
            self.variables[layer.weights] = tf.Variable(start, name=layer.weights)
            if layer.biases:
                self.variables[layer.biases] = tf.Variable(tf.zeros(layer.shape[3:]), name=layer.biases)

    def logits(self, images: tf.Tensor, training: bool) -> tf.Tensor:
        net = images
        for index, layer in enumerate(self.layers):
            net = tf.nn.atrous_conv2d(net, self.variables[layer.weights], layer.rate, "SAME")
            if layer.biases:
                net = tf.nn.bias_add(net, self.variables[layer.biases])
            if layer.relu:
                net = tf.nn.relu(net)
            if layer.pool_stride:
                net = tf.nn.max_pool(net, [1, 3, 3, 1], [1, layer.pool_stride, layer.pool_stride, 1], "SAME")
            if layer.average_pool:
                net = tf.nn.avg_pool(net, [1, 3, 3, 1], [1, 1, 1, 1], "SAME")
            if layer.dropout and training:
                seed = architecture.layer_seed(self.seed, len(self.layers) + index)
                net = tf.nn.dropout(net, rate=1 - architecture.KEEP_PROBABILITY, seed=seed)
        return net

    def loss(self, images: tf.Tensor, masks: tf.Tensor) -> tf.Tensor:
        """Mean cross-entropy over the labelled pixels, at the logits' resolution."""
        logits = tf.identity(self.logits(images, training=True), name="logits")
        labels = tf.reshape(tf.to_int32(tf.image.resize_nearest_neighbor(masks, tf.shape(logits)[1:3])), [-1])
        labelled = tf.not_equal(labels, voc.VOID)
        labels = tf.where(labelled, labels, tf.zeros_like(labels))
        losses = tf.nn.sparse_softmax_cross_entropy_with_logits(
            labels=labels, logits=tf.reshape(logits, [tf.size(labels), -1])
        )
        weights = tf.to_float(labelled)
        return tf.divide(
            tf.reduce_sum(tf.multiply(losses, weights)), tf.maximum(tf.reduce_sum(weights), 1.0), name="loss"
        )

    def preds(self, images: tf.Tensor) -> tf.Tensor:
        """A class for each pixel, shaped like the masks."""
        logits = tf.image.resize_bilinear(self.logits(images, training=False), tf.shape(images)[1:3])
        return tf.cast(tf.expand_dims(tf.argmax(logits, axis=3), axis=3), tf.uint8, name="prediction")


def load_example(
    paths: tf.Tensor, data: voc.Dataset, args: argparse.Namespace, training: bool
) -> tuple[tf.Tensor, tf.Tensor]:
    # 0.12 decoded accurately; later releases default to a faster method that is off by a few levels.
    image = tf.image.decode_jpeg(tf.read_file(paths[0]), channels=3, dct_method="INTEGER_ACCURATE")
    (mask,) = tf.py_func(data.read_mask, [paths[1]], [tf.uint8])
    mask.set_shape([None, None, 1])

    scale = tf.random_uniform([1], 0.75, 1.25, seed=args.seed) if training else 1.0
    size = tf.to_int32(tf.multiply(tf.to_float(tf.shape(image)[:2]), scale))
    image = tf.image.resize_images(image, size)
    mask = tf.squeeze(tf.image.resize_nearest_neighbor(tf.expand_dims(mask, 0), size), axis=[0])

    # Padding is always zeros, so shift the label that it should stand for to zero.
    padding = 0 if training and not args.ignore_padding else voc.VOID
    mask = tf.image.resize_image_with_crop_or_pad(tf.to_int32(mask) - padding, args.size, args.size) + padding
    image = tf.image.resize_image_with_crop_or_pad(image, args.size, args.size)

    red, green, blue = tf.split(image, 3, axis=2)
    return tf.concat([blue, green, red], axis=2) - voc.MEAN_BGR, tf.cast(mask, tf.uint8)


def main() -> None:
    args = options.parse()
    tf.disable_v2_behavior()
    network = Network(architecture.load(args), args.seed)
    data = voc.Dataset(args, classes=network.layers[-1].shape[3])

    _, image_paths, mask_paths = zip(*data.train)
    paths = tf.train.slice_input_producer([image_paths, mask_paths], shuffle=False)
    images, masks = tf.train.batch(load_example(paths, data, args, training=True), args.batch_size, name="batch")
    loss = network.loss(images, masks)
    optimizer = tf.train.AdamOptimizer(args.lr)
    gradients = [(tf.identity(g, name="gradient/" + v.op.name), v) for g, v in optimizer.compute_gradients(loss)]
    train_op = optimizer.apply_gradients(gradients)

    val_paths = tf.placeholder(tf.string, [2], name="val_paths")
    val_image, val_mask = load_example(val_paths, data, args, training=False)
    scored = [val_image, val_mask, network.preds(tf.expand_dims(val_image, 0))]

    saver = tf.train.Saver(None if args.save_optimizer else tf.trainable_variables(), max_to_keep=args.keep)
    os.makedirs(args.checkpoints, exist_ok=True)
    with tf.Session() as session, errors.explained(tf.errors.OpError, data.check):
        session.run(tf.global_variables_initializer())
        last_step = resuming.resume(saver, session, tf.train.get_checkpoint_state(args.checkpoints))
        first_step = 0 if last_step is None else last_step + 1
        progress = Progress(args.steps, args.log_every, first_step)
        coordinator = tf.train.Coordinator()
        threads = tf.train.start_queue_runners(session, coordinator)
        try:
            for step in range(first_step, args.steps):
                progress.report(step + 1, loss=session.run([loss, train_op])[0])
                if step % args.save_every == 0 or step + 1 == args.steps:
                    saver.save(session, os.path.join(args.checkpoints, ""), global_step=step, write_meta_graph=False)
        finally:
            coordinator.request_stop()
            coordinator.join(threads)
        results = (session.run(scored, {val_paths: [example.image, example.mask]}) for example in data.val)
        data.score(((image, mask, predictions[0]) for image, mask, predictions in results), args.checkpoints)


if __name__ == "__main__":
    with errors.reported():
        main()
