"""The comparing assertions up to 1.14, which built their ops whatever was known beforehand."""

from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.backend.active import before, since
from tf1compat.changes.registry import provides


def _explanation(sign: str, x: Any, y: Any) -> list[Any]:
    condition = f"Condition x {sign} y did not hold {'for every single element' if sign == '!=' else 'element-wise'}:"
    if before("1.2"):
        return [f"{condition} x = ", x.name, x, "y = ", y.name, y]
    start = [condition, f"x ({x.name}) = "]
    return [*(start if sign == "==" else ["".join(start)]), x, f"y ({y.name}) = ", y]


def _fail_if_known_to_differ(x: Any, y: Any, data: Any) -> None:
    left, right = tf.get_static_value(x), tf.get_static_value(y)
    if left is not None and right is not None and not np.all(left == right):
        known = [tf.get_static_value(part) if tf.is_tensor(part) else part for part in data]
        raise tf.errors.InvalidArgumentError(None, None, "\n".join(map(str, known)))


def _provide(old_name: str, sign: str, compare: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    def check(x: Any, y: Any, data: Any = None, summarize: Any = None, message: Any = None, name: Any = None) -> Any:
        if tf.executing_eagerly():
            return getattr(tf, old_name)(x, y, data, summarize, message, name)
        with tf.name_scope(name, old_name, [x, y, data]):
            x, y = tf.convert_to_tensor(x, name="x"), tf.convert_to_tensor(y, name="y")
            data = [message or "", *_explanation(sign, x, y)] if data is None else data
            if sign == "==" and since("1.5"):
                _fail_if_known_to_differ(x, y, data)
            return tf.Assert(tf.reduce_all(compare(x, y)), data, summarize=summarize)

    check.__name__ = old_name
    provides(old_name, before="1.15")(check)
    return check


def _provide_for_sign(old_name: str, sign: str, compare: Callable[..., Any]) -> None:
    def check(x: Any, data: Any = None, summarize: Any = None, message: Any = None, name: Any = None) -> Any:
        if tf.executing_eagerly():
            return getattr(tf, old_name)(x, data, summarize, message, name)
        with tf.name_scope(name, old_name, [x, data]):
            x = tf.convert_to_tensor(x, name="x")
            if data is None:
                data = [message or "", f"Condition x {sign} 0 did not hold element-wise:", f"x ({x.name}) = ", x]
            zero = tf.convert_to_tensor(0, x.dtype)
            return compare(*((x, zero) if sign[0] == "<" else (zero, x)), data, summarize)

    check.__name__ = old_name
    provides(old_name, before="1.15")(check)


_provide("assert_equal", "==", tf.equal)
_provide("assert_none_equal", "!=", tf.not_equal)
_less, _at_most = _provide("assert_less", "<", tf.less), _provide("assert_less_equal", "<=", tf.less_equal)
_provide("assert_greater", ">", tf.greater)
_provide("assert_greater_equal", ">=", tf.greater_equal)
_provide_for_sign("assert_negative", "<", _less)
_provide_for_sign("assert_positive", ">", _less)
_provide_for_sign("assert_non_positive", "<=", _at_most)
_provide_for_sign("assert_non_negative", ">=", _at_most)
