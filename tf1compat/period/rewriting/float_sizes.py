"""NumPy before 1.12 cut the fraction off a float that was an index or a size, and took an array of one for it.

Until 1.13, `array == None` was False. Only code for the releases of that time is rewritten so. Whatever
today's NumPy takes keeps its meaning.
"""

import ast
import copy
import re
import sys
from collections.abc import Callable
from typing import Any

from tf1compat.backend import active
from tf1compat.period.rewriting import facts, runtime, runtime_call
from tf1compat.period.rewriting.arrays import is_array, only_element

__all__ = ["NO_FLOATS", "indexed_by_floats", "unless_array", "whole"]
NO_FLOATS = frozenset({int, bool, str, bytes, slice})
# The position of the argument that is a size or a shape. Of the random functions, only `size=` counts besides.
_SIZES = {
    **dict.fromkeys("zeros ones empty full ndarray eye identity".split(), 0),
    **dict.fromkeys("reshape resize tile random.choice".split(), 1),
    **dict.fromkeys("random.random random.random_sample random.standard_normal".split(), 0),
    **dict.fromkeys("random.normal random.uniform random.randint random.binomial".split(), 2),
}
_ALL_ARE_SIZES = re.compile(r"numpy\.random\.randn?")
_TAKE_INTEGERS = (".read", ".seek", "range", "xrange")


def applies() -> bool:
    return active.is_chosen() and active.before("1.2")


def whole(value: Any) -> Any:
    if type(value) in NO_FLOATS:
        return value
    if type(value) in (list, tuple):
        return type(value)(map(whole, value))
    value = only_element(value)
    is_float = isinstance(value, (float, getattr(sys.modules.get("numpy"), "floating", float)))
    return int(value) if is_float else value


def unless_array(value: Any) -> Any:
    """Stands for `value` in a test of `value == None`."""
    return True if is_array(value) and value.size != 1 else value


def indexed_by_floats(value: Any) -> Any:
    if type(value) in (list, tuple):
        return _Forgiving(value, only_element)
    return _Forgiving(value, _whole_index) if is_array(value) else value


class _Forgiving:
    """Tries once more with a mended index."""

    __slots__ = ("_items", "_mend")

    def __init__(self, items: Any, mend: Callable[[Any], Any]) -> None:
        self._items, self._mend = items, mend

    def __getitem__(self, index: Any) -> Any:
        try:
            return self._items[index]
        except (IndexError, TypeError):
            index = self._mend(index)
        return self._items[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        try:
            self._items[index] = value
            return
        except (IndexError, TypeError):
            index = self._mend(index)
        self._items[index] = value

    def __delitem__(self, index: Any) -> None:
        del self._items[self._mend(index)]


def _whole_index(index: Any) -> Any:
    if type(index) is tuple:
        return tuple(map(_whole_index, index))
    if type(index) is slice:
        return slice(*whole((index.start, index.stop, index.step)))
    return index if is_array(index) else whole(index)


def _doubtful_names(index: ast.AST | None) -> list[str] | None:
    """The index has no float unless one of these is one. None where that cannot be told so cheaply."""
    if index is None or facts.kind(index) in (facts.INT, facts.TEXT):
        return []
    if isinstance(index, ast.Constant):
        return None if isinstance(index.value, float) else []
    if isinstance(index, ast.Name):
        return [index.id]
    is_exact = isinstance(index, ast.BinOp) and not isinstance(index.op, ast.Div | ast.Pow)
    if not (is_exact or isinstance(index, ast.Tuple | ast.Slice | ast.UnaryOp)):
        return None
    parts = [_doubtful_names(part) for part in ast.iter_child_nodes(index) if isinstance(part, ast.expr)]
    return None if None in parts else [name for part in parts for name in part or ()]


def note_indices(tree: ast.Module) -> None:
    """Call it while the arithmetic is still as it was written."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Subscript) and facts.kind(node.value) in (None, facts.SEQUENCE):
            node.doubtful_names = _doubtful_names(node.slice)  # type: ignore[attr-defined]
        elif isinstance(node, ast.Call):
            node.sized_by = facts.origin(node.func) or "." + getattr(node.func, "attr", "")  # type: ignore[attr-defined]


class FloatSizes(ast.NodeTransformer):
    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        names = vars(node).pop("doubtful_names", [])
        if names == []:
            return node
        lenient: ast.expr = runtime_call("indexed_by_floats", node.value)
        if names and isinstance(node.value, ast.Name | ast.Attribute):
            classes = (ast.Attribute(ast.Name(name, ast.Load()), "__class__", ast.Load()) for name in names)
            tests: list[ast.expr] = [ast.Compare(one, [ast.In()], [runtime("NO_FLOATS")]) for one in classes]
            lenient = ast.IfExp(ast.BoolOp(ast.And(), tests) if tests[1:] else tests[0], copy.copy(node.value), lenient)
        node.value = lenient
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        called = vars(node).pop("sized_by", "")
        position = _SIZES.get(called.removeprefix("numpy.")) if called.startswith("numpy.") else None
        for index, argument in enumerate(node.args):
            if isinstance(argument, ast.Starred) or facts.kind(argument) == facts.INT:
                continue
            if index == position or called == ".reshape" or _ALL_ARE_SIZES.fullmatch(called):
                node.args[index] = runtime_call("whole", argument)
            elif called in _TAKE_INTEGERS:
                node.args[index] = runtime_call("only_element", argument)
        for keyword in node.keywords:
            if keyword.arg in ("shape", "size", "newshape") and called.startswith("numpy."):
                keyword.value = runtime_call("whole", keyword.value)
        return node

    def _visit_test(self, node: Any) -> ast.AST:
        self.generic_visit(node)
        tests = [node.test]
        for test in tests:
            match test:
                case ast.BoolOp(values=parts):
                    tests += parts
                case ast.UnaryOp(ast.Not(), operand):
                    tests.append(operand)
                case ast.Compare(left, [ast.Eq() | ast.NotEq()], [ast.Constant(None)]):
                    test.left = runtime_call("unless_array", left)
        return node

    visit_If = visit_While = visit_IfExp = visit_Assert = _visit_test
