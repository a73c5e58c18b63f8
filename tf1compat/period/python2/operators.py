"""Routes the operators and literals whose meaning changed through the runtime."""

import ast
import copy
from typing import Any

from tf1compat.period.python2.runtime.strings import as_str
from tf1compat.period.python2.trees import assign, call, class_of, load, runtime
from tf1compat.period.rewriting.facts import FLOAT, INT, NUMBERS, TEXT, kind, like

_ORDERINGS = {ast.Lt: "less", ast.LtE: "less_equal", ast.Gt: "greater", ast.GtE: "greater_equal"}
_SHORTEST_PRESIZED = 8


def _if_integers(quick: ast.expr, slow: ast.expr, operands: list[ast.expr]) -> ast.expr:
    """Where the operands are names or numbers, a look at their types is quicker than the call."""
    names = [operand for operand in operands if kind(operand) not in (INT, FLOAT)]
    if not names or not all(isinstance(name, ast.Name) for name in names) or not all(map(_is_short, operands)):
        return slow
    tests: list[ast.expr] = [ast.Compare(class_of(name), [ast.Is()], [runtime("long")]) for name in names]
    return ast.IfExp(tests[0] if len(tests) == 1 else ast.BoolOp(ast.And(), tests), copy.deepcopy(quick), slow)


def _is_short(node: ast.AST) -> bool:
    return not any(isinstance(part, ast.IfExp) for part in ast.walk(node))


class Operators(ast.NodeTransformer):
    def __init__(self, true_division: bool, unicode_literals: bool) -> None:
        self._true_division, self._unicode_literals = true_division, unicode_literals

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        kinds = kind(node.left), kind(node.right)
        if isinstance(node.op, ast.Div) and not self._true_division:
            if kinds == (INT, INT):
                node.op = ast.FloorDiv()
            elif not (FLOAT in kinds and set(kinds) <= set(NUMBERS)):
                quick = ast.BinOp(node.left, ast.Div() if FLOAT in kinds else ast.FloorDiv(), node.right)
                return like(_if_integers(quick, call("divide", node.left, node.right), [node.left, node.right]), node)
        if isinstance(node.op, ast.Mod) and kinds[0] not in NUMBERS and (kinds[1] != INT or kinds[0] == TEXT):
            slow = call("modulo", node.left, node.right)
            return like(slow if kinds[0] == TEXT else _if_integers(node, slow, [node.left, node.right]), node)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Div) and not self._true_division:
            if isinstance(node.target, ast.Name):
                quotient = call("divide_in_place", load(node.target.id), node.value)
                return ast.copy_location(assign(node.target.id, quotient), node)
            node.target.value = call("Dividends", node.target.value)
            node.is_left_alone = True  # type: ignore[attr-defined]
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        operands = [node.left, *node.comparators]
        if all(type(operator) in _ORDERINGS for operator in node.ops):
            if hasattr(node, "is_left_alone") or all(kind(operand) in NUMBERS for operand in operands):
                return node
            if all(isinstance(middle, ast.Name | ast.Constant) for middle in operands[1:-1]):
                tests: list[ast.expr] = [
                    call(_ORDERINGS[type(operator)], *operands[index : index + 2])
                    for index, operator in enumerate(node.ops)
                ]
                return like(
                    _if_integers(node, tests[0] if len(tests) == 1 else ast.BoolOp(ast.And(), tests), operands), node
                )
            node.left = call("Ordered", node.left)
            node.comparators = [call("Ordered", operand) for operand in node.comparators]
        elif len(node.ops) == 1 and isinstance(node.ops[0], ast.In | ast.NotIn):
            container = getattr(operands[1], "value", None)
            if isinstance(container, str) and not container.isascii():
                test = call("contains", *operands)
                return like(test if isinstance(node.ops[0], ast.In) else ast.UnaryOp(ast.Not(), test), node)
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        """A docstring stays one."""
        return node if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        if kind(node) != TEXT:
            return node
        if node.kind == "u" or (self._unicode_literals and isinstance(node.value, str)):
            return like(ast.Subscript(runtime("unicode_literals"), node, ast.Load()), node)
        node.value = as_str(node.value)
        return node

    def visit_Dict(self, node: ast.Dict) -> ast.AST:
        self.generic_visit(node)
        count = len(node.keys)
        return node if count < _SHORTEST_PRESIZED else like(call("presized", node, ast.Constant(count)), node)

    def visit_Set(self, node: ast.Set) -> ast.AST:
        self.generic_visit(node)
        return like(call("Set", ast.List(node.elts, ast.Load())), node)

    def visit_SetComp(self, node: ast.SetComp) -> ast.AST:
        self.generic_visit(node)
        return like(call("Set", ast.GeneratorExp(node.elt, node.generators)), node)

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Del) and not isinstance(node.slice, ast.Slice):
            node.value = call("Deleting", node.value)
        return node
