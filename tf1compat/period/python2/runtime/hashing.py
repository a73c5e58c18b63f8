"""Python 2's hashes, and the hash table that gave dicts and sets their order, on a 64-bit machine."""

import builtins
import functools
import math
import os
import threading
from collections.abc import Callable
from typing import Any, NamedTuple

_WORD = 2**64 - 1
_SMALLEST_TABLE = 8
_LARGE = 50_000  # From here on a table doubled, and before it grew fourfold.
_EMPTY, _VACATED = object(), object()
lock = threading.RLock()
os.register_at_fork(after_in_child=lock._at_fork_reinit)  # type: ignore[attr-defined]


class NoOrder(Exception):
    """A key was hashed by its address, so the order changed from run to run."""


def _signed(word: int) -> int:
    word &= _WORD
    return -2 if word == _WORD else word - 2**64 if word >> 63 else word


@functools.lru_cache(1 << 16)
def _of_text(text: str) -> int:
    codes = str.encode(text) if text.isascii() else [_byte_or_character(ord(one)) for one in str.__iter__(text)]
    value = codes[0] << 7 if codes else 0
    for code in codes:
        value = (value * 1000003 ^ code) & _WORD
    return _signed(value ^ len(codes))


def _byte_or_character(code: int) -> int:
    return code - 0xDC00 if 0xDC80 <= code <= 0xDCFF else code


def _of_integer(number: int) -> int:
    if -1 < number < 2**63:
        return number
    folded = (abs(number) - 1) % _WORD + 1
    return _signed(-folded if number < 0 else folded)


def _of_float(number: float) -> int:
    if not math.isfinite(number):
        return 0 if number != number else 314159 if number > 0 else -271828
    if number.is_integer():
        return _of_integer(int(number))
    fraction, exponent = math.frexp(number)
    high = int(fraction * 2**31)
    return _signed(high + int((fraction * 2**31 - high) * 2**31) + (exponent << 15))


def _of_tuple(items: tuple[Any, ...]) -> int:
    value, factor = 0x345678, 1000003
    for left, item in zip(range(len(items) - 1, -1, -1), items):
        value = (value ^ stable_hash(item)) * factor & _WORD
        factor += 82520 + 2 * left
    return _signed(value + 97531)


def _of_frozenset(items: frozenset[Any]) -> int:
    value = 1927868237 * (len(items) + 1)
    for item in map(stable_hash, frozenset.__iter__(items)):
        value ^= (item ^ item << 16 ^ 89869747) * 3644798167
    return _signed(value * 69069 + 907133923)


_BY_METHOD: dict[Any, Callable[[Any], int]] = {
    str.__hash__: _of_text,
    bytes.__hash__: lambda data: _of_text(data.decode("latin-1")),
    int.__hash__: lambda number: _of_integer(int(number)),
    float.__hash__: _of_float,
    tuple.__hash__: _of_tuple,
    frozenset.__hash__: _of_frozenset,
}


def stable_hash(key: Any) -> int:
    method = type(key).__hash__
    if method in _BY_METHOD:
        return _BY_METHOD[method](key)
    if type(key).__module__ == "numpy" and hasattr(key, "item"):
        return stable_hash(key.item())
    if "_py2_futures_" in getattr(method, "__globals__", ()):
        return builtins.hash(key)
    raise NoOrder


def hash(value: Any) -> int:
    try:
        return stable_hash(value)
    except NoOrder:
        return builtins.hash(value)


