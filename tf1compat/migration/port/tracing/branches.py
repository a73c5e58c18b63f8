"""Finds the Python branches, in the functions that built the graph, that went only one way."""

import ast
import pathlib
from collections.abc import Iterator

from tf1compat.backend.active import options
from tf1compat.migration.port.program import Site
from tf1compat.migration.port.tracing.tracer import Tracer
from tf1compat.period.python2 import parsing

_LONGEST_TEST = 50
_CHATTER = ("print", "info", "debug", "warn", "warning", "format", "exit", "makedirs", "mkdir")


def one_way_branches(tracer: Tracer) -> Iterator[tuple[Site, Site, str]]:
    """The function, the `if`, and a sentence."""
    for path in sorted({code.co_filename for code in tracer.builders}):
        try:
            tree = parsing.parse(pathlib.Path(path).read_bytes(), path, python2=options().python2).tree
        except (OSError, SyntaxError):
            continue
        for code in [code for code in tracer.builders if code.co_filename == path]:
            arcs = tracer.arcs[code]
            for node in ast.walk(tree):
                if isinstance(node, ast.If) and (way := _only_way(node, arcs)):
                    test = ast.unparse(node.test)
                    shown = f"`{test}`" if len(test) <= _LONGEST_TEST and "__py2" not in test else "the condition"
                    if "__name__" not in test:
                        function = Site(*tracer.site(path, code.co_firstlineno)[:2])
                        yield function, Site(*tracer.site(path, node.lineno)[:2]), f"{shown} was always {way}"


def _only_way(node: ast.If, arcs: set[tuple[int, int]]) -> str | None:
    test = range(node.lineno, (node.test.end_lineno or node.lineno) + 1)
    body = range(node.body[0].lineno, (node.body[-1].end_lineno or 0) + 1)
    ways = {to in body for source, to in arcs if source in test and to not in test}
    if len(ways) != 1 or not _computes(node.body + node.orelse):
        return None
    if body[0] in test:  # With its body on the same line, the two ways look alike.
        return "tested in Python, and may have gone only one way"
    return "true" if True in ways else "false"


def _computes(statements: list[ast.stmt]) -> bool:
    def is_chatter(statement: ast.stmt) -> bool:
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
            return ast.unparse(statement.value.func).rpartition(".")[2].endswith(_CHATTER)
        return isinstance(statement, (ast.Raise, ast.Assert, ast.Pass))

    return not all(map(is_chatter, statements))
