"""What our distributions share."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.backend import lookup
from tf1compat.backend.active import before
from tf1compat.changes.registry import provides
from tf1compat.seeds.counter import doubt

stock = tf.distributions
new_seed = lookup.current("python.ops.distributions.util.gen_new_seed")
member = provides("contrib.distributions.{}", since="1.1")


def _noting_arguments(create: Callable[..., None]) -> Callable[..., None]:
    signature = inspect.signature(create)

    @functools.wraps(create)
    def __init__(self: Any, *arguments: Any, **keywords: Any) -> None:
        create(self, *arguments, **keywords)
        given = signature.bind(self, *arguments, **keywords)
        given.apply_defaults()
        named = {name: value for name, value in given.arguments.items() if name not in ("self", "options")}
        for name, usual in ("validate_args", False), ("allow_nan_stats", True), ("name", type(self).__name__):
            named.setdefault(name, usual)
        # They were the constructor's `locals()`, which Python 3.6 listed from the last to the first.
        found = list((named | given.arguments.get("options", {})).items())
        self._parameters = dict(found[::-1] if before("1.13") else found)

    return __init__


class Parametrized(stock.Distribution):  # type: ignore[name-defined]
    """Its parameters are attributes, which broadcast to the batch shape but for `_event_rank` axes of each."""

    _event_rank = 0
    _is_reparameterized = True

    def __init_subclass__(cls) -> None:
        """`parameters` are the arguments of the constructor, from which programs build a distribution again."""
        if cls.__module__.startswith(__package__) and "__init__" in vars(cls):
            cls.__init__ = _noting_arguments(cls.__init__)  # type: ignore[method-assign]

    def _set_up(
        self,
        parameters: dict[str, Any],
        dtype: Any = None,
        validate_args: bool = False,
        allow_nan_stats: bool = True,
        name: Any = None,
    ) -> None:
        doubt(f"tf.contrib.distributions.{type(self).__name__}")
        known = next((value.dtype.base_dtype for value in parameters.values() if tf.is_tensor(value)), None)
        self._tensors = [
            tf.convert_to_tensor(
                value, name=key, preferred_dtype=known or tf.float32 if not hasattr(value, "dtype") else None
            )
            for key, value in parameters.items()
        ]
        self.__dict__.update(zip(parameters, self._tensors))
        kind = stock.FULLY_REPARAMETERIZED if self._is_reparameterized else stock.NOT_REPARAMETERIZED
        super().__init__(
            dtype or self._tensors[0].dtype,
            kind,
            validate_args,
            allow_nan_stats,
            parameters,
            name=name or type(self).__name__,
        )

    def _whole(self) -> Any:
        """Zeros in the shape of one sample."""
        return functools.reduce(tf.add, map(tf.zeros_like, self._tensors))

    def _batch_shape_tensor(self) -> Any:
        return tf.shape(self._whole())[: -self._event_rank or None]

    def _event_shape_tensor(self) -> Any:
        return tf.shape(self._whole())[-self._event_rank :] if self._event_rank else tf.constant([], tf.int32)

    def _batch_shape(self) -> Any:
        return self._whole().shape[: -self._event_rank or None]

    def _event_shape(self) -> Any:
        return self._whole().shape[-self._event_rank :] if self._event_rank else tf.TensorShape([])

    def _noise_shape(self, n: Any) -> Any:
        return tf.concat([[n], tf.shape(self._whole())], 0)

    def _uniform(self, n: Any, seed: Any) -> Any:
        """Never 0, so that its logarithm is finite."""
        dtype = self._tensors[0].dtype
        return tf.random_uniform(self._noise_shape(n), np.finfo(dtype.as_numpy_dtype).tiny, 1.0, dtype, seed)


def logits_and_probs(logits: Any, probs: Any, multidimensional: bool = False) -> dict[str, Any]:
    if (logits is None) == (probs is None):
        raise ValueError("Must pass probs or logits, but not both.")
    if probs is None:
        return {"logits": logits, "probs": (tf.nn.softmax if multidimensional else tf.sigmoid)(logits)}
    return {"logits": tf.log(probs) - (0.0 if multidimensional else tf.log1p(tf.negative(probs))), "probs": probs}