class Table:
    """Open addressing. A key's place depends on what was there when it came, and on each growth since."""

    def __init__(self) -> None:
        self.slots: list[Any] = [_EMPTY] * _SMALLEST_TABLE
        self.hashes = [0] * _SMALLEST_TABLE
        self.used = self.filled = 0

    def keys(self) -> list[Any]:
        return [key for key in self.slots if key is not _EMPTY and key is not _VACATED]

    def add(self, key: Any, may_grow: bool = True) -> None:
        """The key is not there yet."""
        code, slots = stable_hash(key) & _WORD, self.slots
        mask = len(slots) - 1
        index, perturbation = code & mask, code
        while slots[index] is not _EMPTY and slots[index] is not _VACATED:
            index = (5 * index + perturbation + 1) & mask
            perturbation >>= 5
        self.filled += slots[index] is _EMPTY
        self.used += 1
        slots[index], self.hashes[index] = key, code
        if self.filled * 3 >= len(slots) * 2 and may_grow:
            self._grow()

    def remove(self, key: Any) -> None:
        code, slots = stable_hash(key) & _WORD, self.slots
        mask = len(slots) - 1
        index, perturbation = code & mask, code
        while self.hashes[index] != code or not (slots[index] is key or slots[index] == key):
            if slots[index] is _EMPTY:
                raise NoOrder
            index = (5 * index + perturbation + 1) & mask
            perturbation >>= 5
        slots[index] = _VACATED
        self.used -= 1

    def pop(self) -> Any:
        """The search went on from where the last one ended, which the first slot's hash remembered."""
        slots, index = self.slots, 0
        if slots[0] is _EMPTY or slots[0] is _VACATED:
            index = self.hashes[0] if 0 < self.hashes[0] < len(slots) else 1
            while slots[index] is _EMPTY or slots[index] is _VACATED:
                index = index + 1 if index + 1 < len(slots) else 1
        key, slots[index] = slots[index], _VACATED
        self.used -= 1
        self.hashes[0] = index + 1
        return key

    def make_room(self, count: int) -> None:
        """Before it took in another table."""
        if (self.filled + count) * 3 >= len(self.slots) * 2:
            self.resize((self.used + count) * 2)

    def fill(self, keys: list[Any]) -> None:
        """As `fromkeys` did from another table."""
        self.resize(len(keys) // 2 * 3)
        for key in keys:
            self.add(key, may_grow=False)

    def tidy(self, unused: None) -> None:
        """After a set lost many keys at once."""
        if (self.filled - self.used) * 5 >= len(self.slots) - 1:
            self._grow()

    def _grow(self) -> None:
        self.resize(self.used * (2 if self.used > _LARGE else 4))

    def resize(self, exceeded: int) -> None:
        size = max(_SMALLEST_TABLE, 1 << exceeded.bit_length())
        if size == len(self.slots) == _SMALLEST_TABLE and self.filled == self.used:
            return
        slots, hashes, mask = [_EMPTY] * size, [0] * size, size - 1
        for key, code in zip(self.slots, self.hashes):
            if key is not _EMPTY and key is not _VACATED:
                index, perturbation = code & mask, code
                while slots[index] is not _EMPTY:
                    index = (5 * index + perturbation + 1) & mask
                    perturbation >>= 5
                slots[index], hashes[index] = key, code
        self.slots, self.hashes, self.filled = slots, hashes, self.used


class Step(NamedTuple):
    method: Callable[[Table, Any], None]
    argument: Any


class History:
    """What has happened to a dict or set: each new key, and other steps. They are played only when order matters."""

    __slots__ = ("pending", "_table", "_keys", "has_order")

    def __init__(self, pending: list[Any]) -> None:
        self.pending = pending
        self._table: Table | None = None
        self._keys: list[Any] | None = None
        self.has_order = True

    def note(self, method: Callable[[Table, Any], None], argument: Any, size: int) -> None:
        self.pending.append(Step(method, argument))
        if len(self.pending) > 4 * size + 1000:
            self._play()

    def _play(self) -> Table | None:
        with lock:
            table = self._table = self._table or Table()
            if self.pending:
                events, self._keys = self.pending[:], None
                try:
                    for event in events if self.has_order else ():
                        if type(event) is Step:
                            event.method(table, event.argument)
                        else:
                            table.add(event)
                except NoOrder:
                    self.has_order = False
                del self.pending[: len(events)]
            return table if self.has_order else None

    def keys(self) -> list[Any] | None:
        """None if there was no fixed order. The list is shared, and never changes."""
        with lock:
            table = self._play()
            if table is not None and self._keys is None:
                self._keys = table.keys()
            return self._keys

    def pop(self) -> Any:
        """The key that `pop` of a set or `popitem` took."""
        with lock:
            table, self._keys = self._play(), None
            if table is None or not table.used:
                raise NoOrder
            return table.pop()
