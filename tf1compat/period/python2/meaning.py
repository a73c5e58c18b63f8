"""Compiles a Python 2 tree into code that computes what Python 2 did."""

import ast
import warnings
from types import CodeType

from tf1compat.period.python2.names import Names
from tf1compat.period.python2.operators import Operators
from tf1compat.period.python2.parsing import Parsed
from tf1compat.period.python2.statements import Statements
from tf1compat.period.python2.trees import assign, end_generators_on_stop_iteration

# Where a translated module keeps its `__future__` imports, which the text that it evaluates inherits.
FUTURES = "_py2_futures_"


def compile_parsed(parsed: Parsed, path: str, mode: str = "exec", *, is_fragment: bool = False) -> CodeType:
    tree = parsed.tree
    if parsed.is_python2:
        Names(tree, is_fragment).visit(tree)
        Operators("division" in parsed.futures).visit(tree)
        Statements(tree, "absolute_import" in parsed.futures).visit(tree)
        futures = [index for index, node in enumerate(tree.body) if getattr(node, "module", "") == "__future__"]
        if futures and not is_fragment:
            names = parsed.futures & {"absolute_import", "division", "print_function", "unicode_literals"}
            tree.body.insert(futures[-1] + 1, assign(FUTURES, ast.Constant(", ".join(sorted(names)))))
    end_generators_on_stop_iteration(tree)
    ast.fix_missing_locations(tree)
    root: ast.Module | ast.Expression | ast.Interactive = ast.Interactive(tree.body) if mode == "single" else tree
    if mode == "eval":
        if len(tree.body) != 1 or not isinstance(tree.body[0], ast.Expr):
            raise SyntaxError("invalid syntax: not an expression", (path, 1, 1, None))
        root = ast.Expression(tree.body[0].value)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", SyntaxWarning)
        return compile(root, path, mode, dont_inherit=True)
