"""What is certain about an expression before it runs. Where enough is, the rewriting leaves it as fast as it was."""

import ast
import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

INT, FLOAT, NUMBER, TEXT, SEQUENCE, DICT, TENSOR, DEFINED = "int float number text sequence dict tensor defined".split()
NUMBERS = (INT, FLOAT, NUMBER)
_UNSETTLED = "unsettled"
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef, ast.Module)
_COMPREHENSIONS = (ast.SetComp, ast.DictComp, ast.GeneratorExp)
_OF_CALLS = {
    **dict.fromkeys("int len long ord".split(), INT),
    **dict.fromkeys("float math.log math.exp math.sqrt random.random time.time".split(), FLOAT),
    **dict.fromkeys("str repr chr".split(), TEXT),
    **dict.fromkeys("list tuple sorted range xrange zip enumerate reversed".split(), SEQUENCE),
    "dict": DICT,
    "collections.defaultdict": DICT,
    "collections.Counter": DICT,
}
_OF_METHODS = {
    **dict.fromkeys("strip lstrip rstrip lower upper".split(), TEXT),
    **dict.fromkeys("split splitlines readlines".split(), SEQUENCE),
}


def kind(node: ast.AST) -> str | None:
    return getattr(node, "known_kind", None)


def origin(node: ast.AST) -> str:
    """The dotted name of what was imported, or the name of what no scope binds, such as a builtin. Else empty."""
    return getattr(node, "known_origin", "")


def is_module(node: ast.AST) -> bool:
    return getattr(node, "is_module", False)


def like(new: Any, old: ast.AST) -> Any:
    """Puts a node in the place of another."""
    new.known_kind = kind(old)
    return ast.copy_location(new, old)


class _Scope:
    def __init__(self, node: ast.AST, outer: "_Scope | None") -> None:
        self.node, self.outer = node, outer
        # Each binding is an expression, a kind, an import, or None for what cannot be known.
        self.bindings: dict[str, list[Any]] = {}
        self.kinds: dict[str, str | None] = {}

    def owner(self, name: str) -> "_Scope | None":
        scope: _Scope | None = self
        while scope and (name not in scope.bindings or (scope is not self and isinstance(scope.node, ast.ClassDef))):
            scope = scope.outer
        return scope


class _Import(str):
    pass


class _Module(_Import):
    pass


def _joined(one: str | None, other: str | None) -> str | None:
    if one == other or _UNSETTLED in (one, other):
        return other if one == _UNSETTLED else one
    return NUMBER if one in NUMBERS and other in NUMBERS else None


