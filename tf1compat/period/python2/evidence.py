"""Decides whether a project is Python 2. Many of its files will also parse as Python 3, with another meaning."""

import ast
import functools
import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from tf1compat.period.libraries import table
from tf1compat.period.python2 import idioms, parsing, trees

_LOST_BUILTINS = {"xrange", "unicode", "basestring", "raw_input", "unichr", "execfile", "reduce", "long", "cmp"}
_LOST_METHODS = {"iteritems", "itervalues", "iterkeys", "has_key"}
# Cheap first looks, which spare most files the parser.
_MAYBE_SYNTAX = re.compile(
    rb"(?m)\b(?:print|exec)\b *[^ (]|\bexcept\b.*,|\braise +[\w.]+ *,|`|<>|\b0\d|\dL\b"
    rb"|lambda *\(|\bur['\"]|def.*[(,] *\(|^\t| \t"
)
_NEW_NAMES = re.compile(
    rb"(?m)^(?:import|from) (?:queue|pathlib|urllib\.\w+|itertools import .*zip_longest)\b"
    rb"|(?<![.\w])open\(.*\bencoding=|\bexist_ok=|\bFileNotFoundError\b"
)
Sign = tuple[int, str] | None


class Witness:
    """What one file shows."""

    def __init__(self, path: str, source: bytes) -> None:
        self.path, self.source = path, source

    @functools.cached_property
    def _parsed(self) -> parsing.Parsed | None:
        try:
            return parsing.parse(self.source, self.path, python2=False)
        except (SyntaxError, RecursionError, MemoryError):
            return None

    @functools.cached_property
    def old_syntax(self) -> Sign:
        if not _MAYBE_SYNTAX.search(self.source) or self._parsed is None:
            return None
        if self._parsed.is_python2:
            return self._parsed.sign or (1, "tabs or string escapes that only Python 2 reads")
        # Python 3 parses this as a shift, and fails only when it runs.
        shift = re.search(rb"(?m)^\s*print *>>", self.source) and self._first(_prints_by_shift)
        return shift or None

    @functools.cached_property
    def is_python3(self) -> bool:
        if self._parsed is None or self._parsed.is_python2:
            return False
        if re.match(rb"#!.*python3", self.source) or parsing.python3_sign(self._parsed.tree):
            return True
        return any(call.keywords for call in self._bare_prints())

    @property
    def prints_like_python3(self) -> bool:
        """Python 2 would have printed these as tuples."""
        return any(len(call.args) != 1 for call in self._bare_prints())

    @property
    def looks_like_python3(self) -> bool:
        return self.is_python3 or self.prints_like_python3 or bool(_NEW_NAMES.search(self.source))

    def _bare_prints(self) -> list[ast.Call]:
        if self._parsed is None or b"print_function" in self.source or b"print" not in self.source:
            return []
        calls = [node for node in ast.walk(self._parsed.tree) if isinstance(node, ast.Call)]
        return [call for call in calls if getattr(call.func, "id", None) == "print"]

    @functools.cached_property
    def old_name(self) -> Sign:
        """A name or an idiom that Python 3 lacks, used with no fallback."""
        if re.match(rb"#!.*python2", self.source):
            return 1, "#!python2"
        if not (_lost_names().search(self.source) or idioms.MAYBE_THERE.search(self.source)) or self._parsed is None:
            return None
        bound = trees.bound_names(ast.walk(self._parsed.tree))
        has_lookalike_methods = b"pandas" in self.source
        found = self._first(functools.partial(_lost_name, bound, has_lookalike_methods))
        return found or self._first(idioms.Idioms(self._parsed.tree, bound, has_lookalike_methods).describe)

    def _first(self, describe: Callable[[ast.AST], str | None]) -> Sign:
        nodes = _unguarded(self._parsed.tree) if self._parsed else ()
        return min(((getattr(node, "lineno", 1), what) for node in nodes if (what := describe(node))), default=None)


