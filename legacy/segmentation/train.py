"""Semantic segmentation in TensorFlow 0.12, fed by queue runners."""

import argparse
import os
import sys
from pathlib import Path
from typing import Tuple

import tensorflow as tf

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from legacy.common import errors, resuming
from legacy.common.progress import Progress
from legacy.segmentation import architecture, options, voc
from legacy.segmentation.network_class import Network


def load_example(
    paths: tf.Tensor, data: voc.Dataset, args: argparse.Namespace, training: bool
) -> Tuple[tf.Tensor, tf.Tensor]:
    image = tf.image.decode_jpeg(tf.read_file(paths[0]), channels=3)
    (mask,) = tf.py_func(data.read_mask, [paths[1]], [tf.uint8])
    mask.set_shape([None, None, 1])

    scale = tf.random_uniform([1], 0.75, 1.25, seed=args.seed) if training else 1.0
    size = tf.to_int32(tf.mul(tf.to_float(tf.shape(image)[:2]), scale))
    image = tf.image.resize_images(image, size)
    mask = tf.squeeze(tf.image.resize_nearest_neighbor(tf.expand_dims(mask, 0), size), squeeze_dims=[0])

    # Padding is always zeros, so shift the label that it should stand for to zero.
    padding = 0 if training and not args.ignore_padding else voc.VOID
    mask = tf.image.resize_image_with_crop_or_pad(tf.to_int32(mask) - padding, args.size, args.size) + padding
    image = tf.image.resize_image_with_crop_or_pad(image, args.size, args.size)

    red, green, blue = tf.split(2, 3, image)
    return tf.concat(2, [blue, green, red]) - voc.MEAN_BGR, tf.cast(mask, tf.uint8)


def main() -> None:
    args = options.parse()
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
