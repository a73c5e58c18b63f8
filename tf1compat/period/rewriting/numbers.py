"""Rewrites the operations whose meaning for NumPy's arrays and scalars has changed."""

import ast
import copy
import re
from typing import Any

from tf1compat.period.python2.trees import own_nodes
from tf1compat.period.rewriting import RUNTIME, facts, runtime, runtime_call
from tf1compat.period.rewriting.arrays import concrete

_MAY_HAVE_ARRAYS = re.compile(rb"\b(?:numpy|scipy|cv2|pylab|h5py|pandas|skimage|imageio|tensorflow|np\.\w)|import \*")
_OPERATORS = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.LShift: "lshift",
    ast.BitAnd: "and_",
    ast.BitOr: "or_",
}
_NOT_FOR_NUMPY = (facts.TEXT, facts.SEQUENCE, facts.DICT, facts.TENSOR)
_ABSTRACT = re.compile(r"numpy\.(?:(?:un)?signedinteger|integer|floating|inexact|number|complexfloating)")
_MAKING_SLICES = ("slice", "numpy.s_")
_STORED = "_old_stored_"


def applies_to(source: bytes) -> bool:
    """Numba compiles a function's bytecode, and knows nothing of ours."""
    return _MAY_HAVE_ARRAYS.search(source) is not None and b"numba" not in source


def _operation(name: str, left: ast.expr, right: ast.expr) -> ast.Call:
    """No frame of ours is open while it runs, so a warning names the user's line."""
    function = ast.Attribute(runtime("operator"), name, ast.Load())
    return ast.Call(function, [ast.Starred(runtime_call("promoted", left, right), ast.Load())], [])


def _are_plain(names: list[str]) -> ast.expr:
    tests: list[ast.expr] = [
        ast.Compare(ast.Attribute(ast.Name(name, ast.Load()), "__class__", ast.Load()), [ast.In()], [runtime("PLAIN")])
        for name in dict.fromkeys(names)
    ]
    return tests[0] if len(tests) == 1 else ast.BoolOp(ast.And(), tests)


def _may_differ(left: ast.expr, operator: ast.operator, right: ast.expr) -> bool:
    kinds = facts.kind(left), facts.kind(right)
    return type(operator) in _OPERATORS and None in kinds and not any(kind in _NOT_FOR_NUMPY for kind in kinds)


