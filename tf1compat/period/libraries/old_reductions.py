"""NumPy's reductions, which took ragged lists, and which reduced a pandas table column by column."""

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
