"""Translates a notebook's cells, one after another, in `tf1 run` and in Jupyter."""

import ast
from types import ModuleType
from typing import Any

from tf1compat.period.callers import MARK
from tf1compat.period.python2 import meaning, parsing


def translate_cell(source: str, path: str, namespace: dict[str, Any], python2: bool) -> ast.Module:
    """A `__future__` import may stand anywhere in a cell, and holds for the cells after it."""
    parsed = parsing.parse(source, path, python2=python2, futures=namespace.get(MARK, "").split(", "))
    if parsed.is_python2 and not python2:
        line, what = parsed.sign or (1, "syntax")
        raise SyntaxError(f"this cell has {what} of Python 2: choose python2", (path, line, 1, None))
    if python2:
        namespace[MARK] = ", ".join(sorted(parsed.futures & meaning.KEPT_FUTURES))
    parsed.tree.body.sort(key=lambda node: getattr(node, "module", "") != "__future__")
    modules = {name: value.__name__ for name, value in namespace.items() if issubclass(type(value), ModuleType)}
    seen = " ".join([source, *modules.values()])
    return meaning.rewrite(
        parsed, is_fragment=True, has_arrays="numba" not in seen, has_tables="pandas" in seen, modules=modules
    )


def translate_in_ipython(shell: Any, python2: bool) -> None:
    from tf1compat.backend import patch

    def parse(stock: Any, source: str, filename: str = "<unknown>", symbol: str = "exec") -> ast.AST:
        if symbol != "exec":
            return stock(source, filename, symbol)
        return translate_cell(source, filename, shell.user_ns, python2)

    patch.wrap(shell.compile, "ast_parse", parse)
    if python2:
        shell.user_ns.setdefault(MARK, "")
