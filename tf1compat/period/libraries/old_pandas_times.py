"""Dates and durations in pandas 0.x, which counted in nanoseconds and read each date by itself."""

from typing import Any

import pandas as pd

_FREQUENCIES = {"H": "h", "T": "min", "S": "s", "L": "ms", "M": "ME", "Q": "QE", "A": "YE", "Y": "YE"}


def _frequency(rule: Any) -> Any:
    unit = rule.lstrip("0123456789") if isinstance(rule, str) else None
    return rule.removesuffix(unit) + _FREQUENCIES[unit] if unit in _FREQUENCIES else rule


def resample(self: Any, rule: Any, how: Any = None, **keywords: Any) -> Any:
    grouped = self.resample(_frequency(rule), **keywords)
    return grouped if how is None else grouped.agg(how)


def asfreq(self: Any, freq: Any, *arguments: Any, **keywords: Any) -> Any:
    return self.asfreq(_frequency(freq), *arguments, **keywords)


def date_range(start: Any = None, end: Any = None, periods: Any = None, freq: Any = None, **keywords: Any) -> Any:
    return pd.date_range(start, end, periods, _frequency(freq), **{"unit": "ns", **keywords})


def _has_one_pattern(arg: Any, *more: Any, **named: Any) -> bool:
    try:
        pd.to_datetime(arg, "raise", *more, **named)
    except ValueError:
        return False
    return True


def to_datetime(arg: Any, errors: str = "raise", *more: Any, infer_datetime_format: bool = False, **named: Any) -> Any:
    """Each date was read by itself, unless `infer_datetime_format` found a pattern in the first that suited all."""
    if not (named.get("format") or named.get("unit") or isinstance(arg, pd.DataFrame | dict)):
        named["format"] = None if infer_datetime_format and _has_one_pattern(arg, *more, **named) else "mixed"
    try:
        times = pd.to_datetime(arg, "raise" if errors == "ignore" else errors, *more, **named)
    except ValueError:
        if errors != "ignore":
            raise
        return pd.Index(arg) if isinstance(arg, list) else arg
    holder = times.dt if isinstance(times, pd.Series) and times.dtype.kind == "M" else times
    return holder.as_unit("ns") if hasattr(holder, "as_unit") and errors == "raise" else times


def astype(self: Any, dtype: Any, *arguments: Any, **keywords: Any) -> Any:
    """A duration in a coarse unit became a count of that unit. Categories could be listed."""
    if isinstance(dtype, str) and dtype.startswith("timedelta64[") and dtype[12:-1] in ("D", "h", "m", "s", "ms"):
        if self.dtype.kind == "m":
            return (self // pd.Timedelta(1, dtype[12:-1])).astype(float)
    if "categories" in keywords or "ordered" in keywords:
        dtype = pd.CategoricalDtype(keywords.pop("categories", None), keywords.pop("ordered", False))
    return self.astype(dtype, *arguments, **keywords)


@property  # type: ignore[misc]
def week(self: Any) -> Any:
    weeks = self.isocalendar().week
    weeks = weeks.astype(float if weeks.hasnans else "int64")
    return pd.Index(weeks.to_numpy()) if isinstance(self, pd.Index) else weeks


weekday_name = property(lambda self: self.day_name())
delta = property(pd.Timedelta)
