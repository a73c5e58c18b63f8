"""Finds the TensorFlow names that a file uses, through its import aliases."""

import ast
import re
from typing import NamedTuple

# A test that asks which TensorFlow it has: `tf.__version__ < "1"`, `hasattr(tf, ...)`, `... in dir(tf)`.
_VERSION_PROBE = re.compile(r"version|hasattr\(|\bdir\(|\bis_tf|\btf_?v?\d", re.IGNORECASE)
_CATCHES_ABSENCE = {"AttributeError", "ImportError", "ModuleNotFoundError", "TypeError", "ValueError", "Exception"}


class Use(NamedTuple):
    name: str  # Without the leading `tensorflow.`.
    line: int
    column: int
    is_import: bool = False
    is_guarded: bool = False  # Under a version check, or in a try that would catch its absence.
    call: ast.Call | None = None


def find_uses(tree: ast.AST) -> list[Use]:
    finder = _Finder(tensorflow_aliases(tree))
    finder.visit(tree)
    return finder.uses


def tensorflow_aliases(tree: ast.AST) -> dict[str, str]:
    """The full TensorFlow name that each identifier stands for, anywhere in the file."""
    aliases: dict[str, str] = {}
    assignments: list[tuple[str, ast.expr]] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for item in node.names:
                if _is_tensorflow(item.name):
                    aliases[item.asname or "tensorflow"] = item.name if item.asname else "tensorflow"
        elif isinstance(node, ast.ImportFrom):
            for item in node.names:
                if item.name == "*":
                    aliases.setdefault("tf", "tensorflow")  # `from ops import *` commonly brings it.
                elif node.level == 0 and _is_tensorflow(node.module or ""):
                    aliases[item.asname or item.name] = f"{node.module}.{item.name}"
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            assignments.append((node.targets[0].id, node.value))
    targets = [target for target, _ in assignments]
    for target, value in assignments:
        name = full_name(value, aliases)
        # A name that is assigned twice means one thing or the other.
        if name and target not in aliases and targets.count(target) == 1:
            aliases[target] = name
    return aliases


def full_name(node: ast.AST, aliases: dict[str, str]) -> str | None:
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    if isinstance(node, ast.Name) and node.id in aliases:
        return ".".join([aliases[node.id], *reversed(parts)])
    return None


def _is_tensorflow(module: str) -> bool:
    return module.partition(".")[0] == "tensorflow"


class _Finder(ast.NodeVisitor):
    def __init__(self, aliases: dict[str, str]) -> None:
        self.aliases = aliases
        self.uses: list[Use] = []
        self._guards = 0

    def _add(self, name: str, node: ast.expr | ast.stmt, is_import: bool = False, call: ast.Call | None = None) -> None:
        use = Use(name.partition(".")[2], node.lineno, node.col_offset + 1, is_import, self._guards > 0, call)
        self.uses.append(use)

    def visit_Import(self, node: ast.Import) -> None:
        for item in node.names:
            if _is_tensorflow(item.name):
                self._add(item.name, node, is_import=True)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        if node.level == 0 and node.module and _is_tensorflow(node.module):
            for item in node.names:
                self._add(node.module if item.name == "*" else f"{node.module}.{item.name}", node, is_import=True)

    def visit_Call(self, node: ast.Call) -> None:
        name = full_name(node.func, self.aliases)
        if name:
            self._add(name, node, call=node)
        for child in [*([] if name else [node.func]), *node.args, *node.keywords]:
            self.visit(child)

    def visit_Attribute(self, node: ast.Attribute) -> None:
        name = full_name(node, self.aliases) if isinstance(node.ctx, ast.Load) else None
        if name:
            self._add(name, node)
        else:
            self.generic_visit(node)

    def visit_Try(self, node: ast.Try) -> None:
        caught = [re.findall(r"\w+", ast.unparse(one.type)) if one.type else ["Exception"] for one in node.handlers]
        is_probe = any(_CATCHES_ABSENCE.intersection(names) for names in caught)
        # A try around a whole training loop is no probe.
        self._visit_all([*node.body, *node.handlers], is_probe and _is_short(node.body))
        self._visit_all([*node.orelse, *node.finalbody], False)

    def visit_If(self, node: ast.If | ast.IfExp) -> None:
        is_probe = _VERSION_PROBE.search(ast.unparse(node.test)) is not None
        self._visit_all(list(ast.iter_child_nodes(node)), is_probe)

    visit_IfExp = visit_If

    def _visit_all(self, nodes: list[ast.AST], is_guarded: bool) -> None:
        self._guards += is_guarded
        for node in nodes:
            self.visit(node)
        self._guards -= is_guarded


def _is_short(body: list[ast.stmt]) -> bool:
    return not any(isinstance(statement, (ast.While, ast.For, ast.With)) for statement in body)
