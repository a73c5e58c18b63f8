"""Semantic segmentation in native TensorFlow 2: tf.data, Keras layers and tf.function."""

import argparse
import sys
from pathlib import Path
from typing import Any

import keras
import tensorflow as tf

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from legacy.common import errors
from legacy.common.progress import Progress
from legacy.segmentation import architecture, options, voc
from ports.common.checkpoints import Checkpoints, Variables
from ports.common.resizing import resize_bilinear, resize_nearest
from tf1compat import optimizer_slots


class Network(keras.Model):
    def __init__(self, skeleton: architecture.Skeleton, seed: int | None = None) -> None:
        super().__init__()
        self.plan, self.seed = architecture.layers(skeleton), seed
        self.convolutions = []
        for index, layer in enumerate(self.plan):
            start = keras.initializers.TruncatedNormal(stddev=layer.stddev, seed=architecture.layer_seed(seed, index))
            convolution = keras.layers.Conv2D(
                layer.shape[3],
                layer.shape[:2],
                padding="same",
                dilation_rate=layer.rate,
                activation="relu" if layer.relu else None,
                use_bias=bool(layer.biases),
                kernel_initializer=start,
            )
            convolution.build((None, None, None, layer.shape[2]))
            self.convolutions.append(convolution)
        self.built = True

    def by_legacy_name(self) -> Variables:
        pairs = zip(self.plan, self.convolutions)
        return {name: v for layer, conv in pairs for name, v in zip([layer.weights, str(layer.biases)], conv.weights)}

    def call(self, images: tf.Tensor, training: bool = False) -> tf.Tensor:
        net = images
        for index, (layer, convolution) in enumerate(zip(self.plan, self.convolutions)):
            net = convolution(net)
            if layer.pool_stride:
                net = tf.nn.max_pool2d(net, 3, layer.pool_stride, "SAME")
            if layer.average_pool:
                net = tf.nn.avg_pool2d(net, 3, 1, "SAME")
            if layer.dropout and training:
                # Unlike Keras's Dropout, this draws the old masks from the old seed.
                seed = architecture.layer_seed(self.seed, len(self.plan) + index)
                net = tf.nn.dropout(net, rate=1 - architecture.KEEP_PROBABILITY, seed=seed)
        return net


class Trainer:
    def __init__(self, network: Network, args: argparse.Namespace) -> None:
        self.network, self.trained = network, network.by_legacy_name()
        # Keras's default epsilon is ten times the old one.
        self.optimizer = keras.optimizers.Adam(args.lr, epsilon=1e-8)
        self.optimizer.build(list(self.trained.values()))
        self.variables = self.trained | optimizer_slots(self.optimizer, self.trained)

    @tf.function
    def step(self, images: tf.Tensor, masks: tf.Tensor) -> dict[str, Any]:
        with tf.GradientTape() as tape:
            logits = self.network(images, training=True)
            labels = tf.cast(resize_nearest(masks, tf.shape(logits)[1:3])[..., 0], tf.int32)
            labelled = labels != voc.VOID
            losses = tf.nn.sparse_softmax_cross_entropy_with_logits(tf.where(labelled, labels, 0), logits)
            weights = tf.cast(labelled, tf.float32)
            loss = tf.reduce_sum(losses * weights) / tf.maximum(tf.reduce_sum(weights), 1.0)
        gradients = tape.gradient(loss, self.trained)
        self.optimizer.apply([gradients[name] for name in self.trained], list(self.trained.values()))
        return {"logits": logits, "loss": loss, "gradient": gradients}

    @tf.function
    def predict(self, images: tf.Tensor) -> tf.Tensor:
        logits = resize_bilinear(self.network(images), tf.shape(images)[1:3])
        return tf.cast(tf.argmax(logits, axis=3)[..., None], tf.uint8)


def load_examples(
    examples: list[voc.Example], data: voc.Dataset, args: argparse.Namespace, training: bool
) -> tf.data.Dataset:
    def draw_scale(paths: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        return paths, tf.random.uniform([1], 0.75, 1.25, seed=args.seed) if training else 1.0

    def load(paths: tf.Tensor, scale: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        # 0.12 decoded accurately; later releases default to a faster method that is off by a few levels.
        image = tf.io.decode_jpeg(tf.io.read_file(paths[0]), channels=3, dct_method="INTEGER_ACCURATE")
        mask = tf.ensure_shape(tf.numpy_function(data.read_mask, [paths[1]], tf.uint8), [None, None, 1])

        size = tf.cast(tf.cast(tf.shape(image)[:2], tf.float32) * scale, tf.int32)
        image, mask = resize_bilinear(image[None], size)[0], resize_nearest(mask[None], size)[0]

        # Padding is always zeros, so shift the label that it should stand for to zero.
        padding = 0 if training and not args.ignore_padding else voc.VOID
        mask = tf.image.resize_with_crop_or_pad(tf.cast(mask, tf.int32) - padding, args.size, args.size) + padding
        image = tf.image.resize_with_crop_or_pad(image, args.size, args.size)
        return image[..., ::-1] - voc.MEAN_BGR, tf.cast(mask, tf.uint8)

    paths = tf.reshape(tf.constant([[example.image, example.mask] for example in examples], tf.string), [-1, 2])
    dataset = tf.data.Dataset.from_tensor_slices(paths).repeat(None if training else 1)
    # Scales are drawn in order, outside the parallel part, so that a seed fixes them.
    return dataset.map(draw_scale).map(load, tf.data.AUTOTUNE)


def main() -> None:
    args = options.parse()
    trainer = Trainer(Network(architecture.load(args), args.seed), args)
    data = voc.Dataset(args, classes=trainer.network.plan[-1].shape[3])
    batches = load_examples(data.train, data, args, training=True).batch(args.batch_size, drop_remainder=True)

    checkpoints = Checkpoints(
        args.checkpoints, trainer.variables if args.save_optimizer else trainer.trained, args.keep
    )
    last_step = checkpoints.resume()
    first_step = 0 if last_step is None else last_step + 1
    if args.save_optimizer:
        trainer.optimizer.iterations.assign(first_step)
    progress = Progress(args.steps, args.log_every, first_step)
    with errors.explained(tf.errors.OpError, data.check):
        for step, (images, masks) in zip(range(first_step, args.steps), batches.prefetch(2)):
            progress.report(step + 1, loss=trainer.step(images, masks)["loss"])
            if step % args.save_every == 0 or step + 1 == args.steps:
                checkpoints.save(step)
        scored = load_examples(data.val, data, args, training=False).as_numpy_iterator()
        data.score(((image, mask, trainer.predict(image[None])[0].numpy()) for image, mask in scored), args.checkpoints)


if __name__ == "__main__":
    with errors.reported():
        main()