class _Annotator:
    def __init__(self, tree: ast.Module, python2: bool, is_fragment: bool) -> None:
        self._python2 = python2
        self._scopes: list[_Scope] = []
        self._expressions: list[tuple[ast.expr, _Scope]] = []  # Inner ones first.
        self._shared: set[str] = set()  # Names that another scope may assign.
        self._values: dict[int, Any] = {}  # What a target is given, by the target's id.
        self._evaluated_in: dict[int, _Scope] = {}
        self._runs_text = is_fragment
        self._writes_globals = False
        self._enter(tree, None)

    def _enter(self, node: Any, outer: _Scope | None, outside: Iterable[ast.AST] = ()) -> None:
        """The parts in `outside` are evaluated in the scope around."""
        scope = _Scope(node, outer)
        self._evaluated_in.update({id(part): outer for part in outside if outer})
        self._scopes.append(scope)
        for child in ast.iter_child_nodes(node):
            self._visit(child, scope)

    def _visit(self, node: Any, scope: _Scope) -> None:
        scope = self._evaluated_in.get(id(node), scope)
        for name, value in self._bindings(node):
            scope.bindings.setdefault(name, []).append(value)
        if isinstance(node, _SCOPES):
            arguments = getattr(node, "args", None)
            defaults = [*getattr(arguments, "defaults", ()), *getattr(arguments, "kw_defaults", ())]
            self._enter(node, scope, [*getattr(node, "decorator_list", ()), *getattr(node, "bases", ()), *defaults])
        elif isinstance(node, ast.ListComp) and not self._python2:
            self._enter(node, scope, [node.generators[0].iter])
        elif isinstance(node, _COMPREHENSIONS):
            self._enter(node, scope, [node.generators[0].iter])
        else:
            for child in ast.iter_child_nodes(node):
                self._visit(child, scope)
        if isinstance(node, ast.expr):
            self._expressions.append((node, scope))

    def _bindings(self, node: Any) -> Iterator[tuple[str, Any]]:
        if isinstance(node, ast.Name):
            if isinstance(node.ctx, ast.Store):
                yield node.id, self._values.get(id(node))
            self._writes_globals |= node.id in ("exec", "execfile", "globals", "locals", "vars")
        elif isinstance(node, ast.Assign):
            for target in node.targets:
                parts, values = getattr(target, "elts", [target]), getattr(node.value, "elts", ())
                is_paired = len(parts) == len(values) and not any(
                    isinstance(one, ast.Starred) for one in (*parts, *values)
                )
                self._values.update(zip(map(id, parts), values) if is_paired else ())
                self._values[id(target)] = node.value
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            self._values[id(node.target)] = ast.BinOp(ast.Name(node.target.id, ast.Load()), node.op, node.value)
        elif isinstance(node, ast.For | ast.comprehension):
            called = getattr(getattr(node.iter, "func", None), "id", None)
            if called in ("range", "xrange"):
                self._values[id(node.target)] = INT
            elif called == "enumerate" and isinstance(node.target, ast.Tuple) and node.target.elts:
                self._values[id(node.target.elts[0])] = INT
        elif isinstance(node, ast.arg):
            yield node.arg, None
        elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.AsyncFunctionDef):
            yield node.name, None if node.decorator_list else DEFINED
        elif isinstance(node, ast.ExceptHandler | ast.MatchAs | ast.MatchStar) and node.name:
            yield node.name, None
        elif isinstance(node, ast.Global | ast.Nonlocal):
            self._shared.update(node.names)
        elif isinstance(node, ast.NamedExpr):
            self._shared.add(node.target.id)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                if isinstance(node, ast.Import):
                    yield alias.asname or top, _Module(alias.name if alias.asname else top)
                else:
                    yield alias.asname or top, _Import(f"{'.' * node.level}{node.module or ''}.{alias.name}")
        elif isinstance(node, ast.Attribute) and node.attr == "exec_statement":
            self._runs_text = True

    def annotate(self, modules: Mapping[str, str]) -> None:
        for name, module in modules.items():
            self._scopes[0].bindings.setdefault(name, []).append(_Module(module))
        for node, scope in self._expressions:
            self._find_origin(node, scope)
        for scope in self._scopes:
            names = [name for name in scope.bindings if name not in self._shared and not self._runs_text]
            if "*" in scope.bindings or (scope.outer is None and self._writes_globals):
                names = [name for name in names if scope.bindings[name] == [DEFINED]]
            scope.kinds, before = dict.fromkeys(names, _UNSETTLED), None
            while scope.kinds != before:
                before = dict(scope.kinds)
                for name in names:
                    for value in scope.bindings[name] if scope.kinds[name] else ():
                        scope.kinds[name] = _joined(scope.kinds[name], self._kind(value, scope, is_settled=False))
            scope.kinds = {name: found for name, found in scope.kinds.items() if found != _UNSETTLED}
        for node, scope in self._expressions:
            node.known_kind = self._kind(node, scope, is_settled=True)  # type: ignore[attr-defined]

    def _find_origin(self, node: Any, scope: _Scope) -> None:
        if isinstance(node, ast.Name):
            owner = scope.owner(node.id)
            values = owner.bindings[node.id] if owner else [_Import(node.id)]
            if all(isinstance(value, _Import) and value == values[0] for value in values):
                node.known_origin, node.is_module = str(values[0]), isinstance(values[0], _Module)  # type: ignore[attr-defined]
        elif isinstance(node, ast.Attribute) and origin(node.value):
            is_imported = "." in origin(node.value) or is_module(node.value)
            node.known_origin = f"{origin(node.value)}.{node.attr}" if is_imported else ""  # type: ignore[attr-defined]

    def _kind(self, node: Any, scope: _Scope, is_settled: bool) -> str | None:
        def of(part: ast.expr) -> str | None:
            return kind(part) if is_settled else self._kind(part, scope, False)

        if not isinstance(node, ast.AST):
            return None if isinstance(node, _Import) else node
        if isinstance(node, ast.Constant):
            return {int: INT, bool: INT, float: FLOAT, str: TEXT, bytes: TEXT}.get(type(node.value))
        if isinstance(node, ast.Name):
            owner = scope.owner(node.id)
            found = owner.kinds.get(node.id) if owner else None
            # Another module may change a global before a function runs.
            is_global = owner is not scope and owner is not None and owner.outer is None
            return None if is_global and found != DEFINED else found
        if isinstance(node, ast.List | ast.Tuple | ast.ListComp | ast.GeneratorExp):
            return SEQUENCE
        if isinstance(node, ast.Dict | ast.DictComp):
            return DICT
        if isinstance(node, ast.JoinedStr):
            return TEXT
        if isinstance(node, ast.UnaryOp):
            return INT if isinstance(node.op, ast.Not) else of(node.operand)
        if isinstance(node, ast.IfExp):
            return _joined(of(node.body), of(node.orelse))
        if isinstance(node, ast.BinOp):
            return _of_operation(of(node.left), node.op, of(node.right))
        if isinstance(node, ast.Call):
            if origin(node.func).startswith("tensorflow.") and origin(node.func).count(".") <= 2:
                return TENSOR
            if origin(node.func) in ("abs", "min", "max") and node.args and not node.keywords:
                found = functools.reduce(_joined, map(of, node.args))
                return found if found in (*NUMBERS, _UNSETTLED) else None
            if isinstance(node.func, ast.Attribute) and not origin(node.func):
                is_on_literal = isinstance(node.func.value, ast.Constant) and node.func.attr in ("join", "format")
                return TEXT if is_on_literal else _OF_METHODS.get(node.func.attr)
            return _OF_CALLS.get(origin(node.func))
        return None


def _of_operation(left: str | None, operator: ast.operator, right: str | None) -> str | None:
    if left == TEXT and isinstance(operator, ast.Mod | ast.Add):
        return TEXT
    if None in (left, right):
        return None
    if _UNSETTLED in (left, right):
        return _UNSETTLED
    if left in NUMBERS and right in NUMBERS:
        if FLOAT in (left, right):
            return FLOAT
        return INT if left == right == INT and not isinstance(operator, ast.Div | ast.Pow) else NUMBER
    if TENSOR in (left, right):
        return TENSOR
    return left if left in (TEXT, SEQUENCE) and right in (left, INT) else None


def annotate(tree: ast.Module, python2: bool, is_fragment: bool, modules: Mapping[str, str]) -> None:
    """A fragment, which `exec` or a notebook runs, may find any name bound. `modules` are those known to be."""
    _Annotator(tree, python2, is_fragment).annotate(modules)
