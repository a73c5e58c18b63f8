"""tf.contrib.eager."""

import sys
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import contrib_ops_internals as internals
from tf1compat.backend import lookup
from tf1compat.changes.contrib.eager import checkpoints, metrics, numerics
from tf1compat.changes.core.basics import enable_eager_execution
from tf1compat.changes.registry import provides

__all__ = ["checkpoints", "metrics", "numerics"]
member = provides("contrib.eager.{}")

for (
    _name
) in """ASYNC SYNC DEVICE_PLACEMENT_EXPLICIT DEVICE_PLACEMENT_SILENT DEVICE_PLACEMENT_WARN async_clear_error async_wait
execution_mode num_gpus set_execution_mode set_server_def""".split():
    provides(f"contrib.eager.{_name}")(getattr(internals.context, _name))
for _name, _value in {
    "Checkpointable": internals.autotrackable.AutoTrackable,
    "EagerVariableStore": internals.variable_scope.EagerVariableStore,
    "Variable": internals.resource_variable_ops.ResourceVariable,
    "enable_remote_eager_execution": lookup.current("python.framework.ops.enable_eager_execution_internal"),
    "gradients_function": internals.backprop.gradients_function,
    "implicit_gradients": internals.backprop.implicit_grad,
    "implicit_value_and_gradients": internals.backprop.implicit_val_and_grad,
    "make_template": internals.template.make_template_internal,
    "value_and_gradients_function": internals.backprop.val_and_grad_function,
}.items():
    provides(f"contrib.eager.{_name}", own_signature=True)(_value)


@member
def defun(
    func: Any = None,
    input_signature: Any = None,
    autograph: bool = True,
    experimental_autograph_options: Any = None,
    experimental_relax_shapes: bool = False,
) -> Any:
    options = {
        "experimental_autograph_options": experimental_autograph_options,
        "reduce_retracing": experimental_relax_shapes,
    }
    return tf.function(func, input_signature, autograph, **options)


@member
def run(main: Any = None, argv: Any = None) -> None:
    enable_eager_execution()
    tf.app.run(main or sys.modules["__main__"].main, argv)


@member
class Iterator:
    def __init__(self, dataset: Any) -> None:
        if not tf.executing_eagerly():
            raise RuntimeError("Iterator objects can only be used when eager execution is enabled")
        self._elements = iter(dataset)

    def __iter__(self) -> "Iterator":
        return self

    def __next__(self) -> Any:
        return next(self._elements)

    next = __next__

    def __getattr__(self, name: str) -> Any:
        return getattr(self._elements, name)


def _from_test_util(name: str) -> Callable[..., Any]:
    return lambda *arguments, **keywords: lookup.current(f"python.framework.test_util.{name}")(*arguments, **keywords)


provides("contrib.eager.run_all_tests_in_graph_and_eager_modes")(_from_test_util("run_all_in_graph_and_eager_modes"))