def python2_reason(reached: Sequence[Witness], others: Sequence[Witness], stated: str | None = None) -> str | None:
    """The files that the program imports decide; failing that, those beside them, most of the project, or its word."""
    if reason := _first_sign(reached, "old_syntax"):
        return reason
    reason = _first_sign(reached, "old_name")
    if not reason and not any(file.prints_like_python3 for file in reached):
        folders = {os.path.dirname(file.path) for file in reached}
        beside = [file for file in others if os.path.dirname(file.path) in folders]
        reason = _sign_of_many(beside, 1 / 4) or _sign_of_many(others, 1 / 2)
        if stated and not reason and not any(_NEW_NAMES.search(file.source) for file in reached):
            reason = None if any(file.is_python3 for file in beside) else stated
    is_python3 = reason and (any(file.is_python3 for file in reached) or _imports_plain_folder(reached))
    return None if is_python3 else reason


def _imports_plain_folder(reached: Sequence[Witness]) -> bool:
    """Python 2 could import nothing from a folder without `__init__.py`."""
    for module in (Path(file.path) for file in reached[1:]):
        folder = module.parent
        if not any(map(Path.exists, (folder / "__init__.py", Path(f"{folder}.py"), folder / f"{folder.name}.py"))):
            package, name = re.escape(folder.name), re.escape(module.stem)
            line = rf"(?m)^(?:(?:import|from) {package}\.|from {package} import (?:\w+, *)*){name}\b"
            if any(re.search(os.fsencode(line), file.source) for file in reached):
                return True
    return False


def _sign_of_many(files: Sequence[Witness], share: float) -> str | None:
    """A stray old script does not make a project old."""
    old = [file for file in files if file.old_syntax]
    is_many = old and len(old) >= share * len(files) and len(old) > sum(file.is_python3 for file in files)
    return _first_sign(old, "old_syntax") if is_many else None


def _first_sign(files: Sequence[Witness], kind: str) -> str | None:
    for file in files:
        if sign := getattr(file, kind):
            return f"{file.path}:{sign[0]} has {sign[1]}"
    return None


@functools.cache
def _lost_modules() -> set[str]:
    return (
        {name for name, row in table.rows(True).items() if row.kind == "module"}
        - table.rows(False).keys()
        - {"urllib", "sets", "commands", "exceptions", "thread", "new", "md5"}
    )


@functools.cache
def _lost_names() -> re.Pattern[bytes]:
    return re.compile(rf"\b(?:{'|'.join(sorted(_LOST_BUILTINS | _LOST_METHODS | _lost_modules()))})\b".encode())


def _lost_name(bound: set[str], has_lookalike_methods: bool, node: ast.AST) -> str | None:
    if isinstance(node, ast.Name) and node.id in _LOST_BUILTINS - bound:
        return None if "*" in bound and node.id != "xrange" else node.id
    if isinstance(node, ast.Attribute) and node.attr in _LOST_METHODS - bound and not has_lookalike_methods:
        return None if re.search(r"(six|future\.utils|compat)$", ast.unparse(node.value)) else f".{node.attr}()"
    if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
        names = [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
        return next((f"import {name}" for name in names if name in _lost_modules()), None)
    return None


def _prints_by_shift(node: ast.AST) -> str | None:
    return "a print statement" if isinstance(node, ast.BinOp) and getattr(node.left, "id", "") == "print" else None


def _unguarded(tree: ast.AST) -> Iterator[ast.AST]:
    """Leaves out what code for both dialects keeps behind a `try` or a test of the version."""
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Try):
            caught = " ".join(ast.dump(handler.type) if handler.type else "Exception" for handler in node.handlers)
            if re.search("ImportError|ModuleNotFoundError|NameError|AttributeError|'?Exception", caught):
                continue
        elif isinstance(node, ast.If | ast.IfExp) and re.search(
            r"(?i)py(thon)?_?[23]|version|hasattr", ast.dump(node.test)
        ):
            continue
        yield node
        pending += ast.iter_child_nodes(node)
