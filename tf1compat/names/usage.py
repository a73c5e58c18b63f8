"""Finds the imported names that a file uses, through its aliases, in one pass and without recursion."""

import ast
import builtins
import functools
import math
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tf1compat.names.scopes import Binding, Scope

UNKNOWN = ...  # An argument that is no literal.
IN_TRY, IN_VERSION_CHECK = "try", "version"
# Attributes that say something about TensorFlow whichever object they are read from.
TELLING_ATTRIBUTES = frozenset(
    "_parse_flags __parsed flag_values_dict is_parsed flags_into_string make_one_shot_iterator "
    "make_initializable_iterator output_types output_shapes initialized_value value".split()
)
_PROBING_NAME = re.compile(r"version|^hasattr$|^dir$|^is_tf|^tf_?v?\d|^PY[23]$", re.IGNORECASE)
_PROBING_ATTRIBUTE = re.compile(r"__version__|VERSION|version_info|PY[23]|(?i:.*(tf|tensorflow)_?version.*)")
_CATCHES_ABSENCE = set(
    "AttributeError ImportError ModuleNotFoundError NameError TypeError ValueError Exception".split()
)
_MOST_PATH_HINTS = 20


class Call(NamedTuple):
    """A call's arguments, each a literal or UNKNOWN. `is_open` if `*` or `**` may pass more."""

    positional: tuple[Any, ...]
    keywords: dict[str, Any]
    is_open: bool


class Use(NamedTuple):
    name: str
    line: int
    column: int  # From 1, in bytes of UTF-8.
    is_import: bool = False
    guard: str = ""  # IN_TRY or IN_VERSION_CHECK where the code is ready for the name's absence.
    call: Call | None = None
    function: str = ""  # The outermost function or method around it.
    is_conditional: bool = False
    owner: str = ""  # The class of that method.
    is_for_main: bool = False  # It runs only where its file is the script.


@dataclass
class Usage:
    """Names are in full. One from a relative import starts with dots, and one that is never bound with `*.`."""

    uses: list[Use] = field(default_factory=list)
    attributes: list[Use] = field(default_factory=list)  # Named `owner.attribute`, by the owner's last word.
    computed: list[Use] = field(default_factory=list)  # What `getattr` is asked for a member.
    unbound: list[Use] = field(default_factory=list)  # Plain names that neither it nor Python 3 has.
    defined: set[str] = field(default_factory=set)  # Every name that the module binds.
    exports: dict[str, str] = field(default_factory=dict)
    star_imports: list[str] = field(default_factory=list)
    assigned: set[str] = field(default_factory=set)  # As by `tf.pack = tf.stack`.
    mentioned: set[str] = field(default_factory=set)  # Every identifier and attribute that is read.
    path_hints: list[str] = field(default_factory=list)  # Folders that it may add to sys.path.
    has_main_guard: bool = False


class _Place(NamedTuple):
    scope: Scope
    guard: str = ""
    function: str = ""
    is_conditional: bool = False
    owner: str = ""
    is_for_main: bool = False


def find_usage(tree: ast.AST) -> Usage:
    return _Walk().run(tree)


