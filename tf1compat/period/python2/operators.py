"""Routes the operators and methods whose meaning changed through the runtime."""

import ast

from tf1compat.period.python2.runtime import attributes
from tf1compat.period.python2.trees import assign, call, load

_ORDERINGS = {ast.Lt: "less", ast.LtE: "less_equal", ast.Gt: "greater", ast.GtE: "greater_equal"}


class Operators(ast.NodeTransformer):
    def __init__(self, true_division: bool) -> None:
        self._true_division = true_division

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Div) and not self._true_division:
            return ast.copy_location(call("divide", node.left, node.right), node)
        if isinstance(node.op, ast.Mod) and not isinstance(getattr(node.right, "value", None), int):
            return ast.copy_location(call("modulo", node.left, node.right), node)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Div) and not self._true_division:
            if isinstance(node.target, ast.Name):
                quotient = call("divide_in_place", load(node.target.id), node.value)
                return ast.copy_location(assign(node.target.id, quotient), node)
            node.target.value = call("Dividends", node.target.value)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if all(type(operator) in _ORDERINGS for operator in node.ops):
            if len(node.ops) == 1:
                return ast.copy_location(call(_ORDERINGS[type(node.ops[0])], node.left, *node.comparators), node)
            node.left = call("Ordered", node.left)
            node.comparators = [call("Ordered", operand) for operand in node.comparators]
        return node

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return ast.copy_location(call("Bytes", node), node) if isinstance(node.value, bytes) else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load) and node.attr in attributes.CHANGED:
            return ast.copy_location(call("attribute", node.value, node.attr), node)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        method = node.func.attr if isinstance(node.func, ast.Attribute) else None
        fills_feature = method in ("append", "extend") and ast.unparse(node.func).endswith(f"bytes_list.value.{method}")
        self.generic_visit(node)
        if fills_feature:
            node.args = [call("all_as_bytes", argument) for argument in node.args]
        elif method in ("keys", "values", "items") and not node.args:
            return ast.copy_location(call("listed", node), node)
        return node
