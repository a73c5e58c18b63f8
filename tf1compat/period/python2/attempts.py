"""Lets the test of an `if` or `while` order its operands as today, and as Python 2 did only if that fails."""

import ast
import copy
from typing import Any

from tf1compat.period.python2.trees import SCOPES, assign, load, own_nodes
from tf1compat.period.rewriting.facts import NUMBERS, kind, origin

_OUTCOME = "_py2_test_"
_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_HARMLESS_CALLS = ("abs", "float", "int", "len")
_SEEING_LOCALS = ("dir", "eval", "globals", "locals", "vars")


def _unsettled_orderings(test: ast.expr) -> list[ast.Compare]:
    """None unless the test can be evaluated twice."""
    found = []
    for node in ast.walk(test):
        if isinstance(node, (*SCOPES, ast.ListComp, ast.Yield)):
            return []
        if isinstance(node, ast.Call) and origin(node.func) not in _HARMLESS_CALLS:
            return []
        if isinstance(node, ast.Compare) and any(isinstance(operator, _ORDERINGS) for operator in node.ops):
            found += [] if all(kind(one) in NUMBERS for one in (node.left, *node.comparators)) else [node]
    return found


class Attempts(ast.NodeTransformer):
    """A `try` costs nothing until it fails, where a call for each comparison would double a loop's time."""

    def __init__(self) -> None:
        self._may_add_name = False

    def _visit_scope(self, node: Any) -> ast.AST:
        before = self._may_add_name
        sees_names = any(origin(part) in _SEEING_LOCALS for part in own_nodes(node))
        self._may_add_name = not (sees_names or isinstance(node, ast.ClassDef))
        self.generic_visit(node)
        self._may_add_name = before
        return node

    visit_Module = visit_FunctionDef = visit_ClassDef = _visit_scope

    def _attempt(self, node: ast.If | ast.While) -> ast.stmt | None:
        orderings = _unsettled_orderings(node.test) if self._may_add_name else []
        if not orderings:
            return None
        outcome = assign(_OUTCOME, ast.IfExp(node.test, ast.Constant(True), ast.Constant(False)))
        handler = ast.ExceptHandler(load("TypeError"), None, [copy.deepcopy(outcome)])
        for ordering in orderings:
            ordering.is_left_alone = True  # type: ignore[attr-defined]
        return ast.copy_location(ast.Try([outcome], [handler], [], []), node.test)

    def visit_If(self, node: ast.If) -> Any:
        self.generic_visit(node)
        if attempt := self._attempt(node):
            node.test = _outcome()
            return [attempt, node]
        return node

    def visit_While(self, node: ast.While) -> Any:
        self.generic_visit(node)
        if not node.orelse and (attempt := self._attempt(node)):
            leaving = ast.If(ast.UnaryOp(ast.Not(), _outcome()), [ast.Break()], [])
            node.test, node.body = ast.Constant(True), [attempt, ast.copy_location(leaving, node.test), *node.body]
        return node


def _outcome() -> ast.Name:
    name = load(_OUTCOME)
    name.known_kind = NUMBERS[0]  # type: ignore[attr-defined]
    return name
