"""The comparing assertions up to 1.4, which built their ops whatever was known beforehand, and failed only when run."""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend.active import before
from tf1compat.changes.registry import provides


def _explanation(sign: str, x: Any, y: Any) -> list[Any]:
    condition = f"Condition x {sign} y did not hold element-wise:"
    if before("1.2"):
        return [f"{condition} x = ", x.name, x, "y = ", y.name, y]
    start = [condition, f"x ({x.name}) = "]
    return [*(start if sign == "==" else ["".join(start)]), x, f"y ({y.name}) = ", y]


def _provide(old_name: str, sign: str, compare: Callable[[Any, Any], Any]) -> None:
    def check(x: Any, y: Any, data: Any = None, summarize: Any = None, message: Any = None, name: Any = None) -> Any:
        with tf.name_scope(name, old_name, [x, y, data]):
            x, y = tf.convert_to_tensor(x, name="x"), tf.convert_to_tensor(y, name="y")
            data = [message or "", *_explanation(sign, x, y)] if data is None else data
            return tf.Assert(tf.reduce_all(compare(x, y)), data, summarize=summarize)

    check.__name__ = old_name
    provides(old_name, before="1.5")(check)


_provide("assert_equal", "==", tf.equal)
_provide("assert_less", "<", tf.less)
_provide("assert_less_equal", "<=", tf.less_equal)
_provide("assert_greater", ">", tf.greater)
_provide("assert_greater_equal", ">=", tf.greater_equal)
