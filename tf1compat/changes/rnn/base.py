"""What a cell is: up to 1.1 a plain object that takes its variables from the calling scope, and later a layer."""

import collections
import contextlib
from collections.abc import Callable
from typing import Any

from tf1compat.backend.active import before, since
from tf1compat.backend.rnn import nest
from tf1compat.changes.faithful import tf
from tf1compat.changes.layers.utils import snake_case
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn.conventions import Nest
from tf1compat.changes.rnn.shapes import size_of, zero_states
from tf1compat.seeds.watching import doubt_unless_confirmed

_Layer: Any = object if before("1.2") else tf.layers.Layer


@provides("nn.rnn_cell.{}")
class LSTMStateTuple(collections.namedtuple("LSTMStateTuple", ("c", "h"))):
    """An LSTM's memory and its output."""

    __slots__ = ()

    @property
    def dtype(self) -> Any:
        if self.c.dtype != self.h.dtype:
            raise TypeError(f"Inconsistent internal state: {self.c.dtype} vs {self.h.dtype}")
        return self.c.dtype


def _library_class(cls: type) -> type:
    return next(one for one in cls.__mro__ if one.__module__.startswith("tf1compat.changes"))


def zero_state_scope(cell: Any, batch_size: Any) -> Any:
    if before("1.1"):
        return contextlib.nullcontext()
    return tf.name_scope(f"{type(cell).__name__}ZeroState", values=[batch_size])


