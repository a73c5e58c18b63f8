"""The mouth and speech networks in tf.contrib.slim."""

from typing import Callable, Optional

import tensorflow as tf

from legacy.lipread import architecture

slim = tf.contrib.slim


def prelu(net: tf.Tensor) -> tf.Tensor:
    alpha = slim.model_variable("alpha", net.shape[-1:], initializer=tf.constant_initializer(architecture.PRELU_START))
    return tf.nn.relu(net) - alpha * tf.nn.relu(-net)


def get_network_fn(
    name: str, weight_decay: float, is_training: tf.Tensor, batch_norm_decay: float, seed: Optional[int] = None
) -> Callable[[tf.Tensor], tf.Tensor]:
    """The function maps clips to embeddings. Calling it again shares the variables."""
    model = architecture.MODELS[name]

    def network_fn(net: tf.Tensor) -> tf.Tensor:
        defaults = slim.arg_scope(
            [slim.conv3d],
            padding="VALID",
            activation_fn=prelu,
            normalizer_fn=slim.batch_norm,
            normalizer_params={"is_training": is_training, "decay": batch_norm_decay},
            weights_regularizer=slim.l2_regularizer(weight_decay),
        )
        with defaults, tf.variable_scope(f"{model.kind}_cnn", reuse=tf.AUTO_REUSE):
            for layer in model.layers:
                plain = {"activation_fn": None, "normalizer_fn": None} if layer is model.layers[-1] else {}
                start = slim.xavier_initializer(seed=model.seed(layer, seed))
                net = slim.conv3d(net, layer.width, layer.kernel, weights_initializer=start, scope=layer.name, **plain)
                if layer.pool:
                    net = slim.max_pool3d(net, layer.pool, model.pool_stride)
            return tf.squeeze(net, [1, 2, 3])

    return network_fn
