"""tf.contrib.eager.metrics: objects that are called with each batch, and then asked for the result."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend.contrib_ops_internals import summary_ops_v2
from tf1compat.changes.registry import provides

member = provides("contrib.eager.python.metrics.{}", "contrib.eager.python.metrics_impl.{}")


@member
class Metric:
    def __init__(self, name: Any = None, use_global_variables: bool = False) -> None:
        self.name, self._built, self._initial_values = name or type(self).__name__, False, list[tuple[Any, Any]]()
        self._collection = tf.GraphKeys.GLOBAL_VARIABLES if use_global_variables else tf.GraphKeys.LOCAL_VARIABLES

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if not self._built:
            with tf.name_scope("".join(letter if letter.isalnum() else "_" for letter in self.name)):
                self.build(*args, **kwargs)  # type: ignore[attr-defined]
            self._built = True
        return self.call(*args, **kwargs)  # type: ignore[attr-defined]

    variables = property(lambda self: [variable for variable, _ in self._initial_values])

    def add_variable(self, name: str, shape: Any = None, dtype: Any = None, initializer: Any = None) -> Any:
        start = (initializer() if isinstance(initializer, type) else initializer)(shape, dtype=dtype)
        variable = tf.Variable(start, False, [self._collection], name=name, use_resource=True)
        self._initial_values.append((variable, start))
        return variable

    def init_variables(self) -> Any:
        return tf.group([variable.assign(start) for variable, start in self._initial_values])

    def value(self) -> Any:
        return self.result().numpy() if tf.executing_eagerly() else self.result()  # type: ignore[attr-defined]


@member
class Mean(Metric):
    def __init__(self, name: Any = None, dtype: Any = tf.float64, use_global_variables: bool = False) -> None:
        super().__init__(name, use_global_variables)
        self.dtype = dtype

    def build(self, *args: Any, **kwargs: Any) -> None:
        self.numer, self.denom = (
            self.add_variable(name, (), self.dtype, tf.zeros_initializer) for name in ("numer", "denom")
        )

    def call(self, values: Any, weights: Any = None) -> Any:
        numbers = tf.cast(values, self.dtype)
        shares = tf.ones_like(numbers) if weights is None else tf.cast(weights, self.dtype)
        updates = self.numer.assign_add(tf.reduce_sum(numbers * shares)), self.denom.assign_add(tf.reduce_sum(shares))
        with tf.control_dependencies(updates):
            return tf.identity(values) if weights is None else (tf.identity(values), weights)

    def result(self, write_summary: bool = True) -> Any:
        mean = self.numer / self.denom
        if write_summary:
            summary_ops_v2.scalar(self.name, mean)
        return mean


@member
class Accuracy(Mean):
    def call(self, labels: Any, predictions: Any, weights: Any = None) -> Any:  # type: ignore[override]
        tf.assert_equal(tf.shape(labels), tf.shape(predictions), message="Shapes of labels and predictions are unequal")
        with tf.control_dependencies(tf.nest.flatten(super().call(tf.equal(labels, predictions), weights))[:1]):
            return (
                (tf.identity(labels), predictions) if weights is None else (tf.identity(labels), predictions, weights)
            )
