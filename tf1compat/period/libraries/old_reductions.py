"""NumPy's reductions and splits. They took ragged lists, reduced a pandas table by column, and split it into tables."""

import builtins
import functools
import sys
import types
from typing import Any

import numpy as np

from tf1compat.period.libraries import ragged
from tf1compat.period.libraries.versions import had_before

NAMES = "amax amin argmax argmin max mean min std sum var".split()


def _reduction(name: str) -> Any:
    stock = ragged.accepting_ragged(getattr(np, name))

    @functools.wraps(stock)
    def reduce(a: Any, *arguments: Any, **keywords: Any) -> Any:
        if type(a) is types.GeneratorType and name == "sum":
            return builtins.sum(a)
        if type(a) is not np.ndarray and (pandas := sys.modules.get("pandas")):
            if isinstance(a, pandas.DataFrame) and not name.startswith("arg"):
                if arguments:
                    arguments = (arguments[0] or 0, *arguments[1:])
                else:
                    keywords["axis"] = keywords.get("axis") or 0
            elif isinstance(a, pandas.Series) and name.startswith("arg") and had_before("pandas", 1):
                return getattr(a, name.replace("arg", "idx"))()
        return stock(a, *arguments, **keywords)

    reduce.__module__, reduce.__qualname__ = __name__, name
    return reduce


globals().update({name: _reduction(name) for name in NAMES})


def _splitting(name: str) -> Any:
    stock = ragged.accepting_ragged(getattr(np, name))

    @functools.wraps(stock)
    def split(ary: Any, indices_or_sections: Any, axis: int = 0) -> Any:
        if (pandas := sys.modules.get("pandas")) and isinstance(ary, pandas.DataFrame | pandas.Series):
            return [ary.take(part, axis) for part in stock(np.arange(ary.shape[axis]), indices_or_sections)]
        return stock(ary, indices_or_sections, axis)

    split.__module__, split.__qualname__ = __name__, name
    return split


split, array_split = _splitting("split"), _splitting("array_split")
