"""Keeps the program that is being traced, and knows which expression each tensor stands for."""

import contextlib
import hashlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.migration.port.expressions import (
    NONE,
    Block,
    Expr,
    Lit,
    Node,
    Obj,
    Ref,
    Seq,
    apply,
    hinted,
    is_call_of,
    item,
    lit,
    objects,
    refs,
    walk,
)
from tf1compat.migration.port.program import Call, Path, Program, Site, Value
from tf1compat.regression.probe import op_kinds

_LONGEST_UNPACKED = 4
_LARGEST_LITERAL = 16
_DEFAULT_DTYPES = ("float32", "int32", "bool", "string")
_COMPOSITES = (tf.SparseTensor, tf.IndexedSlices)


class Unsupported(Exception):
    """This call cannot be written as a whole. The calls that it makes still may."""


class Mark(NamedTuple):
    ops: int
    calls: int


class Builder:
    def __init__(self, place: Callable[[], tuple[Site, Path]]) -> None:
        self.program, self.place = Program(), place
        self.ops: list[Any] = []
        self.made = self.program.made
        self.learned: set[Ref] = set()  # What depends on a variable.
        self.notes: dict[Any, Any] = {}  # What one handler leaves for another.
        self.as_state: dict[Expr, Expr] = {}  # A cell's output is also a part of its state, which has another name.
        self._known: dict[int, tuple[Any, Expr]] = {}  # The object is kept so that its id stays its own.
        self._bare: dict[Expr, Expr] = {}
        self._graphs: list[Any] = []
        self._open: list[list[Call]] = [self.program.calls]

    def mark(self) -> Mark:
        return Mark(len(self.ops), len(self.made))

    def graph_number(self, graph: Any) -> int:
        if graph not in self._graphs:
            self._graphs.append(graph)
        return self._graphs.index(graph)

    def is_in_another_model(self) -> bool:
        others = self.program.other_models
        return bool(others) and self.graph_number(tf.get_default_graph()) in others

    def op_key(self, op: Any) -> str:
        return f"{self.graph_number(op.graph)}:{op.name}"

    def known(self, value: Any) -> Expr | None:
        return self._known.get(id(_unwrapped(value)), (None, None))[1]

    def bind(self, value: Any, expr: Expr) -> None:
        self._known[id(_unwrapped(value))] = value, expr
        if isinstance(value, _COMPOSITES):
            for part in "indices", "values", "dense_shape":
                known = self.known(getattr(value, part))
                is_input = isinstance(known, Ref) and self.program.values[known].part_of  # A result may share it.
                if getattr(value, part) is not None and not is_input:
                    self.bind(getattr(value, part), Node("{}." + part, (expr,)))

    def encode(self, value: Any, bare: bool = True) -> Expr:
        """With `bare`, a small constant tensor is written as the Python value that converts to it."""
        found = self.known(value)
        if found is not None:
            return self._bare.get(found, found) if bare else found
        if isinstance(value, (tf.Variable, tf.TensorArray, tf.Operation)):
            raise Unsupported
        if isinstance(value, tf.SparseTensor):
            return apply("tf.SparseTensor", *map(self.encode, (value.indices, value.values, value.dense_shape)))
        if isinstance(value, tf.IndexedSlices):
            return apply("tf.IndexedSlices", *map(self.encode, (value.values, value.indices, value.dense_shape)))
        if tf.is_tensor(value):
            why = "a tensor was not built by a call that could be followed; it may come from an imported graph"
            self.add(value, NONE, gap=why)
            return self.encode(value)
        if isinstance(value, (list, tuple, range)):
            if len(value) > _LARGEST_LITERAL and all(isinstance(part, (int, float, np.number)) for part in value):
                return _as_list(self.array(np.array(value)))
            return self._sequence([self.encode(part, bare) for part in value])
        return self._plain(value)

    def _plain(self, value: Any) -> Expr:
        if isinstance(value, tf.TensorShape):
            return NONE if value.ndims is None else self.encode(value.as_list())
        if isinstance(value, tf.Dimension):
            return lit(value.value)
        if isinstance(value, (tf.DType, np.dtype)) or (isinstance(value, type) and issubclass(value, np.generic)):
            return Lit(f"tf.{tf.as_dtype(value).base_dtype.name}", hint="dtype")
        if isinstance(value, np.ndarray) and value.ndim:
            return self.array(value)
        if isinstance(value, (np.generic, np.ndarray)):
            return lit(float(str(value)) if value.dtype.kind == "f" else value.item())
        if value is None:
            return NONE
        kinds: tuple[Any, ...] = bool, int, float, str, bytes
        for kind in kinds:
            if isinstance(value, kind):
                return lit(kind(value))
        raise Unsupported

    def _sequence(self, parts: list[Expr]) -> Expr:
        first = parts[0] if parts else None
        if isinstance(first, Node) and is_call_of(first, "item") and isinstance(whole := first.parts[0], Ref):
            if parts == [item(whole, index) for index in range(self.program.values[whole].length or 0)]:
                return whole
        return Seq(tuple(parts))

    def array(self, array: np.ndarray) -> Expr:
        if array.dtype.kind not in "biufSUO":
            raise Unsupported
        if array.size <= _LARGEST_LITERAL and not _looks_drawn(array):
            return self.encode(list(array)) if array.ndim else self._plain(array[()])
        array = array.astype(bytes) if array.dtype == object else array
        digest = hashlib.sha256(repr((array.shape, array.dtype)).encode() + array.tobytes()).hexdigest()
        name = self.notes.setdefault(digest, f"{(*self.place()[0].names, 'array')[0]}_{len(self.program.constants)}")
        self.program.constants[name] = array
        return apply("stored", lit(name, "table"))

    def constant(self, tensor: Any) -> None:
        array = np.asarray(tf.make_ndarray(tensor.op.get_attr("value")))
        dtype = self.encode(tensor.dtype)
        is_large = array.ndim and array.size > (0 if array.dtype.kind == "f" else _LARGEST_LITERAL)
        if is_large and (array == array.flat[0]).all():
            self.add(tensor, self._filled(array, dtype))
        elif tensor.dtype.name not in _DEFAULT_DTYPES or not array.size:
            shaped = {"shape": self.encode(array.shape)} if array.ndim > 1 and not array.size else {}
            self.add(tensor, apply("tf.constant", self.array(array), dtype, **shaped))
        else:
            call = self.add(tensor, apply("tf.constant", self.array(array)))
            if array.size <= _LARGEST_LITERAL and not _looks_drawn(array) and call.target:
                self._bare[call.target] = self.array(array)

    def _filled(self, array: np.ndarray, dtype: Expr) -> Expr:
        shape, first = hinted(self.encode(array.shape), "shape"), array.flat[0]
        typed = {} if array.dtype == np.float32 else {"dtype": dtype}
        if array.dtype.kind in "fiu" and first in (0, 1):
            return apply("tf.ones" if first else "tf.zeros", shape, **typed)
        return apply("tf.constant", self.encode(first), **typed, shape=shape)

    def is_constant(self, value: Any) -> bool:
        return not tf.is_tensor(value) or self.known(value) in self._bare

    def pattern(self, result: Any, whole: bool = False) -> Expr:
        """Gives each tensor in a result a new name."""
        if isinstance(result, (list, tuple)):
            is_flat = not any(isinstance(part, (list, tuple)) for part in result)
            if not (is_flat and (whole or len(result) > _LONGEST_UNPACKED)):
                return Seq(tuple(self.pattern(part, whole) for part in result), True)
            ref = self.program.new_ref(Value(length=len(result)))
            for index, part in enumerate(result):
                self.bind(part, item(ref, index))
            return ref
        ref = self.program.new_ref()
        if isinstance(result, (tf.TensorArray, *_COMPOSITES)):
            self.bind(result, ref)
        elif tf.is_tensor(result):
            self.program.values[ref] = described(result)
            self.bind(result, ref)
        return ref

    def add(self, result: Any, expr: Expr, since: Mark | None = None, whole: bool = False, **facts: Any) -> Call:
        """`since` makes it stand for all that was built from that mark on, whose own calls are then left unused."""
        site, path = self.place()
        call = Call(None if result is None else self.pattern(result, whole), expr, site, path, **facts)
        graph = tf.get_default_graph()
        call.is_ordered = any(each.control_inputs for each in graph._control_dependencies_stack)
        if since is not None:
            ops = self.ops[since.ops :]
            call.writes = frozenset(self.op_key(op) for op in ops if is_writer(op))
            if "draws" not in facts:
                call.draws = tuple((op.type, op.name) for op in ops if op_kinds.is_random(op))
            if any(op.type in graph._gradient_override_map for op in ops):
                call.gap = "its gradient is a custom one"
            inside = set(map(id, (inner for block in _blocks_in(expr) for inner in block)))
            for inner in self.made[since.calls :]:
                inner.writes = inner.writes if id(inner) in inside else frozenset()
        if self.depends_on_variables(expr):
            self.learned.update(refs(call.target))
        # Initializers and regularizers are built outside the loop or branch in which their layer is first called.
        is_lifted = graph._get_control_flow_context() is None and self.notes.get("control_flow")
        self._open[0 if is_lifted else -1].append(call)
        self.made.append(call)
        return call

    def depends_on_variables(self, expr: Expr) -> bool:
        return bool(objects(expr)) or not self.learned.isdisjoint(refs(expr))

    def made_by(self, target: Expr) -> Expr | None:
        return next((call.expr for call in reversed(self.made) if call.target == target), None)

    def variables_since(self, mark: Mark) -> list[Obj]:
        used = itertools.chain.from_iterable(objects(call.expr) for call in self.made[mark.calls :])
        return [each for each in dict.fromkeys(used) if self.program.things[each.key].kind == "variable"]

    @contextlib.contextmanager
    def block(self, name: str, arguments: Sequence[Any], is_control_flow: bool = True) -> Iterator[Block]:
        """The caller sets its result."""
        leaves = map(_unwrapped, tf.nest.flatten(list(arguments)))
        outside = {id(leaf): self._known[id(leaf)] for leaf in leaves if id(leaf) in self._known}
        block = Block(name, Seq(tuple(self.unpacked(argument) for argument in arguments)), [], NONE)
        self.learned.update(refs(block.params))
        self._open.append(block.calls)
        was = self.notes.get("control_flow")
        self.notes["control_flow"] = was or is_control_flow
        try:
            yield block
        finally:
            self._open.pop()
            self._known.update(outside)
            self.notes["control_flow"] = was

    def unpacked(self, value: Any) -> Expr:
        if isinstance(value, (list, tuple)):
            return Seq(tuple(map(self.unpacked, value)), True)
        return self.pattern(value)

    def nest(self, value: Any) -> Expr:
        """A state, with plain tuples for all of its containers."""
        if isinstance(value, (list, tuple)):
            return Seq(tuple(map(self.nest, value)), True)
        expr = self.encode(value, bare=False)
        return self.as_state.get(expr, expr)


def _unwrapped(value: Any) -> Any:
    """TensorFlow wraps what a TensorArray's methods return, to warn if it is never used."""
    while isinstance(value, tf.TensorArray) and hasattr(value, "_tf_should_use_wrapped_value"):
        value = value._tf_should_use_wrapped_value
    return value


def _as_list(array: Expr) -> Expr:
    """A long list of Python numbers, which TensorFlow converts to 32 bits where it would keep NumPy's 64."""
    return Node("{}.tolist()", (array,))


def _looks_drawn(array: np.ndarray) -> bool:
    """Such as initial weights from NumPy, whose digits nobody wants to read."""
    return array.dtype.kind == "f" and sum(len(str(number)) > 8 for number in array.flat) > 4


def _blocks_in(expr: Expr) -> Iterator[list[Call]]:
    return (each.calls for each in walk(expr) if isinstance(each, Block))


def described(tensor: Any) -> Value:
    shape = None if tensor.shape.ndims is None else tuple(tensor.shape.as_list())
    return Value("", tensor.name, tensor.dtype.base_dtype.name, shape, tensor.op.type)


def is_writer(op: Any) -> bool:
    return op_kinds.is_update(op) or op_kinds.is_optimizer(op)
