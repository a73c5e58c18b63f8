"""How pandas 0.x read and wrote text files."""

import io
import warnings
from collections.abc import Callable
from typing import Any

import pandas as pd

from tf1compat.period.libraries.adapting import by_name
from tf1compat.period.libraries.versions import had_before

# Today's list also has "None".
_MISSING = ["", *"#N/A #NA -1.#IND -1.#QNAN -NaN -nan 1.#IND 1.#QNAN N/A NA NULL NaN n/a nan null".split(), "#N/A N/A"]
_CSV_OPTIONS = "sep na_rep float_format columns header index index_label mode encoding".split()
_JSON_OPTIONS = "orient typ dtype convert_axes convert_dates keep_default_dates".split()


def read_csv(
    filepath_or_buffer: Any,
    sep: Any = ",",
    *,
    delim_whitespace: bool = False,
    error_bad_lines: bool = True,
    warn_bad_lines: bool = True,
    squeeze: bool = False,
    date_parser: Any = None,
    infer_datetime_format: bool = False,
    **keywords: Any,
) -> Any:
    """Unless `infer_datetime_format` made the first date the pattern for all, each was read by itself."""
    sep = r"\s+" if delim_whitespace else keywords.pop("delimiter", None) or sep
    sep = "\0" if sep == "\n" else sep  # Each line is one field.
    keywords |= {"header": None} if keywords.get("header") == -1 else {}
    if "na_values" not in keywords and keywords.get("keep_default_na", True):
        keywords.update(na_values=_MISSING, keep_default_na=False)
    keywords.setdefault("on_bad_lines", "error" if error_bad_lines else "warn" if warn_bad_lines else "skip")
    dates = keywords.pop("parse_dates", None) if date_parser else None
    if keywords.get("parse_dates") and not infer_datetime_format:
        keywords.setdefault("date_format", "mixed")
    table = pd.read_csv(filepath_or_buffer, sep=sep, **keywords)
    if dates:
        table = _with_dates(table, dates, date_parser, keywords.get("index_col"))
    return table.squeeze("columns") if squeeze else table


def _with_dates(table: Any, dates: Any, parse: Callable[[str], Any], index_column: Any) -> Any:
    def parsed(column: Any) -> Any:
        return pd.to_datetime(column.astype(str).map(parse))

    if dates is not True and not all(isinstance(one, str | int) for one in dates):
        raise TypeError("read_csv no longer joins columns into a date: read them, then use pandas.to_datetime")
    names = list(table.columns)
    if index_column is not None and index_column is not False:
        names.insert(index_column if isinstance(index_column, int) else 0, table.index.name)
    for name in [table.index.name] if dates is True else [names[one] if isinstance(one, int) else one for one in dates]:
        if name in table.columns:
            table[name] = parsed(table[name])
        else:
            table.index = parsed(table.index)
    return table


def read_table(filepath_or_buffer: Any, sep: Any = "\t", **keywords: Any) -> Any:
    return read_csv(filepath_or_buffer, sep, **keywords)


def python2_read_csv(filepath_or_buffer: Any, sep: Any = ",", **keywords: Any) -> Any:
    """With no encoding, it gave `str`."""
    as_bytes = {} if keywords.get("encoding") else {"encoding": "ascii", "encoding_errors": "surrogateescape"}
    return read_csv(filepath_or_buffer, sep, **{**keywords, **as_bytes})


def python2_read_table(filepath_or_buffer: Any, sep: Any = "\t", **keywords: Any) -> Any:
    return python2_read_csv(filepath_or_buffer, sep, **keywords)


def to_csv(self: Any, path_or_buf: Any = None, *arguments: Any, **keywords: Any) -> Any:
    """Before 1.0, a column was written without a header."""
    if self.ndim == 1 and had_before("pandas", 1):
        path_or_buf = keywords.pop("path", path_or_buf)
        keywords.setdefault("header", False)
    keywords = {key.replace("line_terminator", "lineterminator"): value for key, value in keywords.items()}
    return self.to_csv(path_or_buf, **by_name(_CSV_OPTIONS, arguments), **keywords)


def python2_to_csv(self: Any, *arguments: Any, **keywords: Any) -> Any:
    return to_csv(self, *arguments, **{"errors": "surrogateescape", **keywords})


@staticmethod  # type: ignore[misc]
def from_csv(
    path: Any, header: Any = 0, sep: str = ",", index_col: Any = 0, parse_dates: Any = True, **more: Any
) -> Any:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Could not infer format")
        return read_csv(path, sep, header=header, index_col=index_col, parse_dates=parse_dates, **more)


def read_json(path_or_buf: Any, *arguments: Any, **keywords: Any) -> Any:
    is_json = isinstance(path_or_buf, str) and path_or_buf.lstrip()[:1] in ("{", "[")
    source = io.StringIO(path_or_buf) if is_json else path_or_buf
    return pd.read_json(source, **by_name(_JSON_OPTIONS, arguments), **keywords)