class _Walk:
    def __init__(self) -> None:
        self.usage = Usage()
        self.pending: list[tuple[Any, _Place]] = []
        self.chains: list[tuple[ast.Name, str, _Place, ast.Call | None, bool]] = []
        self.hints: list[str] = []
        self.asked: set[ast.AST] = set()  # The first identifiers of `computed`.

    def run(self, tree: ast.AST) -> Usage:
        module, pending = Scope(), self.pending
        pending.append((tree, _Place(module)))
        while pending:
            node, place = pending.pop()
            _visitor(type(node))(self, node, place)  # type: ignore[arg-type]
        self._resolve(module)
        return self.usage

    def _resolve(self, module: Scope) -> None:
        usage = self.usage
        for root, rest, place, call, is_assigned in self.chains:
            meaning = place.scope.meaning(root.id, (root.lineno, root.col_offset))
            if meaning is None:
                continue
            if meaning.name[0] == "*" and not usage.star_imports:
                if not hasattr(builtins, root.id):
                    where = root.lineno, root.col_offset + 1
                    usage.unbound.append(Use(root.id, *where, False, place.guard, None, *place[2:]))
                continue
            if is_assigned:
                usage.assigned.add(meaning.name + rest)
            else:
                self._add(meaning.name + rest, root, place, guard=meaning.guard, call=_summary(call) if call else None)
                usage.computed += usage.uses[-1:] if root in self.asked else []
        usage.uses.sort(key=lambda use: (use.line, use.column))
        usage.defined.update(module.bindings)
        usage.exports = {name: meaning.name for name in module.bindings if (meaning := module.meaning(name))}
        if any(use.name.startswith("sys.path") for use in usage.uses):
            usage.path_hints = ["", *dict.fromkeys(self.hints)][:_MOST_PATH_HINTS]

    def _add(
        self, name: str, node: Any, place: _Place, is_import: bool = False, guard: str = "", call: Call | None = None
    ) -> None:
        use = Use(name, node.lineno, node.col_offset + 1, is_import, place.guard or guard, call, *place[2:])
        self.usage.uses.append(use)

    def _push(self, nodes: Iterable[Any], place: _Place) -> None:
        self.pending += [(node, place) for node in nodes][::-1]

    def visit(self, node: Any, place: _Place) -> None:
        for name in _child_fields(type(node)):  # type: ignore[arg-type]
            child = getattr(node, name, None)
            if type(child) is list:
                self._push(child, place)
            elif child is not None:
                self.pending.append((child, place))

    def visit_Constant(self, node: ast.Constant, place: _Place) -> None:
        pass

    def visit_Import(self, node: ast.Import, place: _Place) -> None:
        for item in node.names:
            self._add(item.name, node, place, is_import=True)
            top = item.name.partition(".")[0]
            self._bind(item.asname or top, node, place, item.name if item.asname else top)

    def visit_ImportFrom(self, node: ast.ImportFrom, place: _Place) -> None:
        module = "." * node.level + (f"{node.module}." if node.module else "")
        for item in node.names:
            self._add(module + item.name, node, place, is_import=True)
            self.usage.mentioned.add(item.name)
            if item.name == "*":
                self.usage.star_imports.append(module[:-1] if node.module else module)
            else:
                self._bind(item.asname or item.name, node, place, module + item.name)

    def _bind(self, name: str, node: Any, place: _Place, target: str | None = None, root: str | None = None) -> None:
        end = node.end_lineno or node.lineno, node.end_col_offset or 0
        place.scope.bind(name, Binding(end, target, root, place.guard))

    def visit_Global(self, node: ast.Global, place: _Place) -> None:
        place.scope.globals.update(node.names)

    def visit_Assign(self, node: ast.Assign, place: _Place) -> None:
        self.pending.append((node.value, place))
        for target in node.targets:
            pairs = [(target, node.value)]
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                pairs = list(zip(target.elts, node.value.elts)) if len(target.elts) == len(node.value.elts) else pairs
            for one, value in pairs:
                root, rest = _chain(value)
                if not isinstance(one, ast.Name):
                    self.pending.append((one, place))
                elif isinstance(root, ast.Name):
                    self._bind(one.id, node, place, rest, root.id)
                elif module := _dynamic_import(root):
                    self._add(module, root, place, is_import=True)
                    self._bind(one.id, node, place, module + rest)
                elif not (isinstance(value, ast.Constant) and value.value is None):
                    self._bind(one.id, node, place)
                elif not (place.function or place.owner):
                    self.usage.defined.add(one.id)  # None leaves the name's meaning to an import beside it.

    def visit_Name(self, node: ast.Name, place: _Place) -> None:
        if type(node.ctx) is ast.Load:
            self.usage.mentioned.add(node.id)
        else:
            self._bind(node.id, node, place)

    def visit_arg(self, node: ast.arg, place: _Place) -> None:
        self._bind(node.arg, node, place)

    def visit_Attribute(self, node: Any, place: _Place, call: ast.Call | None = None) -> None:
        root, rest = node, ""
        while type(root) is ast.Attribute:
            self.usage.mentioned.add(root.attr)
            if root.attr in TELLING_ATTRIBUTES:
                name = f"{_last_word(root.value)}.{root.attr}"
                self.usage.attributes.append(Use(name, root.lineno, root.col_offset + 1, guard=place.guard))
            rest, root = f".{root.attr}{rest}", root.value
        if type(root) is ast.Name:
            self.usage.mentioned.add(root.id)
            self.chains.append((root, rest, place, call, bool(rest) and type(node.ctx) is not ast.Load))
        else:
            self.pending.append((root, place))

    def visit_Call(self, node: ast.Call, place: _Place) -> None:
        self._push([*node.args, *node.keywords], place)
        self.visit_Attribute(node.func, place, node)
        if getattr(node.func, "id", "") == "getattr" and len(node.args) == 2:
            self.asked.add(_chain(node.args[0])[0])
        if getattr(node.func, "attr", "") in ("join", "append", "insert", "abspath"):
            parts = [part.value for part in node.args if isinstance(part, ast.Constant) and isinstance(part.value, str)]
            self.hints += [os.path.join(*parts)] if parts else []

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.Lambda, place: _Place) -> None:
        name, parameters = getattr(node, "name", ""), node.args
        if name:
            self._bind(name, node, place)
        inside = place._replace(scope=Scope(place.scope), function=place.function or name)
        self._push(node.body if isinstance(node.body, list) else [node.body], inside)
        names = [*parameters.posonlyargs, *parameters.args, *parameters.kwonlyargs, parameters.vararg, parameters.kwarg]
        self._push(filter(None, names), inside)
        outside = [*parameters.defaults, *parameters.kw_defaults, *getattr(node, "decorator_list", ())]
        self._push(filter(None, outside), place)

    visit_AsyncFunctionDef = visit_Lambda = visit_FunctionDef

    def visit_ClassDef(self, node: ast.ClassDef, place: _Place) -> None:
        self._bind(node.name, node, place)
        owner = place.owner if place.function else node.name
        self._push(node.body, place._replace(scope=Scope(place.scope, is_class=True), owner=owner))
        self._push([*node.decorator_list, *node.bases, *node.keywords], place)
        # A base class is a use even where it is a bare name.
        self.chains += [(base, "", place, None, False) for base in node.bases if isinstance(base, ast.Name)]

    def visit_ListComp(self, node: ast.AST, place: _Place) -> None:
        self.visit(node, place._replace(scope=Scope(place.scope)))

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def visit_Try(self, node: ast.Try, place: _Place) -> None:
        caught = {word for one in node.handlers for word in (_words(one.type) if one.type else ["Exception"])}
        # A try around a whole training loop, or around the whole program, is no probe.
        is_short = len(node.body) < 20 and not any(isinstance(one, (ast.While, ast.For, ast.With)) for one in node.body)
        is_probe = is_short and caught & _CATCHES_ABSENCE and (place.function or not all(map(_gives_up, node.handlers)))
        guarded = place._replace(guard=IN_TRY) if is_probe else place
        self._push([*node.orelse, *node.finalbody], place)
        self._push(node.handlers, guarded._replace(is_conditional=True))
        self._push(node.body, guarded)

    def visit_If(self, node: ast.If | ast.IfExp, place: _Place) -> None:
        words = _words(node.test)
        if any(
            (_PROBING_ATTRIBUTE.fullmatch(word[1:]) if word[0] == "." else _PROBING_NAME.search(word)) for word in words
        ):
            place = place._replace(guard=place.guard or IN_VERSION_CHECK)
        branch = place if "__name__" in words else place._replace(is_conditional=True)
        self.usage.has_main_guard |= "__name__" in words
        is_for_main = "__name__" in words and [type(one) for one in getattr(node.test, "ops", ())] == [ast.Eq]
        body = branch._replace(is_for_main=True) if is_for_main else branch
        for part, where in (node.orelse, branch), (node.body, body):
            self._push(part if isinstance(part, list) else [part], where)
        self.pending.append((node.test, place))

    visit_IfExp = visit_If


