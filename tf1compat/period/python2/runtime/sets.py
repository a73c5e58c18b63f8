"""Sets that iterate in Python 2's order. Today's do not remember what came first, so these keep a history."""

from collections.abc import Iterable, Iterator
from typing import Any

from tf1compat.period.python2.runtime import dicts
from tf1compat.period.python2.runtime.hashing import History, NoOrder, Step, Table

__all__ = ["Set"]
_SETS = (set, frozenset)


class _StandsForBase(type):
    def __instancecheck__(cls, value: Any) -> bool:
        return isinstance(value, cls.__bases__[-1]) if cls in (Set, FrozenSet) else super().__instancecheck__(value)

    def __repr__(cls) -> str:
        return f"<type '{cls.__name__}'>" if cls in (Set, FrozenSet) else super().__repr__()


def _listed(source: Iterable[Any]) -> tuple[list[Any], bool]:
    """Its keys, each once, and whether they came from a table, for which room was made first."""
    if isinstance(source, _SETS):
        return list(source), True
    if dicts.is_unordered(type(source)):
        return dicts.keys(source), type(source) is dict  # type: ignore[arg-type]
    return list(dict.fromkeys(source)), False


class _Ordered:
    """Each operation visits its operands as Python 2 did, since that decides the order of the result."""

    __slots__ = ()
    _history: History

    def __iter__(self: Any) -> Iterator[Any]:
        found = self._history.keys()
        if found is None or len(found) != len(self):
            return (set if isinstance(self, set) else frozenset).__iter__(self)
        return iter(found)

    def __reduce__(self: Any) -> Any:
        return type(self), (list(self),), getattr(self, "__dict__", None) or None

    def _like(self: Any, source: Any) -> Any:
        """Takes over a new Set's keys and history."""
        if type(self) is Set:
            return source
        made: Any
        if isinstance(self, set):
            made = set.__new__(type(self))
            set.update(made, source)
        else:
            made = frozenset.__new__(type(self), source)
        made._history = source._history
        return made

    def copy(self: Any) -> Any:
        return self._like(Set(self))

    def union(self: Any, *others: Any) -> Any:
        made = Set(self)
        made.update(*(other for other in others if other is not self))
        return self._like(made)

    def intersection(self: Any, *others: Any) -> Any:
        made = self
        for other in others:
            if other is made:
                made = Set(made)
            elif isinstance(other, _SETS) and len(other) > len(made):
                made = Set(filter(other.__contains__, made))
            else:
                made = Set(filter(made.__contains__, _listed(other)[0]))
        return self._like(made if others else Set(self))

    def difference(self: Any, *others: Any) -> Any:
        if others and (isinstance(others[0], _SETS) or type(others[0]) is dict):
            made, others = Set([key for key in self if key not in others[0]]), others[1:]
        else:
            made = Set(self)
        made.difference_update(*others)
        return self._like(made)

    def symmetric_difference(self: Any, other: Any) -> Any:
        made = Set(other)
        made.symmetric_difference_update(self)
        return self._like(made)

    def __or__(self, other: Any) -> Any:
        return _Ordered.union(self, other) if isinstance(other, _SETS) else NotImplemented

    def __and__(self, other: Any) -> Any:
        return _Ordered.intersection(self, other) if isinstance(other, _SETS) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        return _Ordered.difference(self, other) if isinstance(other, _SETS) else NotImplemented

    def __xor__(self, other: Any) -> Any:
        return _Ordered.symmetric_difference(self, other) if isinstance(other, _SETS) else NotImplemented


def _in_place(name: str) -> Any:
    def operate(self: Any, other: Any) -> Any:
        if not isinstance(other, _SETS):
            return NotImplemented
        getattr(Set, name)(self, other)
        return self

    return operate


class Set(_Ordered, set[Any], metaclass=_StandsForBase):
    __slots__ = ("_history",)

    def __new__(cls, *arguments: Any, **keywords: Any) -> Any:
        made = set.__new__(cls)
        made._history = History([])
        return made

    def __init__(self, source: Iterable[Any] = ()) -> None:
        if self:
            Set.clear(self)
        if type(source) is not tuple or source:
            Set.update(self, source)

    def add(self, key: Any) -> None:
        if key not in self:
            set.add(self, key)
            self._history.pending.append(key)

    def update(self, *sources: Iterable[Any]) -> None:
        for source in sources:
            if source is not self:
                found, is_table = _listed(source)
                if is_table and found:
                    self._history.note(Table.make_room, len(found), len(self))
                found = [key for key in found if key not in self] if self else found
                set.update(self, found)
                self._history.pending += found

    def discard(self, key: Any) -> None:
        if key in self:
            Set.remove(self, key)

    def remove(self, key: Any) -> None:
        set.remove(self, key)
        self._history.note(Table.remove, frozenset(key) if isinstance(key, set) else key, len(self))

    def pop(self) -> Any:
        try:
            key = self._history.pop()
        except NoOrder:
            return set.pop(self)
        set.remove(self, key)
        return key

    def clear(self) -> None:
        set.clear(self)
        self._history = History([])

    def difference_update(self, *others: Iterable[Any]) -> None:
        for other in others:
            if other is self:
                Set.clear(self)
                continue
            for key in set.intersection(self, other):
                Set.remove(self, key)
            self._history.note(Table.tidy, None, len(self))

    def intersection_update(self, *others: Iterable[Any]) -> None:
        kept = _Ordered.intersection(self, *others)
        set.intersection_update(self, kept)
        self._history = kept._history

    def symmetric_difference_update(self, other: Iterable[Any]) -> None:
        if other is self:
            Set.clear(self)
            return
        for key in _listed(other if isinstance(other, _SETS) or type(other) is dict else Set(other))[0]:
            (Set.remove if key in self else Set.add)(self, key)

    __ior__ = _in_place("update")
    __iand__ = _in_place("intersection_update")
    __isub__ = _in_place("difference_update")
    __ixor__ = _in_place("symmetric_difference_update")


class FrozenSet(_Ordered, frozenset[Any], metaclass=_StandsForBase):
    __slots__ = ("_history",)

    def __new__(cls, source: Iterable[Any] = ()) -> Any:
        if cls is FrozenSet and type(source) is FrozenSet:
            return source
        found, is_table = _listed(source)
        made = frozenset.__new__(cls, found)
        made._history = History([Step(Table.make_room, len(found)), *found] if is_table else found)
        return made


# Only `__name__`: pickle finds a class by its `__qualname__`.
Set.__name__, FrozenSet.__name__ = "set", "frozenset"
