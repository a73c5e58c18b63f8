"""Today's own dicts, read in Python 2's order.

That order follows from the order of insertion, which a dict keeps. Only one that has lost a key, or that was given
room in advance, needs more: its history is kept beside it.
"""

import collections
import collections.abc
import functools
import gc
import itertools
import operator
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tf1compat.period.caching import cached_by_class
from tf1compat.period.python2.runtime import hashing
from tf1compat.period.python2.runtime.hashing import History, NoOrder, Table

__all__ = ["Deleting", "make_dict", "presized"]
_SMALL = 16
_MOST_WITHOUT_GROWTH = 5


class _Tracked(History):
    __slots__ = ("owner", "count")

    def __init__(self, owner: dict[Any, Any]) -> None:
        super().__init__([])
        self.owner, self.count = owner, 0


# A dict takes no weak reference, so these hold theirs until nothing else does.
_tracked: dict[int, _Tracked] = {}
_sweep_above = 0


def _sweep() -> None:
    global _sweep_above
    for address, history in _tracked.copy().items():
        if sys.getrefcount(history.owner) <= 2:
            _tracked.pop(address, None)
    _sweep_above = 2 * len(_tracked)


gc.callbacks.append(lambda phase, about: _sweep() if about["generation"] == 2 and phase == "start" else None)


def _history(mapping: dict[Any, Any]) -> _Tracked:
    """Brought up to date with the keys that came since it was last asked for."""
    with hashing.lock:
        history, size = _tracked.get(id(mapping)), dict.__len__(mapping)
        if history is None or size < history.count:
            if len(_tracked) > _sweep_above:
                _sweep()
            history = _tracked[id(mapping)] = _Tracked(mapping)
        if size > history.count:
            history.pending += [*itertools.islice(dict.__reversed__(mapping), size - history.count)][::-1]
            history.count = size
        return history


@functools.lru_cache(4096)
def _arrangement(inserted: tuple[Any, ...]) -> Callable[[Any], Any] | None:
    """Picks by position, since equal keys may be of different types."""
    found = History(list(inserted)).keys()
    positions = {id(key): position for position, key in enumerate(inserted)}
    return None if found is None else operator.itemgetter(*(positions[id(key)] for key in found))


def _has_order(mapping: dict[Any, Any]) -> bool:
    """A quick look that spares a dict of tensors the rest."""
    first = next(dict.__iter__(mapping), 0)
    if type(first) is not str and type(first) is not int:
        try:
            hashing.stable_hash(first)
        except NoOrder:
            return False
    return True


def keys(mapping: dict[Any, Any]) -> list[Any]:
    inserted = tuple(dict.__iter__(mapping))
    if len(inserted) < 2 or not _has_order(mapping):
        return list(inserted)
    if len(inserted) <= _SMALL and id(mapping) not in _tracked:
        arrange = _arrangement(inserted)
        return list(arrange(inserted) if arrange else inserted)
    found = _history(mapping).keys()
    if found is not None and not all(map(dict.keys(mapping).__contains__, found)):
        _tracked.pop(id(mapping), None)  # A modern library took keys out.
        found = _history(mapping).keys()
    return list(inserted if found is None else found)


def _getter(mapping: dict[Any, Any]) -> Callable[[Any], Any]:
    return dict.get.__get__(mapping)


def iterkeys(mapping: dict[Any, Any]) -> Iterator[Any]:
    return iter(keys(mapping))


def itervalues(mapping: dict[Any, Any]) -> Iterator[Any]:
    return map(_getter(mapping), keys(mapping))


def iteritems(mapping: dict[Any, Any]) -> Iterator[tuple[Any, Any]]:
    found = keys(mapping)
    return zip(found, map(_getter(mapping), found))


def values(mapping: dict[Any, Any]) -> list[Any]:
    return list(itervalues(mapping))


def items(mapping: dict[Any, Any]) -> list[tuple[Any, Any]]:
    return list(iteritems(mapping))


@cached_by_class
def is_unordered(kind: type) -> bool:
    """Whether it is a dict that iterates as a plain one does."""
    return issubclass(kind, dict) and kind.__iter__ is dict.__iter__


def in_order(mapping: Any) -> Any:
    """A dict whose order of insertion is Python 2's order, for a modern library to read."""
    return dict(iteritems(mapping)) if is_unordered(type(mapping)) else mapping


