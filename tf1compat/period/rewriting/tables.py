"""pandas before version 3: a table's column was a view of it, and an integer could pick by position."""

import ast
import collections
import contextlib
import numbers
import sys
from typing import Any

from tf1compat.period.libraries.versions import had_before
from tf1compat.period.rewriting import facts, runtime_call
from tf1compat.period.rewriting.members import member

__all__ = ["as_array", "by_position", "inferred", "sorting_columns", "widening", "writing_through"]
_acts_for_caller_ = True
_INDEXERS = ("loc", "iloc", "at", "iat", "ix")


def applies_to(source: bytes) -> bool:
    return b"pandas" in source


def _is_a(value: Any, name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get("pandas"), name, ()))


def by_position(value: Any) -> Any:
    """Stands for `row` in `row[0]`."""
    is_named = type(value).__name__ == "Series" and _is_a(value, "Series")
    return value.iloc if is_named and value.index.inferred_type in ("string", "datetime64") else value


def as_array(value: Any) -> Any:
    """Stands for `column` in `column[:, None]`."""
    return value.to_numpy() if _is_a(value, "Series") or _is_a(value, "Index") else value


def inferred(value: Any) -> Any:
    """Stands for the result of `replace`, in which a column of text could become one of numbers."""
    return value.infer_objects() if _is_a(value, "Series") or _is_a(value, "DataFrame") else value


def widening(value: Any, indexer: str) -> Any:
    """Stands for `table.loc` in `table.loc[0, "a"] = 0.5`."""
    return _Widening(value, indexer) if _is_a(value, "Series") or _is_a(value, "DataFrame") else member(value, indexer)


