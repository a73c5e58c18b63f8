"""Reads a project's files, each once, and follows their imports of one another."""

import ast
import functools
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from tf1compat.names.evidence import Clue, find_clues
from tf1compat.names.idioms import find_idioms
from tf1compat.names.table import table
from tf1compat.names.usage import IN_TRY, Usage, Use, find_usage
from tf1compat.period.callers import installed_package
from tf1compat.project import files as project_files
from tf1compat.project.notebooks import Notebook, read_notebook
from tf1compat.project.reading import Unreadable, parse, read_file
from tf1compat.releases import RELEASES

_TENSORFLOW = ("tensorflow", "tensorflow_core")
_ON_KERAS = ("keras.", "rl.")
_MOST_REEXPORTS = 4


class Sources:
    """Paths are absolute, with links resolved. A file that cannot be read counts as empty, and is in `unreadable`."""

    def __init__(self) -> None:
        self.unreadable: dict[str, list[Unreadable]] = {}
        self.notebooks: dict[str, Notebook] = {}
        self.usage = functools.cache(self._usage)
        self.tensorflow_uses = functools.cache(self._tensorflow_uses)
        self.clues = functools.cache(self._clues)
        self.own_roots = functools.cache(_own_roots)
        self.imports = functools.cache(self._imports)
        self._module_files = functools.cache(_module_files)
        self._added_to_path = functools.cache(self._find_added_to_path)
        self._package = functools.cache(installed_package)

    def tree(self, path: str) -> ast.Module:
        """A notebook counts as the lines of its code cells in a row."""
        if not path.lower().endswith(".ipynb"):
            return parse(read_file(path), path)
        notebook = self.notebooks[path] = read_notebook(path)
        body = []
        for cell in notebook.cells:
            try:
                body += ast.increment_lineno(parse(cell.source, path), cell.start).body
            except Unreadable as problem:
                problem.line = cell.start + min(problem.line, len(cell.lines))
                self.unreadable.setdefault(path, []).append(problem)
        return ast.Module(body, [])

    def source(self, path: str) -> bytes:
        if path.lower().endswith(".ipynb"):
            self.usage(path)
            return b"".join(cell.source for cell in self.notebooks[path].cells) if path in self.notebooks else b""
        return read_file(path)

    def _usage(self, path: str) -> Usage:
        try:
            return find_usage(self.tree(path))
        except Unreadable as problem:
            self.unreadable.setdefault(path, []).append(problem.with_traceback(None))
            return Usage()

    def _clues(self, path: str) -> list[Clue]:
        uses = self.tensorflow_uses(path)
        has_framework = uses or any(use.name.startswith(_ON_KERAS) for use in self.usage(path).uses)
        idioms = find_idioms(self.source(path)) if has_framework else ()
        return [*find_clues(uses, self.usage(path).attributes), *idioms]

    def reached(self, entry: str, import_root: str) -> list[str]:
        """The entry and the project's modules that it imports, directly or not, nearest first."""
        roots = self.import_path([], import_root)
        own_package, found, seen = self._package(entry), [entry], {entry}
        for path in found:
            added = self._added_to_path(path)
            if added:
                roots = tuple(dict.fromkeys((*roots, *added)))
            for file in self.imports(path, roots):
                if file not in seen and self._package(file) == own_package:
                    seen.add(file)
                    found.append(file)
        return found

    def import_path(self, files: Sequence[str], import_root: str) -> tuple[str, ...]:
        """The project's folders that are on sys.path, or that these files seem to put there."""
        from_environment = [os.path.abspath(one) for one in os.environ.get("PYTHONPATH", "").split(os.pathsep) if one]
        added = [folder for path in files for folder in self._added_to_path(path)]
        return tuple(dict.fromkeys((import_root, *from_environment, *added)))

    def _imports(self, path: str, roots: tuple[str, ...]) -> list[str]:
        names = dict.fromkeys(use.name for use in self.usage(path).uses if use.is_import)
        return list(dict.fromkeys(file for name in names for file, _ in self.locate(name, path, roots)))

    def locate(self, name: str, importer: str, roots: Sequence[str] = ()) -> list[tuple[str, str]]:
        """The project's files that a dotted name passes through, each with what is left of the name."""
        absolute, folder = name.lstrip("."), os.path.dirname(importer)
        if absolute != name:
            for _ in range(len(name) - len(absolute) - 1):
                folder = os.path.dirname(folder)
            return self._module_files(absolute, folder) or self._module_files(f"__init__.{absolute}", folder)
        if name.partition(".")[0] in _TENSORFLOW:
            return []
        for base in *roots, *self.own_roots(folder):
            files = self._module_files(name, base)
            if files:
                return files
        return []

    def _find_added_to_path(self, path: str) -> list[str]:
        """Guesses at what `sys.path.append(os.path.join(HERE, "..", "lib"))` adds, from the text in it."""
        here = os.path.dirname(path)
        hints = [hint for hint in self.usage(path).path_hints if "\0" not in hint]
        guesses = [os.path.join(base, hint) for hint in hints for base in (here, os.path.dirname(here))]
        return [os.path.realpath(guess) for guess in guesses if os.path.isdir(guess)]

    def _tensorflow_uses(self, path: str) -> list[Use]:
        """Without the leading `tensorflow.`. Aliases that another file of the project made are followed."""
        usage, uses = self.usage(path), []
        traced = {name: self._traced(name, path) for name in dict.fromkeys(use.name for use in usage.uses)}
        for use in usage.uses:
            root, _, name = (traced[use.name] or "").removesuffix(".*").partition(".")
            if root in _TENSORFLOW and not (use.is_import and traced[use.name] != use.name):
                uses.append(use._replace(name=name, guard=IN_TRY if use.name in usage.assigned else use.guard))
        return uses

    def _traced(self, name: str, path: str, depth: int = 0) -> str | None:
        if name.partition(".")[0] in _TENSORFLOW:
            return name
        if depth < _MOST_REEXPORTS:
            for origin, file in self._origins(name, path):
                traced = self._traced(origin, file, depth + 1)
                if traced:
                    return traced
        # `from ops import *` commonly brings it, also where ops is out of sight.
        return "tensorflow" + name[4:] if name.startswith("*.tf.") and depth == 0 else None

    def _origins(self, name: str, path: str) -> Iterator[tuple[str, str]]:
        """What a name of one file may be called in the file that it came from."""
        if not name.startswith("*."):
            for file, rest in self.locate(name, path)[-1:]:
                head, dot, tail = rest.partition(".")
                exports = self.usage(file).exports
                if head in exports:
                    yield exports[head] + dot + tail, file
            return
        head, dot, tail = name[2:].partition(".")
        for module in self.usage(path).star_imports[::-1]:
            if module.partition(".")[0] in _TENSORFLOW:
                member = f"{module}.{head}".partition(".")[2]
                if any((entry := table(release).find(member)) and entry.kind != "private" for release in RELEASES):
                    yield module + name[1:], path
            for file, _ in self.locate(module, path)[-1:]:
                yield self.usage(file).exports.get(head, f"*.{head}") + dot + tail, file


def _own_roots(folder: str) -> tuple[str, ...]:
    """Where a file's imports may lie whatever runs it: beside it, above its package, or at the project's top."""
    above = folder
    while os.path.isfile(os.path.join(above, "__init__.py")) and os.path.dirname(above) != above:
        above = os.path.dirname(above)
    top = (
        above
        if installed_package(os.path.join(folder, "x"))
        else str(project_files.enclosing_folders(Path(folder))[-1])
    )
    return tuple(dict.fromkeys((folder, above, top)))


def _module_files(name: str, folder: str) -> list[tuple[str, str]]:
    files = []
    while name:
        part, _, name = name.partition(".")
        folder = os.path.join(folder, part)
        for file in os.path.join(folder, "__init__.py"), f"{folder}.py":
            if os.path.isfile(file):
                files.append((os.path.realpath(file), name))
                break
        if not os.path.isdir(folder):
            break
    return files
