"""Compiles old code's tree into code that computes what it did on the Python and libraries of its time."""

import ast
import warnings
from collections.abc import Mapping
from types import CodeType

from tf1compat.period.callers import MARK
from tf1compat.period.python2.parsing import Parsed
from tf1compat.period.python2.trees import assign, end_generators_on_stop_iteration
from tf1compat.period.rewriting import facts, float_sizes, numbers, tables, texts
from tf1compat.period.rewriting.members import Members

KEPT_FUTURES = {"absolute_import", "division", "print_function", "unicode_literals"}


def _give_python2_meaning(parsed: Parsed, is_fragment: bool) -> None:
    from tf1compat.period.python2.attempts import Attempts
    from tf1compat.period.python2.calls import Calls
    from tf1compat.period.python2.names import Names
    from tf1compat.period.python2.operators import Operators
    from tf1compat.period.python2.statements import Prints, Statements

    tree, unicode_literals = parsed.tree, "unicode_literals" in parsed.futures
    Prints().visit(tree)
    if not is_fragment:
        Attempts().visit(tree)
    Calls(tree, unicode_literals, is_fragment).visit(tree)
    Names(tree, is_fragment).visit(tree)
    Operators("division" in parsed.futures, unicode_literals).visit(tree)
    Statements(tree, "absolute_import" in parsed.futures).visit(tree)


def _mark(parsed: Parsed) -> None:
    """A translated module keeps its `__future__` imports in a global, for the text that it evaluates."""
    body = parsed.tree.body
    futures = [index + 1 for index, node in enumerate(body) if getattr(node, "module", "") == "__future__"]
    start = max(futures, default=int(ast.get_docstring(parsed.tree) is not None))
    body.insert(start, assign(MARK, ast.Constant(", ".join(sorted(parsed.futures & KEPT_FUTURES)))))


def rewrite(
    parsed: Parsed, *, is_fragment: bool, has_arrays: bool, has_tables: bool, modules: Mapping[str, str] = {}
) -> ast.Module:
    tree = parsed.tree
    facts.annotate(tree, parsed.is_python2, is_fragment, modules)
    if has_float_sizes := has_arrays and float_sizes.applies():
        float_sizes.note_indices(tree)
    if has_tables:
        tables.Tables(parsed.is_python2).visit(tree)
    if parsed.is_python2:
        _give_python2_meaning(parsed, is_fragment)
        if not is_fragment:
            _mark(parsed)
    else:
        texts.Texts().visit(tree)
    if has_arrays:
        numbers.Numbers().visit(tree)
    if has_float_sizes:
        float_sizes.FloatSizes().visit(tree)
    Members(tree, parsed.is_python2).visit(tree)
    end_generators_on_stop_iteration(tree)
    return ast.fix_missing_locations(tree)


def compile_fragment(parsed: Parsed, path: str, mode: str) -> CodeType:
    tree = rewrite(parsed, is_fragment=True, has_arrays=False, has_tables=False)
    root: ast.Module | ast.Expression | ast.Interactive = ast.Interactive(tree.body) if mode == "single" else tree
    if mode == "eval":
        if len(tree.body) != 1 or not isinstance(tree.body[0], ast.Expr):
            raise SyntaxError("invalid syntax: not an expression", (path, 1, 1, None))
        root = ast.Expression(tree.body[0].value)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", SyntaxWarning)
        return compile(root, path, mode, dont_inherit=True)
