"""The old members of other libraries' classes, which moves.tsv lists, and the old modes of `open`."""

import ast
import functools
import re
import sys
from typing import Any

from tf1compat.period.caching import cached_by_class
from tf1compat.period.libraries import table
from tf1compat.period.rewriting import facts, runtime

_acts_for_caller_ = True
_python2 = False
_NUMBA_DECORATOR = re.compile(r"\b(n?jit|autojit|(gu)?vectorize)\b")


def choose_dialect(python2: bool) -> None:
    global _python2
    _python2 = python2


@functools.cache
def _rows(python2: bool) -> dict[str, list[tuple[str, str, table.Row]]]:
    """For each member's name: the module, class and row."""
    found: dict[str, list[tuple[str, str, table.Row]]] = {}
    for name, row in table.rows(python2).items():
        if row.kind == "member":
            module, owner, member = name.rsplit(".", 2)
            found.setdefault(member, []).append((module, owner, row))
    return found


@functools.cache
def mentions() -> re.Pattern[bytes]:
    """Finds Python 3 source that may use one."""
    names = "|".join([*_rows(False), "findContours", r"(?<=dict\.)update"])
    return re.compile(rf"[.'\"]\s*(?:{names})\b|['\"][rbt]*U[rbt]*['\"]".encode())


@cached_by_class
def _old_member(kind: type, name: str) -> Any:
    """A subclass's own member wins, unless the subclass is the library's too."""
    for module, owner, row in _rows(_python2).get(name, ()):
        listed = vars(sys.modules[module]).get(owner) if module in sys.modules else None
        if isinstance(listed, type) and listed in kind.__mro__:
            definer = next((base for base in kind.__mro__ if name in vars(base)), listed)
            if definer in listed.__mro__ or definer.__module__.startswith(module.partition(".")[0] + "."):
                if not row.source:
                    return property(functools.partial(_refuse, f"{owner}.{name}", row))
                return table.load(row.source)
    return None


def _refuse(name: str, row: table.Row, instance: Any) -> Any:
    raise AttributeError(table.refusal(name, row))


def member(owner: Any, name: str, *default: Any) -> Any:
    kind = type(owner)
    old = _old_member(kind, name)
    if old is not None and name not in getattr(owner, "__dict__", ()):
        if not hasattr(kind, name) and hasattr(owner, name):  # Such as a table's column.
            return getattr(owner, name)
        try:
            return old.__get__(owner, kind)
        except AttributeError:
            if not default:
                raise
    elif kind is super or isinstance(owner, type):
        instance = owner.__self__ if kind is super else None
        old = _old_member(owner.__thisclass__.__mro__[1] if kind is super else owner, name)
        # An old form of a member that still exists calls it through the object, which would reach the subclass again.
        if old is not None and not hasattr(owner, name):
            return old.__get__(instance, kind)
    return getattr(owner, name, *default)


def update_dict(target: Any, /, *entries: Any, **named: Any) -> None:
    """Stands for `dict.update`, which once reached the entries of a DOK matrix."""
    if isinstance(target, getattr(sys.modules.get("scipy.sparse"), "dok_matrix", ())):
        return member(target, "_update")(*entries)
    return dict.update(target, *entries, **named)


def without_u(mode: Any) -> Any:
    if not isinstance(mode, str) or "U" not in mode:
        return mode
    return mode.replace("U", "" if "r" in mode else "r")


class Members(ast.NodeTransformer):
    def __init__(self, tree: ast.Module, python2: bool) -> None:
        self._names = _rows(python2)
        self._own = own_attributes(tree)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        """Numba compiles a function's bytecode, and knows nothing of ours."""
        is_compiled = any(_NUMBA_DECORATOR.search(ast.unparse(decorator)) for decorator in node.decorator_list)
        return node if is_compiled else self.generic_visit(node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        """Only a list's `append` is called for its effect."""
        called = getattr(node.value, "func", None)
        if isinstance(called, ast.Attribute) and called.attr == "append":
            called.is_left_alone = True  # type: ignore[attr-defined]
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if node.attr not in self._names or hasattr(node, "is_left_alone") or facts.kind(node.value):
            return node
        if node.attr == "size" and not hasattr(node, "is_called"):  # An array's, which is read often.
            return node
        owner = getattr(node.value, "id", "")
        if facts.is_module(node.value) or owner.startswith("__") or (owner == "self" and node.attr in self._own):
            return node
        if not isinstance(node.ctx, ast.Load):
            return node
        return facts.like(ast.Call(runtime("member"), [node.value, ast.Constant(node.attr)], []), node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        """Only OpenCV 3 gave an image before the contours, and code shows whether it expects that."""
        if _finds_contours(node.value) and len(getattr(node.targets[0], "elts", ())) == 3:
            given = node.value.args[0]  # type: ignore[attr-defined]
            image: list[ast.expr] = [given if isinstance(given, ast.Name) else ast.Constant(None)]
            node.value = ast.BinOp(ast.Tuple(image, ast.Load()), ast.Add(), node.value)
        return self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if _finds_contours(node.value) and getattr(node.slice, "value", None) == 1:
            node.slice = ast.Constant(0)
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        node.func.is_called = True  # type: ignore[attr-defined]
        if isinstance(node.func, ast.Attribute) and node.func.attr == "values":  # A dict's, not a table's.
            node.func.is_left_alone = True  # type: ignore[attr-defined]
        self.generic_visit(node)
        if facts.origin(node.func) == "open":
            modes = [keyword for keyword in node.keywords if keyword.arg == "mode"]
            for keyword in modes:
                keyword.value = ast.Call(runtime("without_u"), [keyword.value], [])
            if len(node.args) > 1 and not any(isinstance(one, ast.Starred) for one in node.args[:2]):
                node.args[1] = ast.Call(runtime("without_u"), [node.args[1]], [])
        if isinstance(node.func, ast.Attribute) and (facts.origin(node.func.value), node.func.attr) == (
            "dict",
            "update",
        ):
            node.func = runtime("update_dict")
        name = getattr(node.args[1], "value", None) if len(node.args) > 1 else None
        if isinstance(name, str) and name in self._names:
            if facts.origin(node.func) == "getattr":
                node.func = runtime("member")
            elif facts.origin(node.func) == "hasattr":
                found = ast.Call(runtime("member"), [*node.args, ast.Constant(...)], [])
                return facts.like(ast.Compare(found, [ast.IsNot()], [ast.Constant(...)]), node)
        return node


def _finds_contours(node: ast.expr) -> bool:
    called = getattr(node, "called", None) or facts.origin(getattr(node, "func", node))
    return isinstance(node, ast.Call) and called == "cv2.findContours" and bool(node.args)


def own_attributes(tree: ast.Module) -> set[str]:
    """What the file's classes define or assign."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            names.add(node.attr)
        elif isinstance(node, ast.ClassDef):
            names.update(part.name for part in node.body if isinstance(part, ast.FunctionDef))
    return names