@functools.cache
def _visitor(kind: type) -> Callable[[_Walk, Any, _Place], None]:
    return getattr(_Walk, f"visit_{kind.__name__}", _Walk.visit)


@functools.cache
def _child_fields(kind: type) -> list[str]:
    """Last first, so that a stack gives them back in order."""
    return [name for name in getattr(kind, "_fields", ())[::-1] if name not in ("ctx", "op", "ops", "type_comment")]


def _chain(node: ast.expr) -> tuple[ast.expr, str]:
    rest = ""
    while isinstance(node, ast.Attribute):
        rest, node = f".{node.attr}{rest}", node.value
    return node, rest


def _gives_up(handler: ast.ExceptHandler) -> bool:
    last = handler.body[-1]
    return isinstance(last, ast.Raise) or (isinstance(last, ast.Expr) and bool(_words(last) & {"exit", ".exit"}))


def _words(node: ast.AST) -> set[str]:
    """The identifiers of an expression, and its attributes with a dot before each."""
    found = [part for part in ast.walk(node) if isinstance(part, (ast.Name, ast.Attribute))]
    return {part.id if isinstance(part, ast.Name) else f".{part.attr}" for part in found}


def _last_word(node: Any) -> str:
    """`FLAGS` for `tf.flags.FLAGS`, and `get_shape[]` for `x.get_shape()[0]`."""
    suffix = "[]" if isinstance(node, ast.Subscript) else ""
    node = node.value if suffix else node
    node = node.func if isinstance(node, ast.Call) else node
    return getattr(node, "attr", getattr(node, "id", "")) + suffix


def _dynamic_import(node: ast.expr) -> str | None:
    if isinstance(node, ast.Call) and node.args and _last_word(node.func) in ("import_module", "__import__"):
        name = _literal(node.args[0])
        if isinstance(name, str) and name[:1].isalpha():
            return name if _last_word(node.func) == "import_module" else name.partition(".")[0]
    return None


def _summary(call: ast.Call) -> Call:
    positional = []
    for argument in call.args:
        if isinstance(argument, ast.Starred):
            break
        positional.append(_literal(argument))
    keywords = {keyword.arg: _literal(keyword.value) for keyword in call.keywords if keyword.arg}
    return Call(tuple(positional), keywords, len(positional) + len(keywords) < len(call.args) + len(call.keywords))


def _literal(node: ast.expr, is_item: bool = False) -> Any:
    if isinstance(node, ast.Constant):
        return node.value
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub) and isinstance(node.operand, ast.Constant):
        return -node.operand.value if isinstance(node.operand.value, (int, float)) else UNKNOWN
    if isinstance(node, (ast.List, ast.Tuple)) and not is_item:
        return [_literal(item, is_item=True) for item in node.elts[:8]]
    if isinstance(node, ast.ListComp):
        return [UNKNOWN]
    return math.inf if isinstance(node, ast.Attribute) and node.attr == "inf" else UNKNOWN