def _unknown_names(node: ast.AST) -> list[str] | None:
    """Of arithmetic on names and constants alone, which may be evaluated in either of two forms."""
    if isinstance(node, ast.Name):
        return [] if facts.kind(node) else [node.id]
    if isinstance(node, ast.Constant):
        return []
    if not isinstance(node, ast.BinOp | ast.UnaryOp):
        return None
    parts = [_unknown_names(part) for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    return None if None in parts else [name for part in parts for name in part or ()]


class Numbers(ast.NodeTransformer):
    def __init__(self) -> None:
        self._is_in_slow_form = self._is_in_class = self._makes_slices = False

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        names = None if self._is_in_slow_form else _unknown_names(node)
        if names:
            self._is_in_slow_form = True
            slow = self.visit(copy.deepcopy(node))
            self._is_in_slow_form = False
            return slow if isinstance(slow, ast.BinOp) else facts.like(ast.IfExp(_are_plain(names), node, slow), node)
        self.generic_visit(node)
        if isinstance(node.op, ast.Mod) and isinstance(getattr(node.left, "value", None), str):
            has_number = re.search(r"%[^a-zA-Z%]*[deEfgGi]|%\(", node.left.value)  # type: ignore[attr-defined]
            return facts.like(runtime_call("formatted", node.left, node.right), node) if has_number else node
        if _may_differ(node.left, node.op, node.right):
            return facts.like(_operation(_OPERATORS[type(node.op)], node.left, node.right), node)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        if hasattr(node, "is_left_alone"):
            return self.generic_visit(node)
        names = _unknown_names(node.value)
        quick = copy.deepcopy(node) if names is not None else None
        self.generic_visit(node)
        if isinstance(node.target, ast.Subscript) or not _may_differ(node.target, node.op, node.value):
            return self._storing(node) if isinstance(node.target, ast.Subscript) else node
        if isinstance(node.target, ast.Attribute) and not isinstance(node.target.value, ast.Name):
            return node
        current = copy.copy(node.target)
        current.ctx = ast.Load()
        operation = _operation("i" + _OPERATORS[type(node.op)].rstrip("_"), current, node.value)
        slow = ast.copy_location(ast.Assign([node.target], operation), node)
        if quick is None or names is None or not isinstance(node.target, ast.Name):
            return slow
        return ast.copy_location(ast.If(_are_plain([node.target.id, *names]), [quick], [slow]), node)

    def visit_Assign(self, node: ast.Assign) -> Any:
        self.generic_visit(node)
        return self._storing(node) if len(node.targets) == 1 and isinstance(node.targets[0], ast.Subscript) else node

    def _storing(self, node: Any) -> Any:
        """An element took an array of one, or an integer out of range. A `try` costs nothing until it fails."""
        target: Any = node.targets[0] if isinstance(node, ast.Assign) else node.target
        calls = [part.func for part in ast.walk(target) if isinstance(part, ast.Call)]
        is_repeatable = all(facts.origin(one) in ("len", "int") or RUNTIME in ast.dump(one) for one in calls)
        is_text_key = facts.kind(target.slice) == facts.TEXT
        if self._is_in_class or facts.kind(target.value) or is_text_key or not is_repeatable:
            return node
        before: list[ast.stmt] = []
        after: list[ast.stmt] = []
        if not isinstance(node.value, ast.Name | ast.Constant):
            before = [ast.Assign([ast.Name(_STORED, ast.Store())], node.value)]
            after = [ast.Delete([ast.Name(_STORED, ast.Del())])]
            node.value = ast.Name(_STORED, ast.Load())
        value = node.value
        if isinstance(node, ast.AugAssign):
            if type(node.op) not in _OPERATORS:
                return [*before, node, *after]
            value = _operation(_OPERATORS[type(node.op)], ast.Subscript(target.value, target.slice, ast.Load()), value)
        refusal = ast.If(ast.UnaryOp(ast.Not(), runtime_call("is_array", target.value)), [ast.Raise()], [])
        again = ast.Assign([ast.Subscript(runtime_call("Storing", target.value), target.slice, ast.Store())], value)
        errors = ast.Tuple([ast.Name(name, ast.Load()) for name in ("ValueError", "OverflowError")], ast.Load())
        attempt = ast.Try([node], [ast.ExceptHandler(errors, None, [refusal, again])], [], after)
        return [ast.copy_location(statement, node) for statement in (*before, attempt)]

    def _visit_scope(self, node: Any) -> ast.AST:
        around = self._is_in_class, self._makes_slices
        self._is_in_class = isinstance(node, ast.ClassDef)
        self._makes_slices = any(facts.origin(part) in _MAKING_SLICES for part in own_nodes(node))
        self.generic_visit(node)
        self._is_in_class, self._makes_slices = around
        return node

    visit_ClassDef = visit_FunctionDef = visit_Module = _visit_scope

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        index = facts.kind(node.slice)
        may_be_list = index == facts.SEQUENCE or (self._makes_slices and index is None)
        if may_be_list and not (isinstance(node.slice, ast.Tuple | ast.Slice) or facts.kind(node.value)):
            node.value = runtime_call("indexed_by_list", node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        called = getattr(node, "called", None) or facts.origin(node.func)
        method = getattr(node, "method", None) or getattr(node.func, "attr", "")
        takes_dtype = called.startswith("numpy.") and not re.search(r"\.(is|can_cast)", called)
        is_abstract = [takes_dtype and _ABSTRACT.fullmatch(facts.origin(one)) for one in node.args]
        self.generic_visit(node)
        for index, argument in enumerate(node.args):
            if not isinstance(argument, ast.Starred) and not facts.kind(argument):
                if called in ("int", "float") or called.startswith("math."):
                    node.args[index] = runtime_call("only_element", argument)
                elif is_abstract[index] or (method == "astype" and not index):
                    node.args[index] = runtime_call("concrete", argument)
            elif method == "astype" and not index and isinstance(argument, ast.Constant):
                argument.value = concrete(argument.value)
        for keyword in node.keywords:
            if keyword.arg == "dtype" and not facts.origin(keyword.value).startswith("tensorflow."):
                keyword.value = runtime_call("concrete", keyword.value)
            elif keyword.arg == "simple_value":  # Of a summary.
                keyword.value = runtime_call("only_element", keyword.value)
        if called == "sum":
            node.func = runtime_call("summing", node.func)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        operator, other = node.ops[0], node.comparators[-1]
        if len(node.ops) == 1 and isinstance(operator, ast.Eq | ast.NotEq) and isinstance(other, ast.List):
            if not other.elts and not facts.kind(node.left):
                is_equality = ast.Constant(isinstance(operator, ast.Eq))
                compared = facts.like(runtime_call("differs_from_empty", node.left, is_equality), node)
                compared.may_be_empty = True
                return compared
        return node

    def _visit_test(self, node: Any) -> ast.AST:
        self.generic_visit(node)
        node.test = _tested(node.test)
        return node

    visit_If = visit_While = visit_IfExp = visit_Assert = _visit_test


def _tested(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.BoolOp):
        node.values = list(map(_tested, node.values))
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        node.operand = _tested(node.operand)
    elif isinstance(node, ast.Name) and not facts.kind(node) and node.id != "__debug__":
        return facts.like(ast.IfExp(_are_plain([node.id]), node, runtime_call("truth", node)), node)
    elif isinstance(node, ast.Attribute | ast.Subscript) or hasattr(node, "may_be_empty"):
        return facts.like(runtime_call("truth", node), node)
    return node
