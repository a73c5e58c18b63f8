"""Makes names mean what they did: the old builtins, leaking comprehension variables, and what `exec` assigns."""

import ast
from typing import Any, NamedTuple

from tf1compat.period.python2.runtime import functions
from tf1compat.period.python2.trees import (
    SCOPES,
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
from tf1compat.period.rewriting.facts import like

_EXECUTED = "_py2_executed_"


class _Scope(NamedTuple):
    node: ast.AST
    bound: set[str]
    has_exec: bool


def _executed(name: str) -> tuple[ast.expr, ast.expr]:
    """Whether `exec` has assigned a name, and its value."""
    key = ast.Constant(name)
    return ast.Compare(key, [ast.In()], [load(_EXECUTED)]), ast.Subscript(load(_EXECUTED), key, ast.Load())


def _is_bare_exec(node: Any) -> bool:
    return is_runtime_call(node, "exec_statement") and len(node.args) == 1 and not isinstance(node.args[0], ast.Tuple)


class Names(ast.NodeTransformer):
    def __init__(self, tree: ast.Module, is_fragment: bool) -> None:
        """A fragment, which `exec` or `eval` runs, may find any name bound."""
        nodes = list(ast.walk(tree))
        self._globals = bound_names(own_nodes(tree)) | declared_global(nodes)
        self._any_global = is_fragment or "*" in bound_names(nodes)
        self._scopes: list[_Scope] = []
        self._may_leak = True

    def visit(self, node: ast.AST) -> Any:
        if not isinstance(node, SCOPES):
            return super().visit(node)
        # Defaults, decorators and bases belong to the scope around.
        outer = [(node, "decorator_list"), (node, "bases"), (getattr(node, "args", None), "defaults")]
        visited = [
            (owner, field, list(map(self.visit, getattr(owner, field))))
            for owner, field in outer
            if hasattr(owner, field)
        ]
        for owner, field, _ in visited:
            setattr(owner, field, [])
        nodes = list(own_nodes(node))
        has_exec = isinstance(node, ast.FunctionDef) and any(map(_is_bare_exec, nodes))
        self._scopes.append(_Scope(node, bound_names(nodes) - declared_global(nodes), has_exec))
        self.generic_visit(node)
        self._scopes.pop()
        for owner, field, value in visited:
            setattr(owner, field, value)
        if has_exec:
            prepend(node, assign(_EXECUTED, ast.Dict([], [])))  # type: ignore[arg-type]
        return node

    def _is_local(self, name: str) -> bool:
        return any(name in scope.bound for scope in self._scopes if not isinstance(scope.node, ast.ClassDef))

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if not isinstance(node.ctx, ast.Load) or self._is_local(node.id):
            return node
        value = self._builtin(node, node.id) if node.id in functions.BUILTINS else node
        if any(scope.has_exec for scope in self._scopes) and not node.id.startswith("__"):
            value = ast.IfExp(*_executed(node.id), value)
        return like(value, node)

    def _builtin(self, node: ast.Name, stand_in: str) -> ast.expr:
        in_scope = self._scopes and node.id in self._scopes[-1].bound
        if self._any_global or node.id in self._globals or in_scope:
            return ast.IfExp(call("is_bound", node.id), node, runtime(stand_in))
        return runtime(stand_in)

    def visit_Expr(self, node: ast.Expr) -> ast.AST | list[ast.AST]:
        is_exec = _is_bare_exec(node.value) and self._scopes and self._scopes[-1].has_exec
        self.generic_visit(node)
        if not is_exec:
            return node
        node.value.keywords.append(ast.keyword("assigned", load(_EXECUTED)))  # type: ignore[attr-defined]
        updates = []
        for name in sorted(self._scopes[-1].bound - {"*"}):
            value = ast.Call(ast.Attribute(load(_EXECUTED), "pop", ast.Load()), [ast.Constant(name)], [])
            updates.append(ast.copy_location(ast.If(_executed(name)[0], [assign(name, value)], []), node))
        return [node, *updates]

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        """Python allows no := in the sequence that a comprehension runs over."""
        may_leak, self._may_leak = self._may_leak, False
        node.iter = self.visit(node.iter)
        self._may_leak = may_leak
        node.target, node.ifs = self.visit(node.target), list(map(self.visit, node.ifs))
        return node

    def visit_ListComp(self, node: ast.ListComp) -> ast.AST:
        scope = self._scopes[-1] if self._scopes else None
        if scope and isinstance(scope.node, ast.ClassDef):
            return self._seeing_class_names(node, scope)
        self.generic_visit(node)
        if self._may_leak and (scope is None or isinstance(scope.node, ast.FunctionDef)):
            for loop in node.generators:
                leaks: list[ast.expr] = []
                for name in ast.walk(loop.target):
                    if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store):
                        leaks.append(ast.NamedExpr(ast.Name(name.id, ast.Store()), load(f"_py2_each_{name.id}")))
                        name.id = f"_py2_each_{name.id}"
                loop.ifs[:0] = [ast.Tuple(leaks, ast.Load())] if leaks else []
        return node

    def _seeing_class_names(self, node: ast.ListComp, scope: _Scope) -> ast.AST:
        parts = list(ast.walk(node))
        shared = sorted({part.id for part in parts if isinstance(part, ast.Name)} & scope.bound - bound_names(parts))
        function = ast.Lambda(ast.arguments([], [ast.arg(name) for name in shared], None, [], [], None, []), node)
        return like(self.visit(ast.Call(function, [load(name) for name in shared], [])), node)
