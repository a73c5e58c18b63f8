"""Small questions about syntax trees, and the nodes that the translation is built from."""

import ast
import copy
from collections.abc import Iterable, Iterator

from tf1compat.period.python2.syntax import RUNTIME

SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef, ast.GeneratorExp, ast.SetComp, ast.DictComp)


def runtime(name: str) -> ast.expr:
    return ast.Attribute(ast.Name(RUNTIME, ast.Load()), name, ast.Load())


def call(function: str, *arguments: ast.expr | str) -> ast.Call:
    return ast.Call(runtime(function), [ast.Constant(one) if isinstance(one, str) else one for one in arguments], [])


def load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def class_of(value: ast.expr) -> ast.expr:
    return ast.Attribute(copy.deepcopy(value), "__class__", ast.Load())


def assign(name: str, value: ast.expr) -> ast.Assign:
    return ast.Assign([ast.Name(name, ast.Store())], value)


def is_runtime_call(node: ast.AST, function: str) -> bool:
    called = getattr(node, "func", None)
    return isinstance(called, ast.Attribute) and called.attr == function and getattr(called.value, "id", "") == RUNTIME


def own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a scope, but none inside the scopes within it."""
    pending = list(ast.iter_child_nodes(scope))
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, SCOPES):
            pending += ast.iter_child_nodes(node)


def bound_names(nodes: Iterable[ast.AST]) -> set[str]:
    """`*` stands for whatever a star import brings."""
    names = set()
    for node in nodes:
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler) and node.name:
            names.add(node.name)
    return names


def declared_global(nodes: Iterable[ast.AST]) -> set[str]:
    return {name for node in nodes if isinstance(node, ast.Global) for name in node.names}


def prepend(function: ast.FunctionDef, statement: ast.stmt) -> None:
    function.body.insert(ast.get_docstring(function) is not None, statement)


def end_generators_on_stop_iteration(tree: ast.AST) -> None:
    """Until Python 3.7, a StopIteration inside a generator ended it."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and any(isinstance(part, ast.Yield) for part in own_nodes(node)):
            start = int(ast.get_docstring(node) is not None)
            handler = ast.ExceptHandler(load("StopIteration"), None, [ast.Return()])
            node.body[start:] = [ast.Try(node.body[start:], [handler], [], [])]