class _Widening:
    """A column changed its type to hold what was stored."""

    def __init__(self, table: Any, indexer: str) -> None:
        self._table, self._indexer = table, indexer

    def __getitem__(self, key: Any) -> Any:
        return member(self._table, self._indexer)[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        try:
            member(self._table, self._indexer)[key] = value
        except TypeError:
            widened = self._table.astype(object)
            member(widened, self._indexer)[key] = value
            widened = widened.infer_objects()
            for label, column in self._table.items() if widened.ndim == 2 else ():
                if widened[label].astype(object).equals(column.astype(object)):
                    widened[label] = column
            self._table._update_inplace(widened)
        rows, label = key if type(key) is tuple and len(key) == 2 else (0, None)
        if self._table.ndim == 2 and isinstance(label, str) and not isinstance(rows, str | numbers.Number):
            self._table[label] = self._table[label].infer_objects()


def sorting_columns(constructor: Any, is_python2: bool) -> Any:
    """Stands for `DataFrame`, which sorted the keys of dicts."""

    def has_no_order(value: Any) -> bool:
        return isinstance(value, dict) and not isinstance(value, collections.OrderedDict)

    def construct(data: Any = None, index: Any = None, columns: Any = None, *more: Any, **keywords: Any) -> Any:
        table = constructor(data, index, columns, *more, **keywords)
        if isinstance(data, list):
            was_sorted = had_before("pandas", 0, 25) and any(map(has_no_order, data[:1]))
        else:
            was_sorted = (is_python2 or had_before("pandas", 0, 23)) and has_no_order(data)
        if columns is None and was_sorted:
            with contextlib.suppress(TypeError):  # Labels of several types stayed as they were.
                return table.sort_index(axis=1)
        return table

    return construct


def writing_through(value: Any) -> Any:
    """Stands for `table` in `table["a"][0] = 1` and `table.a.fillna(0, inplace=True)`."""
    return _Table(value) if _is_a(value, "DataFrame") else value


class _Table:
    def __init__(self, table: Any) -> None:
        self.__table = table

    def __getitem__(self, key: Any) -> Any:
        return _Column(self.__table, key) if isinstance(key, str | int) else self.__table[key]

    def __getattr__(self, name: str) -> Any:
        is_column = name in self.__table.columns and not hasattr(type(self.__table), name)
        return _Column(self.__table, name) if is_column else member(self.__table, name)

    def replace(self, *arguments: Any, **keywords: Any) -> None:
        self.__table.replace(*arguments, **keywords)
        self.__table._update_inplace(self.__table.infer_objects())


class _Column:
    """Changes a copy, and puts that into the table."""

    def __init__(self, table: Any, label: Any, indexer: str = "") -> None:
        self._table, self._label, self._indexer = table, label, indexer

    def _indexed(self, column: Any, key: Any) -> Any:
        if self._indexer:
            return member(column, self._indexer)
        return by_position(column) if isinstance(key, int) else column

    def __getitem__(self, key: Any) -> Any:
        return self._indexed(self._table[self._label], key)[key]

    def _change(self, change: Any) -> None:
        column = self._table[self._label].copy()
        try:
            change(column)
        except TypeError:  # The column's type widened to hold the value.
            column = column.astype(object)
            change(column)
        self._table[self._label] = column.infer_objects()

    def __setitem__(self, key: Any, value: Any) -> None:
        self._change(lambda column: self._indexed(column, key).__setitem__(key, value))

    def __getattr__(self, name: str) -> Any:
        if name in _INDEXERS:
            return _Column(self._table, self._label, name)
        return lambda *given, **named: self._change(lambda column: member(column, name)(*given, **named))


class Tables(ast.NodeTransformer):
    def __init__(self, is_python2: bool) -> None:
        self._is_python2 = is_python2

    def _write_through(self, column: ast.expr) -> None:
        if isinstance(column, ast.Subscript | ast.Attribute) and not facts.kind(column.value):
            if not facts.is_module(column.value) and getattr(column.value, "id", "") != "self":
                column.value = runtime_call("writing_through", column.value)
                column.is_left_alone = True  # type: ignore[union-attr]

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if isinstance(node.ctx, ast.Store):
            is_indexer = isinstance(node.value, ast.Attribute) and node.value.attr in _INDEXERS
            owner: Any = node.value.value if is_indexer else node.value  # type: ignore[attr-defined]
            self._write_through(owner)
            if is_indexer:
                node.value = runtime_call("widening", owner, ast.Constant(node.value.attr))  # type: ignore[attr-defined]
        elif isinstance(node.slice, ast.Tuple) and getattr(getattr(node.value, "func", None), "attr", "") == "groupby":
            node.slice = ast.List(node.slice.elts, ast.Load())
        elif any(map(_is_new_axis, getattr(node.slice, "elts", ()))) and not facts.kind(node.value):
            node.value = runtime_call("as_array", node.value)
        elif facts.kind(node.slice) == facts.INT and not (facts.kind(node.value) or hasattr(node, "is_left_alone")):
            node.value = runtime_call("by_position", node.value)
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if facts.origin(node.func) == "pandas.DataFrame":
            self.generic_visit(node)
            node.func = runtime_call("sorting_columns", node.func, ast.Constant(self._is_python2))
            return node
        if any(one.arg == "inplace" and getattr(one.value, "value", None) is True for one in node.keywords):
            if isinstance(node.func, ast.Attribute) and node.func.attr in ("fillna", "replace", "clip", "interpolate"):
                self._write_through(node.func.value)
                if node.func.attr == "replace" and isinstance(node.func.value, ast.Name):
                    node.func.value = runtime_call("writing_through", node.func.value)
        elif getattr(node.func, "attr", "") == "replace" and facts.kind(node.func.value) is None:  # type: ignore[attr-defined]
            if not all(facts.kind(argument) == facts.TEXT for argument in node.args or [node]):
                return facts.like(runtime_call("inferred", self.generic_visit(node)), node)  # type: ignore[arg-type]
        return self.generic_visit(node)


def _is_new_axis(index: ast.expr) -> bool:
    return getattr(index, "value", 0) is None or facts.origin(index) == "numpy.newaxis"
