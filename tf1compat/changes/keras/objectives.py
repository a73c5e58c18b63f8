"""The losses of Keras, and how a model weighed and added them."""

import functools
from types import SimpleNamespace
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import patch
from tf1compat.changes.keras.age import before
from tf1compat.changes.keras.modules import extras, inner, replace


def _logits_behind(stock: Any, output: Any, from_logits: bool, op_type: str, name: str) -> tuple[Any, bool]:
    """Until 1.13 a cross-entropy clipped the chances. Then it went back to the logits of the one op that suited it."""
    is_from_op = isinstance(output, tf.Tensor) and not tf.executing_eagerly() and output.op.type == op_type
    # The activation had no Softmax op for more than two axes.
    was_composite = op_type == "Softmax" and hasattr(output, "_keras_logits") and output.shape.ndims != 2
    if from_logits or before("1.14") or not is_from_op or was_composite:
        return output, from_logits
    return output.op.inputs[0], True


def _binary_crossentropy(stock: Any, target: Any, output: Any, from_logits: bool = False) -> Any:
    if from_logits or not before("1.14"):
        return stock(target, output, from_logits)
    least = tf.constant(inner("backend").epsilon(), tf.convert_to_tensor(output).dtype)
    chances = tf.clip_by_value(output, least, 1 - least)
    return stock(target, tf.log(chances / (1 - chances)), True)


def _hinge_labels(stock: Any, labels: Any) -> Any:
    """Labels of 0 and 1 were not taken for -1 and 1."""
    return labels if before("1.14") else stock(labels)


def cosine_proximity(y_true: Any, y_pred: Any, axis: int = -1) -> Any:
    products = tf.nn.l2_normalize(y_true, axis) * tf.nn.l2_normalize(y_pred, axis)
    total = (tf.reduce_mean if before("1.5") else tf.reduce_sum)(products, axis)
    return -total if before("1.14") else total


def weights_of_losses(losses: Any, weights: Any, mask: Any, reduction: Any) -> Any:
    """What to multiply the losses by, so that their plain mean is the old loss."""
    if weights is None and mask is None:
        # Its default weight of shape [1] fitted no more than two axes, and so the examples were added up.
        is_summed = before("1.13") and not before("1.11") and (losses.shape.ndims or 0) > 2
        return tf.cast(tf.shape(losses)[0], losses.dtype) if is_summed else None
    given = [mask] if weights is mask else [one for one in (weights, mask) if one is not None]
    factors = [_aligned(one, losses) for one in given]
    if before("1.11"):
        factors = [one / tf.reduce_mean(tf.cast(tf.not_equal(one, 0), one.dtype)) for one in factors]
    product = functools.reduce(tf.multiply, factors)
    is_by_weights = not before("1.11") and (before("1.13") or isinstance(reduction, _ByWeights))
    return tf.div_no_nan(product, tf.reduce_mean(product)) if is_by_weights else product


class _ByWeights(str):
    """A reduction that divides by the sum of the weights."""


def _loss_function(stock: Any, loss: Any) -> Any:
    """In 1.13, only the first classes of losses divided by their number. One of those stood for the name mse.

    Only there were the labels of a sparse loss fed as integers.
    """
    made = stock(loss)
    is_function = made is not loss and loss not in ("mse", "MSE", "mean_squared_error")
    if is_function and before("1.14") and hasattr(made, "reduction"):
        made.reduction = _ByWeights(made.reduction)
        label_types = inner("losses").LABEL_DTYPES_FOR_LOSSES
        if not before("1.13") and getattr(made, "fn", None) in label_types:
            label_types[made] = label_types[made.fn]
    return made


def _aligned(weights: Any, losses: Any) -> Any:
    """The axes of weights are the first ones of the losses."""
    for _ in range((losses.shape.ndims or 0) - (weights.shape.ndims or 0)):
        weights = tf.expand_dims(weights, -1)
    return tf.cast(weights, losses.dtype)


def _penalize_activity(stock: Any, layer: Any, inputs: Any, outputs: Any) -> None:
    """The penalty was not divided by the size of the batch."""
    if not (before("1.13") and layer._activity_regularizer):
        return stock(layer, inputs, outputs)
    for output in tf.nest.flatten(outputs):
        with tf.name_scope("ActivityRegularizer"):
            layer.add_loss(layer._activity_regularizer(output), inputs=inputs)


@functools.cache
def compute_as_before() -> None:
    losses, weighing = inner("losses"), inner("utils.losses_utils")
    patch.wrap(inner("backend"), "_get_logits", _logits_behind)
    replace("backend", "binary_crossentropy", _binary_crossentropy)
    patch.wrap(losses, "_maybe_convert_labels", _hinge_labels)
    for module in "losses", "metrics":
        for name in "cosine", "cosine_proximity", "cosine_similarity":
            patch.assign(inner(module), name, cosine_proximity)
            extras[f"{module}.{name}"] = cosine_proximity
    patch.wrap(inner("engine.training_utils_v1"), "get_loss_function", _loss_function)
    for_models = SimpleNamespace(**vars(weighing) | {"apply_valid_mask": weights_of_losses})
    patch.assign(inner("engine.training_v1"), "losses_utils", for_models)
    patch.wrap(inner("engine.base_layer_v1").Layer, "_handle_activity_regularization", _penalize_activity)
