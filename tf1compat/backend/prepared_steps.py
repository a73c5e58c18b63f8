"""Runs a repeated `Session.run` as a prepared callable, which skips nearly all of its Python.

Anything unusual, and anything that would raise before the step starts, is left to TensorFlow's own `run`.
"""

import collections
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from tensorflow.core.protobuf import config_pb2
from tensorflow.python.client import session as session_module
from tensorflow.python.framework import errors, ops, sparse_tensor, tensor

from tf1compat.backend.callables import PreparedCallable

_MOST_ONE_OFFS = 32
_MOST_REMEMBERED = 4096
_HANDLE_OPS = ("GetSessionHandle", "GetSessionHandleV2")


class Unusual(Exception):
    """This call is one for TensorFlow's own `run`."""


def flatten(fetches: Any, leaves: list[Any]) -> None:
    kind = type(fetches)
    if kind is list or kind is tuple or (isinstance(fetches, tuple) and hasattr(kind, "_fields")):
        for item in fetches:
            flatten(item, leaves)
    elif kind is dict or kind is collections.OrderedDict:
        for item in fetches.values():
            flatten(item, leaves)
    else:
        leaves.append(fetches)


def rebuild(fetches: Any, values: Iterator[Any]) -> Any:
    kind = type(fetches)
    if kind is list or kind is tuple:
        return kind([rebuild(item, values) for item in fetches])
    if kind is dict or kind is collections.OrderedDict:
        return kind([(key, rebuild(item, values)) for key, item in fetches.items()])
    if isinstance(fetches, tuple) and hasattr(kind, "_fields"):
        return kind(*[rebuild(item, values) for item in fetches])
    return next(values)


def flatten_feeds(feed_dict: Mapping[Any, Any]) -> tuple[list[Any], list[Any]]:
    """The keys and the values, with each tuple of tensors, such as a cell's state, taken apart."""
    keys, values = list(feed_dict), list(feed_dict.values())
    for index in range(len(keys) - 1, -1, -1):
        if isinstance(keys[index], tuple):
            inner: tuple[list[Any], list[Any]] = [], []
            _flatten_feed(keys[index], values[index], *inner)
            keys[index : index + 1], values[index : index + 1] = inner
    return keys, values


def _flatten_feed(key: Any, value: Any, keys: list[Any], values: list[Any]) -> None:
    if not isinstance(key, tuple):
        keys.append(key)
        values.append(value)
    elif isinstance(value, (tuple, list)) and len(key) == len(value):
        for pair in zip(key, value):
            _flatten_feed(*pair, keys, values)
    else:
        raise Unusual


def signature(leaves: Sequence[Any], feed_keys: Iterable[Any]) -> tuple[Any, ...]:
    """Identities, since a step keeps its fetches and feeds alive; but equal names are the same tensor."""
    return tuple([item if type(item) is str else id(item) for item in (*leaves, None, *feed_keys)])


class _Feed:
    def __init__(self, graph: ops.Graph, key: Any) -> None:
        self.tensor = graph.as_graph_element(key, allow_tensor=True, allow_operation=False)
        dtype = self.tensor.dtype.base_dtype
        if not dtype.is_numpy_compatible or dtype.is_quantized:
            raise Unusual
        self._dtype = np.dtype(dtype.as_numpy_dtype)
        self._checked_shape: tuple[int, ...] | None = None
        self._checked_against = None

    def convert(self, value: Any) -> np.ndarray:
        if type(value) is not np.ndarray or value.dtype != self._dtype:
            if not isinstance(value, (np.ndarray, np.generic, list, tuple, int, float, bytes, str)):
                raise Unusual
            try:
                array = np.asarray(value, self._dtype)
            except Exception:
                raise Unusual from None
            if isinstance(value, int) and (self._dtype.hasobject or array.item() != value):
                raise Unusual
            value = array
        # `set_shape` may have come since.
        if value.shape != self._checked_shape or self.tensor._shape_val is not self._checked_against:
            if not self.tensor.shape.is_compatible_with(value.shape):
                raise Unusual
            self._checked_shape, self._checked_against = value.shape, self.tensor._shape_val
        return value


