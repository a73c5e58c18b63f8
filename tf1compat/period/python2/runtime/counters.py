"""`collections.Counter`, whose ties fall in the order of its dict."""

import collections
import copy
import heapq
import itertools
import operator
from collections.abc import Callable, Iterator
from typing import Any

from tf1compat.period.python2.runtime import dicts

_py2_futures_ = ""  # Python 2 code calls these directly.


class _AnyCounter(type):
    def __instancecheck__(cls, value: Any) -> bool:
        return isinstance(value, collections.Counter) if cls is Counter else super().__instancecheck__(value)


def _combining(combine: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def operate(self: Any, other: Any) -> Any:
        if not isinstance(other, collections.Counter):
            return NotImplemented
        keys = [*dicts.keys(self), *(key for key in dicts.keys(other) if key not in self)]
        made = Counter()
        dict.update(made, ((key, count) for key in keys if (count := combine(self[key], other[key])) > 0))
        return made

    return operate


class Counter(collections.Counter[Any], metaclass=_AnyCounter):
    def update(self, source: Any = None, /, **keywords: Any) -> None:  # type: ignore[override]
        if dicts.is_unordered(type(source)) and not self:
            dicts.update(self, source)
        else:
            super().update(dicts.in_order(source))
        if keywords:
            self.update(keywords)

    def subtract(self, source: Any = None, /, **keywords: Any) -> None:  # type: ignore[override]
        super().subtract(dicts.in_order(source), **keywords)

    def most_common(self, n: int | None = None) -> list[tuple[Any, int]]:
        if n is None:
            return sorted(dicts.iteritems(self), key=operator.itemgetter(1), reverse=True)
        return heapq.nlargest(n, dicts.iteritems(self), key=operator.itemgetter(1))

    def elements(self) -> Iterator[Any]:
        return itertools.chain.from_iterable(itertools.starmap(itertools.repeat, dicts.iteritems(self)))

    def __reduce__(self) -> Any:
        return type(self), (dicts.make_dict(self),)

    def __deepcopy__(self, memo: Any) -> Any:
        return type(self)(copy.deepcopy(dicts.in_order(dicts.make_dict(self)), memo))

    # It compared as any dict did.
    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = (
        getattr(dict, f"__{name}__") for name in "eq ne lt le gt ge".split()
    )
    # There were no forms that worked in place.
    __add__ = __iadd__ = _combining(operator.add)
    __sub__ = __isub__ = _combining(operator.sub)
    __or__ = __ior__ = _combining(max)
    __and__ = __iand__ = _combining(min)
