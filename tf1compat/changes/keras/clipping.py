"""Where and how the optimizers of Keras clipped their gradients."""

import functools
from typing import Any

from tf1compat.backend import patch
from tf1compat.changes.faithful import tf
from tf1compat.changes.keras.age import before
from tf1compat.changes.keras.modules import inner


def _clipped(optimizer: Any, gradients: list[Any]) -> list[Any]:
    """First by norm and then by value. Until 1.9 the norm was that of all gradients together."""
    norm, value = (getattr(optimizer, name, None) for name in ("clipnorm", "clipvalue"))
    if before("1.10"):
        norm, value = (limit if limit and limit > 0 else None for limit in (norm, value))
    if norm is not None and before("1.10"):
        # Unlike tf.global_norm, this added up the repeated rows of a sparse gradient first.
        total = tf.global_norm([tf.convert_to_tensor(gradient) for gradient in gradients])
        gradients = [tf.scalar_mul(norm / tf.maximum(total, norm), gradient) for gradient in gradients]
    elif norm is not None:
        gradients = [tf.clip_by_norm(gradient, norm) for gradient in gradients]
    return gradients if value is None else [tf.clip_by_value(gradient, -value, value) for gradient in gradients]


@functools.cache
def clip_as_before() -> None:
    """Gradients were clipped as they were computed, and so not those that a program gave to `apply_gradients`."""

    def early_gradients(stock: Any, optimizer: Any, loss: Any, params: Any) -> Any:
        return _clipped(optimizer, stock(early(), loss, params))

    def gradients(stock: Any, optimizer: Any, loss: Any, params: Any) -> Any:
        return _clipped(optimizer, stock(optimizer, loss, params))

    def taped_gradients(stock: Any, optimizer: Any, *arguments: Any) -> Any:
        pairs = stock(optimizer, *arguments)
        return list(zip(_clipped(optimizer, [gradient for gradient, _ in pairs]), [variable for _, variable in pairs]))

    early, late = inner("optimizers.optimizer_v1").Optimizer, inner("optimizers.legacy.optimizer_v2").OptimizerV2
    patch.wrap(early, "get_gradients", early_gradients)
    patch.wrap(late, "get_gradients", gradients)
    patch.wrap(late, "_get_gradients", taped_gradients)
    patch.assign(late, "_transform_gradients", lambda optimizer, pairs: pairs)