class Step:
    """One signature of one session."""

    def __init__(self, session: Any, leaves: Sequence[Any], feed_keys: Sequence[Any], also_run: Sequence[Any]) -> None:
        graph = session.graph
        self._keep_alive = (tuple(leaves), tuple(feed_keys))
        self._is_sparse = [isinstance(key, sparse_tensor.SparseTensor) for key in feed_keys]
        self._has_sparse_feed = any(self._is_sparse)
        self._outputs: dict[str, int] = {}
        self._targets: dict[str, None] = {}
        self._roots: list[ops.Operation] = []
        self._forbidden = graph._unfetchable_ops, graph._unfeedable_tensors._storage
        try:
            self._feeds = [_Feed(graph, part) for key in feed_keys for part in _parts(key)]
            self._results = [self._plan_result(graph, leaf) for leaf in leaves]
            fed = [feed.tensor.name for feed in self._feeds]
            if not self._roots or len(set(fed)) < len(fed) or self._outputs.keys() & fed:
                raise Unusual
            self._check_permissions(graph)
            self._is_plain = len(self._outputs) == len(leaves) and not any(map(_is_composite, leaves))
            self._is_plain &= not self._targets
            targets = [*self._targets, *(each.name for each in also_run if each not in self._roots)]
            options = config_pb2.CallableOptions(feed=fed, fetch=self._outputs, target=targets)
            self._callable = PreparedCallable(session, options)
        except (TypeError, ValueError, KeyError, errors.OpError):
            raise Unusual from None
        self.release = self._callable.release
        self.is_repeated = False

    def _check_permissions(self, graph: ops.Graph) -> None:
        if not all(map(graph.is_fetchable, self._roots)) or not all(
            graph.is_feedable(each.tensor) for each in self._feeds
        ):
            raise Unusual
        self._prohibitions = sum(map(len, self._forbidden))

    def _plan_result(self, graph: ops.Graph, leaf: Any) -> Callable[[list[Any]], Any]:
        if isinstance(leaf, (list, tuple, Mapping)) or hasattr(type(leaf), "__attrs_attrs__"):
            raise Unusual
        expand = next(row[1] for row in session_module._REGISTERED_EXPANSIONS if isinstance(leaf, row[0]))
        parts, contract = expand(leaf)
        positions: list[int | None] = []
        for part in parts:
            element = graph.as_graph_element(part)
            operation = element if isinstance(element, ops.Operation) else element.op
            if operation.type in _HANDLE_OPS:
                raise Unusual
            self._roots.append(operation)
            if element is operation:
                self._targets[element.name] = None
                positions.append(None)
            else:
                positions.append(self._outputs.setdefault(element.name, len(self._outputs)))
        if _is_composite(leaf):
            return lambda values: contract([None if position is None else values[position] for position in positions])
        (only,) = positions
        return (lambda values: None) if only is None else (lambda values: values[only])

    def run(self, session: Any, given: Sequence[Any]) -> list[Any]:
        """The value of each leaf. Unusual is raised only before anything has run."""
        if len(self._forbidden[0]) + len(self._forbidden[1]) != self._prohibitions:
            self._check_permissions(session.graph)
        if self._has_sparse_feed:
            given = self._expand_sparse(given)
        try:
            values = self._callable(session, [feed.convert(value) for feed, value in zip(self._feeds, given)])
        except errors.OpError as error:
            session._do_call(_raise, error)  # Attaches the op and where it was built, as `run` does.
        # A callable's arrays may be views of a variable or a constant.
        values = [value.copy() if type(value) is np.ndarray and value.base is not None else value for value in values]
        return values if self._is_plain else [result(values) for result in self._results]

    def _expand_sparse(self, given: Any) -> list[Any]:
        values: list[Any] = []
        for is_sparse, value in zip(self._is_sparse, given):
            if is_sparse and not (isinstance(value, (tuple, list)) and len(value) == 3):
                raise Unusual
            values += value if is_sparse else [value]
        return values


def _parts(key: Any) -> list[Any]:
    return [key.indices, key.values, key.dense_shape] if isinstance(key, sparse_tensor.SparseTensor) else [key]


def _is_composite(leaf: Any) -> bool:
    if isinstance(leaf, (tensor.Tensor, ops.Operation)):
        return False
    return any(isinstance(leaf, row[0]) for row in session_module._REGISTERED_EXPANSIONS[:-1])


def _raise(error: BaseException) -> None:
    raise error


class StepCache:
    """Keeps every step that repeats, as TensorFlow itself does, and only the latest of those that do not."""

    def __init__(self) -> None:
        self.steps: dict[tuple[Any, ...], Step] = {}
        self._one_offs: collections.deque[tuple[Any, ...]] = collections.deque()
        self._released: set[int] = set()

    def add(self, session: Any, key: tuple[Any, ...], step: Step) -> None:
        """Call this after the step's first run, so that no step is released while it runs."""
        self.steps.setdefault(key, step)
        if hash(key) in self._released:
            return
        self._one_offs.append(key)
        if len(self._one_offs) > _MOST_ONE_OFFS:
            oldest = self._one_offs.popleft()
            unused = self.steps.pop(oldest, None)
            if unused is not None and unused.is_repeated:
                self.steps[oldest] = unused
            elif unused is not None:
                if len(self._released) >= _MOST_REMEMBERED:
                    self._released.clear()
                self._released.add(hash(oldest))
                unused.release(session)
