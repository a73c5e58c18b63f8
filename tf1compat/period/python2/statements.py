"""Gives imports, classes, handlers and `global` their Python 2 rules."""

import ast
import copy
from typing import Any

from tf1compat.period.python2.runtime import classes
from tf1compat.period.python2.trees import (
    assign,
    bound_names,
    call,
    declared_global,
    is_runtime_call,
    load,
    own_nodes,
    prepend,
    runtime,
)

_CAUGHT = "_py2_caught_"


class Statements(ast.NodeTransformer):
    def __init__(self, tree: ast.Module, absolute_import: bool) -> None:
        self._absolute_import = absolute_import
        self._has_default_metaclass = "__metaclass__" in bound_names(own_nodes(tree))
        self._depth = 0

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        """`global` could follow a use of the name."""
        declared = declared_global(own_nodes(node))
        self._visit_inside(node)
        if declared:
            prepend(node, ast.Global(sorted(declared)))
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        declared, members = declared_global(own_nodes(node)), bound_names(own_nodes(node))
        self._visit_inside(node)
        if declared:
            prepend(node, ast.Global(sorted(declared)))  # type: ignore[arg-type]
        if not node.keywords and (members & classes.SPECIAL_NAMES or self._has_default_metaclass):
            node.keywords.append(ast.keyword("metaclass", runtime("make_class")))
        return node

    def _visit_inside(self, node: ast.AST) -> None:
        self._depth += 1
        self.generic_visit(node)
        self._depth -= 1

    def visit_Global(self, node: ast.Global) -> ast.AST:
        return ast.copy_location(ast.Pass(), node)

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        """The exception's name outlived the handler."""
        self.generic_visit(node)
        if node.name:
            for part in ast.walk(node):
                _read_items(part, node.name)
            node.body.insert(0, assign(node.name, load(_CAUGHT)))
            node.name = _CAUGHT
        return node

    def visit_Import(self, node: ast.Import) -> ast.AST | list[ast.AST]:
        if self._absolute_import:
            return node
        choices: list[ast.AST] = []
        for alias in node.names:
            module = call("import_sibling", alias.name, ast.Constant(alias.asname is None))
            relative = assign(alias.asname or alias.name.partition(".")[0], module)
            choice = ast.If(call("has_sibling", alias.name), [relative], [ast.Import([alias])])
            choices.append(ast.copy_location(choice, node))
        return choices

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        if node.names[0].name == "*" and self._depth:
            return ast.copy_location(ast.Expr(call("import_star", ast.unparse(node))), node)
        if self._absolute_import or node.level or node.module in (None, "__future__"):
            return node
        relative = copy.copy(node)
        relative.level = 1
        return ast.copy_location(ast.If(call("has_sibling", str(node.module)), [relative], [node]), node)


def _read_items(node: ast.AST, caught: str) -> None:
    is_unpacking = isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Tuple | ast.List)
    if (is_unpacking or isinstance(node, ast.Subscript)) and getattr(node.value, "id", "") == caught:  # type: ignore[attr-defined]
        node.value = call("exception_items", node.value)  # type: ignore[attr-defined]


class Prints(ast.NodeTransformer):
    """The statement wrote each value before it worked out the next, which shows if that prints or changes a value."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST | list[ast.stmt]:
        printing: Any = node.value
        if not (is_runtime_call(printing, "print_statement") or is_runtime_call(printing, "print_to")):
            return node
        start = int(is_runtime_call(printing, "print_to"))
        file, values = printing.args[:start], printing.args[start:]
        if _has_call(file) or not _has_call(values[1:]):
            return node
        open_line = [ast.keyword("ends_line", ast.Constant(False))]
        calls = [ast.Call(printing.func, [*file, value], open_line) for value in values]
        calls[-1].keywords = printing.keywords
        return [ast.copy_location(ast.Expr(ast.copy_location(copy.deepcopy(one), node)), node) for one in calls]


def _has_call(nodes: list[ast.expr]) -> bool:
    return any(isinstance(part, ast.Call) for node in nodes for part in ast.walk(node))