def presized(literal: dict[Any, Any], count: int) -> dict[Any, Any]:
    """A long literal had its room from the start."""
    if _has_order(literal):
        _history(literal).pending.insert(0, hashing.Step(Table.resize, count))
    return literal


def _note_removal(mapping: dict[Any, Any], key: Any) -> None:
    if dict.__contains__(mapping, key) and _has_order(mapping):
        with hashing.lock:
            history = _history(mapping)
            history.count -= 1
            history.note(Table.remove, key, history.count)


class Deleting:
    """Stands for `a` in `del a[key]`."""

    __slots__ = ("_owner",)

    def __init__(self, owner: Any) -> None:
        self._owner = owner

    def __delitem__(self, key: Any) -> None:
        if is_unordered(type(self._owner)):
            _note_removal(self._owner, key)
        del self._owner[key]


def pop(mapping: dict[Any, Any], key: Any, *default: Any) -> Any:
    _note_removal(mapping, key)
    return dict.pop(mapping, key, *default)


def popitem(mapping: dict[Any, Any]) -> tuple[Any, Any]:
    with hashing.lock:
        history = _history(mapping)
        try:
            key = history.pop()
            pair = key, dict.pop(mapping, key)
        except (NoOrder, KeyError):
            del _tracked[id(mapping)]
            return dict.popitem(mapping)
        history.count -= 1
        return pair


def clear(mapping: dict[Any, Any]) -> None:
    _tracked.pop(id(mapping), None)
    dict.clear(mapping)


def _make_room(mapping: dict[Any, Any], count: int) -> None:
    if count and (dict.__len__(mapping) + count > _MOST_WITHOUT_GROWTH or id(mapping) in _tracked):
        _history(mapping).note(Table.make_room, count, dict.__len__(mapping))


def update(mapping: dict[Any, Any], source: Any = (), /, **keywords: Any) -> None:
    if is_unordered(type(source)) and source is not mapping and _has_order(source):
        pairs = items(source)
        _make_room(mapping, len(pairs))
        source = pairs
    dict.update(mapping, source)
    if keywords:
        update(mapping, dict(reversed(keywords.items())))  # They came off the stack.


def make_dict(source: Any = (), /, **keywords: Any) -> dict[Any, Any]:
    made: dict[Any, Any] = {}
    update(made, source, **keywords)
    return made


def copy(mapping: dict[Any, Any]) -> dict[Any, Any]:
    return make_dict(mapping if is_unordered(type(mapping)) else dict.items(mapping))


def make_default_dict(default_factory: Any = None, source: Any = (), /, **keywords: Any) -> Any:
    made: Any = collections.defaultdict(default_factory)
    update(made, source, **keywords)
    return made


def make_ordered_dict(source: Any = (), /, **keywords: Any) -> Any:
    return collections.OrderedDict(in_order(source), **in_order(keywords))


def update_ordered(mapping: Any, source: Any = (), /, **keywords: Any) -> None:
    collections.OrderedDict.update(mapping, in_order(source), **in_order(keywords))


class _InOrder(collections.abc.Mapping[Any, Any]):
    def __init__(self, mapping: dict[Any, Any]) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __iter__(self) -> Iterator[Any]:
        return iterkeys(self._mapping)

    def __getitem__(self, key: Any) -> Any:
        if key not in self._mapping:
            raise KeyError(key)
        return self._mapping[key]


def view(name: str, mapping: dict[Any, Any]) -> Any:
    return getattr(_InOrder(mapping), name)()


def copy_with_default(mapping: collections.defaultdict[Any, Any]) -> Any:
    made = type(mapping)(mapping.default_factory)
    update(made, mapping)
    return made


def from_keys(kind: Any, source: Iterable[Any], value: Any = None) -> Any:
    made = kind.fromkeys(keys(source) if is_unordered(type(source)) else source, value)  # type: ignore[arg-type]
    if kind is dict and (type(source) is dict or isinstance(source, set | frozenset)) and _has_order(made):
        _history(made).pending[:] = [hashing.Step(Table.fill, list(made))]
    return made


# What stands in for each method of today. A subclass that has its own keeps it.
METHODS: dict[Any, Callable[..., Any]] = {
    **{getattr(dict, one.__name__): one for one in (keys, values, items, pop, popitem, clear, update, copy)},
    collections.defaultdict.copy: copy_with_default,
}