@provides(
    "nn.rnn_cell.RNNCell",
    "python.ops.rnn_cell_impl._RNNCell",
    "contrib.rnn.python.ops.core_rnn_cell.RNNCell",
    own_signature=True,
)
class RNNCell(_Layer):
    """Maps one step's inputs and a state to an output and the next state."""

    def __new__(cls, *arguments: Any, **keywords: Any) -> Any:
        if (own := _library_class(cls)).__module__.startswith(
            "tf1compat.changes.contrib"
        ) and not tf.executing_eagerly():
            doubt_unless_confirmed(f"contrib.rnn.{own.__name__}")
        return super().__new__(cls)

    @property
    def state_size(self) -> Nest:
        raise NotImplementedError(f"{type(self).__name__} must define state_size")

    @property
    def output_size(self) -> Nest:
        raise NotImplementedError(f"{type(self).__name__} must define output_size")

    def __call__(self, inputs: Nest, state: Nest, scope: Any = None) -> tuple[Nest, Nest]:
        if before("1.2"):
            raise NotImplementedError(f"{type(self).__name__} must define __call__")
        outer = tf.get_variable_scope() if scope is None else scope
        with tf.variable_scope(outer, custom_getter=self._rnn_get_variable) as entered:
            return super().__call__(inputs, state, **({} if scope is None else {"scope": entered}))

    def zero_state(self, batch_size: Any, dtype: Any) -> Nest:
        with zero_state_scope(self, batch_size):
            return zero_states(self.state_size, batch_size, dtype)

    if since("1.2"):

        def build(self, _: Any) -> None:
            self.built = True

        def _rnn_get_variable(self, getter: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
            """Counts what `call` gets from tf.get_variable among the cell's weights."""
            variable = self._kept_variable(getter, *args, **kwargs)
            first = variable if isinstance(variable, (tf.Variable, tf.Tensor)) else next(iter(variable))
            trainable = getattr(first, "trainable", True)
            weights = self._trainable_weights if trainable else self._non_trainable_weights
            if not any(variable is known for known in weights):
                weights.append(variable)
            return variable

        def _kept_variable(self, getter: Callable[..., Any], name: str, *args: Any, **kwargs: Any) -> Any:
            """Eager scopes keep none, and the cells of the library used to make theirs only once."""
            if not (tf.executing_eagerly() and type(self).call.__module__.startswith("tf1compat.")):
                return getter(name, *args, **kwargs)
            kept = self.__dict__.setdefault("_eager_variables", {})
            if name not in kept:
                kept[name] = getter(name, *args, **kwargs)
            return kept[name]

    if since("1.11"):

        def get_initial_state(self, inputs: Any = None, batch_size: Any = None, dtype: Any = None) -> Nest:
            if inputs is not None:
                inputs = tf.convert_to_tensor(inputs, name="inputs")
                if dtype is not None and inputs.dtype != dtype:
                    raise ValueError(f"The dtype from input tensor is different from dtype: {inputs.dtype}, {dtype}")
                given, batch_size, dtype = batch_size, size_of(inputs, 0), inputs.dtype
                if isinstance(given, int) and given != batch_size:
                    raise ValueError(
                        f"The batch size from input tensor is different from batch_size: {batch_size}, {given}"
                    )
            if batch_size is None or dtype is None:
                raise ValueError(f"batch_size and dtype cannot be None: batch_size={batch_size}, dtype={dtype}")
            return self.zero_state(batch_size, dtype)


@provides(
    "contrib.rnn.{}", "python.ops.rnn_cell_impl.{}", "python.ops.rnn_cell_impl._{}", since="1.5", own_signature=True
)
class LayerRNNCell(RNNCell):
    """A cell that makes its variables in `build`."""

    def __call__(self, inputs: Nest, state: Nest, scope: Any = None, *args: Any, **kwargs: Any) -> tuple[Nest, Nest]:
        return _Layer.__call__(self, inputs, state, *args, scope=scope, **kwargs)


def default_scope(cell: Any) -> str:
    """0.12 took the name of the cell's own class, and 1.0 and 1.1 that of the library's class that it came from."""
    if before("1.0"):
        return type(cell).__name__
    return snake_case(_library_class(type(cell)).__name__)


class _ScopedCell(RNNCell):
    """Runs a cell that is written as `call` as was done up to 1.1: anew in the scope of each caller."""

    _reuse = None
    _keeps_its_scope = False

    def __init__(self, _reuse: Any = None, name: str | None = None, dtype: Any = None) -> None:
        """The constructors had no name and no dtype."""
        self._reuse = _reuse

    def __call__(self, inputs: Nest, state: Nest, scope: Any = None) -> tuple[Nest, Nest]:
        with tf.variable_scope(scope or default_scope(self), reuse=self._reuse) as entered:
            if self._keeps_its_scope and self.__dict__.setdefault("_scope", entered).name != entered.name:
                raise ValueError(
                    f"Attempt to reuse RNNCell {self} with a different variable scope than its first use: "
                    f"{vars(self)['_scope'].name!r}, and now {entered.name!r}. TensorFlow 1.1 needs one cell for each "
                    "layer and direction; up to 1.0 each use had its own weights, and from 1.2 on they share them."
                )
            return self.call(inputs, state)


# The bases of our own cells. Those on BuiltCell have had a `build` since 1.5.
Cell: Any = _ScopedCell if before("1.2") else RNNCell
BuiltCell: Any = LayerRNNCell if since("1.5") else Cell


def _missing_parts(cell: Any) -> list[str]:
    def has(name: str) -> bool:
        return hasattr(type(cell), name) or hasattr(cell, name)

    missing = [name for name in ("output_size", "state_size") if not has(name)]
    missing += [] if has("zero_state") or (since("1.11") and has("get_initial_state")) else ["zero_state"]
    return missing + ([] if callable(cell) else ["__call__"])


@provides("python.ops.rnn_cell_impl._like_rnncell", "contrib.rnn.python.ops.core_rnn_cell._like_rnncell")
def like_rnncell(cell: Any) -> bool:
    return not _missing_parts(cell)


provides("python.ops.rnn_cell_impl.ASSERT_LIKE_RNNCELL_ERROR_REGEXP", since="1.8")("is not an RNNCell")


@provides("python.ops.rnn_cell_impl.{}", "python.ops.rnn_cell.{}", since="1.5")
def assert_like_rnncell(cell_name: str, cell: Any) -> None:
    if missing := _missing_parts(cell):
        raise TypeError(f"The argument {cell_name!r} ({cell}) is not an RNNCell: it lacks {', '.join(missing)}")


def is_keras_cell(cell: Any) -> bool:
    """Keras's cells take and return a list of states, even of one."""
    return not isinstance(cell, RNNCell) and hasattr(cell, "get_initial_state") and not hasattr(cell, "zero_state")


def first_state(cell: Any, initial_state: Nest, batch_size: Any, dtype: Any) -> Nest:
    if initial_state is not None:
        return initial_state
    if not dtype:
        raise ValueError("If there is no initial_state, you must give a dtype.")
    if since("1.11") and getattr(cell, "get_initial_state", None) is not None:
        return cell.get_initial_state(inputs=None, batch_size=batch_size, dtype=dtype)
    return cell.zero_state(batch_size, dtype)


def step(cell: Any, inputs: Nest, state: Nest) -> tuple[Nest, Nest]:
    if not is_keras_cell(cell) or nest.is_nested(state):
        return cell(inputs, state)
    output, states = cell(inputs, [state])
    return output, nest.flatten(states)[0]
