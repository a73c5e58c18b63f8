"""OpenPose's towers and losses, in TensorFlow 1.15."""

import argparse
from typing import Dict, List, Optional, Sequence, Tuple

import tensorflow as tf

from legacy.pose import architecture


def convolve(net: tf.Tensor, layers: List[architecture.Convolution], seed: Optional[int]) -> tf.Tensor:
    for layer in layers:
        depth = net.shape[3].value
        with tf.variable_scope(layer.name):
            with tf.device("/cpu:0"):
                start = tf.truncated_normal_initializer(stddev=layer.stddev(depth), seed=layer.seed(seed))
                weights = tf.get_variable("weights", [layer.side, layer.side, depth, layer.width], initializer=start)
                biases = tf.get_variable("biases", [layer.width], initializer=tf.zeros_initializer())
            net = tf.nn.bias_add(tf.nn.conv2d(net, weights, [1, 1, 1, 1], "SAME"), biases)
            if layer.relu:
                net = tf.nn.relu(net)
            if layer.pool:
                net = tf.nn.max_pool(net, [1, 2, 2, 1], [1, 2, 2, 1], "SAME")
    return net


def stage_outputs(images: tf.Tensor, args: argparse.Namespace) -> List[Tuple[tf.Tensor, tf.Tensor]]:
    """Each stage's affinities and heatmaps."""
    net = features = convolve(images / 256 - 0.5, architecture.backbone(args.preset), args.seed)
    outputs = []
    for stage in architecture.stages(args.preset):
        outputs.append((convolve(net, stage.affinities, args.seed), convolve(net, stage.heatmaps, args.seed)))
        net = tf.concat([*outputs[-1], features], axis=3)
    return outputs


def build_towers(batch: Sequence[tf.Tensor], args: argparse.Namespace) -> Tuple[Dict[str, tf.Tensor], List[tf.Tensor]]:
    """The losses per image, and the last stage's heatmaps and affinities for the whole batch."""
    tower_losses, last_outputs = [], []
    for gpu, (images, heatmaps, affinities) in enumerate(zip(*(tf.split(part, args.gpus) for part in batch))):
        with tf.device(f"/gpu:{gpu}"), tf.variable_scope(tf.get_variable_scope(), reuse=gpu > 0):
            outputs = stage_outputs(images, args)
            tower_losses.append([[tf.nn.l2_loss(a - affinities), tf.nn.l2_loss(h - heatmaps)] for a, h in outputs])
            last_outputs.append(outputs[-1])
    by_stage_and_branch = tf.reduce_sum(tower_losses, axis=0) / args.batchsize
    losses = {
        "loss": tf.reduce_sum(by_stage_and_branch, name="loss"),
        "last_affinities": tf.identity(by_stage_and_branch[-1, 0], name="last_affinities"),
        "last_heatmaps": tf.identity(by_stage_and_branch[-1, 1], name="last_heatmaps"),
    }
    affinities, heatmaps = zip(*last_outputs)
    return losses, [tf.concat(heatmaps, 0, name="heatmaps"), tf.concat(affinities, 0, name="affinities")]
