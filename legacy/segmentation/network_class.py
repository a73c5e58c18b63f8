"""DeepLab-LargeFOV in TensorFlow 0.12."""

import sys
from pathlib import Path
from typing import Optional

import tensorflow as tf

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from legacy.segmentation import architecture
from legacy.segmentation.voc import VOID


class Network:
    def __init__(self, skeleton: architecture.Skeleton, seed: Optional[int] = None) -> None:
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
                net = tf.nn.dropout(net, architecture.KEEP_PROBABILITY, seed=seed)
        return net

    def loss(self, images: tf.Tensor, masks: tf.Tensor) -> tf.Tensor:
        """Mean cross-entropy over the labelled pixels, at the logits' resolution."""
        logits = tf.identity(self.logits(images, training=True), name="logits")
        labels = tf.reshape(tf.to_int32(tf.image.resize_nearest_neighbor(masks, tf.shape(logits)[1:3])), [-1])
        labelled = tf.not_equal(labels, VOID)
        labels = tf.select(labelled, labels, tf.zeros_like(labels))
        losses = tf.nn.sparse_softmax_cross_entropy_with_logits(tf.reshape(logits, [tf.size(labels), -1]), labels)
        weights = tf.to_float(labelled)
        return tf.div(tf.reduce_sum(tf.mul(losses, weights)), tf.maximum(tf.reduce_sum(weights), 1.0), name="loss")

    def preds(self, images: tf.Tensor) -> tf.Tensor:
        """A class for each pixel, shaped like the masks."""
        logits = tf.image.resize_bilinear(self.logits(images, training=False), tf.shape(images)[1:3])
        return tf.cast(tf.expand_dims(tf.argmax(logits, dimension=3), dim=3), tf.uint8, name="prediction")
