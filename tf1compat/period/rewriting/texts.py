"""Python 3 text that old code compiles or executes, such as a configuration file, is old code too."""

import ast
import builtins
import copy
from typing import Any

from tf1compat.period.rewriting import facts, runtime, runtime_call

__all__ = ["compile", "executable"]


def compile(source: Any, filename: Any, mode: str, *options: Any, **named: Any) -> Any:
    from tf1compat.period import loading
    from tf1compat.period.python2 import meaning, parsing
    from tf1compat.period.rewriting import numbers, tables

    if mode == "exec" and not (options or named) and isinstance(source, str | bytes | ast.Module):
        text = ast.unparse(source) if isinstance(source, ast.Module) else source
        text = text.encode() if isinstance(text, str) else text
        if loading.needs_translation(text):
            tree = copy.deepcopy(source) if isinstance(source, ast.Module) else ast.parse(source, filename)
            parsed = parsing.Parsed(tree, False)
            has_arrays, has_tables = numbers.applies_to(text), tables.applies_to(text)
            tree = meaning.rewrite(parsed, is_fragment=True, has_arrays=has_arrays, has_tables=has_tables)
            return loading.compile_tree(tree, filename)
    return builtins.compile(source, filename, mode, *options, **named)


def executable(source: Any) -> Any:
    return compile(source, "<string>", "exec") if isinstance(source, str | bytes) else source


class Texts(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if facts.origin(node.func) == "compile":
            node.func = runtime("compile")
        elif facts.origin(node.func) == "exec" and node.args and not isinstance(node.args[0], ast.Starred):
            node.args[0] = runtime_call("executable", node.args[0])
        return node
