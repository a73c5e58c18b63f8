"""Looks at all the code of a project at once: its one release and dialect, and what it takes from outside."""

import ast
import functools
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from tf1compat.errors import Error
from tf1compat.project import files as project_files
from tf1compat.project.inference import Judge
from tf1compat.project.reading import Unreadable, read_file
from tf1compat.project.sources import Sources
from tf1compat.releases import RELEASES, Release

MOST_FILES = 5000
BEYOND_THE_CORE = rb"\.contrib\b|import contrib|tensorflow\.(python|models)\b|set_random_seed"
_FOR_DEVELOPERS = re.compile(r"(?i)tests?|docs?|old|legacy|deprecated|archived?|backup")
_LARGEST_NOTEBOOK = 50_000_000


class Survey:
    def __init__(self, root: Path) -> None:
        self.root, self._sources = root, Sources()
        self._judge = Judge(self._sources)
        found = list(_code_files(root))
        self._programs = found  # With the notebooks.
        self.files = [file for file in found if file.endswith(".py")]
        # Each dotted name from outside the project, with the first place that uses it.
        self.names: dict[str, str] = {}
        self.standard: dict[str, str] = {}  # The same for the modules that Python 3 has itself.
        self.optional: set[str] = set()  # Top-level names that the code is ready to do without.
        # A module in a `try`, the one that its handler imports instead, and the place. One of the two is needed.
        self._alternatives: list[tuple[str, str, str]] = []
        self._roots = [str(root), *filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))]
        for file in found:
            self._note_source(file)
        for first, fallback, place in self._alternatives:
            if not {first.partition(".")[0], fallback} & self.imports.keys():
                self.names[first] = place
                self.optional.discard(first.partition(".")[0])
        self.may_need_wheel = any(re.search(BEYOND_THE_CORE, _content(file)) for file in found)

    @property
    def imports(self) -> dict[str, str]:
        """The top-level names that it cannot do without."""
        return {name.partition(".")[0]: place for name, place in reversed(self.names.items())}

    @functools.cached_property
    def own_names(self) -> set[str]:
        """Of its modules, and of its folders that have some. Any may be put on the path as the program runs."""
        return {part.removesuffix(".py") for file in self.files for part in Path(file).parts[len(self.root.parts) :]}

    def first_match(self, pattern: str) -> str:
        """The first text in its Python files that a regular expression finds, if any."""
        matches = (re.search(pattern.encode(), _content(file)) for file in self.files)
        return next((match[0].decode(errors="replace") for match in matches if match), "")

    @functools.cached_property
    def _able(self) -> dict[str, set[Release]]:
        """For each file that uses TensorFlow, the releases that can run it."""
        return {
            file: set(RELEASES).intersection(
                *(clue.releases for clue in self._sources.clues(file) if not clue.is_habit)
            )
            for file in self._programs
            if self._sources.tensorflow_uses(file) or self._sources.clues(file)
        }

    @functools.cached_property
    def _reached(self) -> list[list[str]]:
        """Each script, followed by the files that it imports."""
        imported = {file for path in self._programs for file in self._sources.imports(path, ()) if file != path}
        scripts = [file for file in self._programs if file not in imported][: project_files.MOST_NEIGHBOURS]
        return [self._sources.reached(script, os.path.dirname(script)) for script in scripts]

    def folders_apart(self, release: Release, within: Path | None = None) -> Iterator[Path]:
        """Its own folders that this release cannot run and another can, and that the rest does not import."""
        for folder in sorted((within or self.root).glob("[!.]*/")):
            inside = {file for file in self._programs if file.startswith(f"{folder}{os.sep}")}
            able = set(RELEASES).intersection(*(self._able[file] for file in inside & self._able.keys()))
            if _FOR_DEVELOPERS.fullmatch(folder.name):
                continue
            if not able and not within:  # As where a book has a folder for each edition.
                yield from self.folders_apart(release, folder)
            elif able and release not in able:
                imported = (self._sources.imports(file, (str(self.root),)) for file in {*self._programs} - inside)
                reached = (files for files in self._reached if files[0] not in inside)
                if all(map(inside.isdisjoint, [*imported, *reached])):
                    yield folder

    def release(self) -> tuple[Release, str]:
        """A file that was left behind, and that the releases of most others cannot run, has no say."""
        able = self._able
        counts = {release: sum(release in releases for releases in able.values()) for release in RELEASES}
        best = {release for release in RELEASES if counts[release] == max(counts.values())}
        suited = {file for file in able if able[file] & best or not able[file]}
        in_use = {file for files in self._reached if files[0] in suited for file in files}
        telling = [file for file in able if file in suited or file in in_use]
        return self._judge.release(telling, str(self.root), bool(self.python2_reason))

    @functools.cached_property
    def python2_reason(self) -> str | None:
        """The programs that use TensorFlow vote, each with its number of files.

        A vote is halved if the program suits both dialects, and again if it lies below the project's own folder.
        """
        lead, found = 0.0, None
        for reached in self._reached:
            if any(map(self._uses_framework, reached)):
                reason = self._judge.python2_reason(reached, str(self.root))
                vote = 1 if reason else -1 if self._judge.shows_python3(reached) else -0.5
                vote /= 1 if os.path.dirname(reached[0]) == os.path.realpath(self.root) else 2
                lead, found = lead + len(reached) * vote, found or reason
        return found if lead >= 0 else None

    def _uses_framework(self, file: str) -> bool:
        return bool(re.search(rb"(import|from) (tensor|keras|tflearn|edward|sonnet)", _content(file)))

    def _note_source(self, file: str) -> None:
        uses, shown = self._sources.usage(file).uses, os.path.relpath(file, self.root)
        tops = {use.name.partition(".")[0] for use in uses if use.is_import}
        outside = {top for top in tops if self._is_outside(top, file)}
        needed = outside & {use.name.partition(".")[0] for use in uses if use.is_import and not use.guard}
        self.optional |= outside - needed
        for use in sorted(uses, key=lambda use: use.line):
            if use.is_import and not use.guard and use.name.partition(".")[0] in sys.stdlib_module_names:
                self.standard.setdefault(use.name.partition(".")[0], f"{shown}:{use.line}")
            if use.name.partition(".")[0] in needed and not use.guard:
                self.names.setdefault(use.name, f"{shown}:{use.line}")
        for node in self._sources.tree(file).body if len(outside - needed) > 1 else ():
            if isinstance(node, ast.Try) and len(node.handlers) == 1:
                first, fallback = _imported(node.body[0]), _imported(node.handlers[0].body[0]).partition(".")[0]
                if {first.partition(".")[0], fallback} <= outside - needed:
                    self._alternatives.append((first, fallback, f"{shown}:{node.body[0].lineno}"))

    def _is_outside(self, top: str, file: str) -> bool:
        if not top or top in sys.stdlib_module_names:
            return False
        # A file named after the library that it wraps still imports that library.
        return not [found for found, _ in self._sources.locate(top, file, self._roots) if found != file]


def _imported(node: ast.stmt) -> str:
    return node.names[0].name if isinstance(node, ast.Import) else getattr(node, "module", None) or ""


def _code_files(root: Path) -> Iterator[str]:
    count = 0
    for folder, inner, names in os.walk(root):
        if folder != str(root) and project_files.is_foreign([*inner, *names]):
            inner.clear()
            continue
        inner[:] = sorted(name for name in inner if name[0] != "." and name not in project_files.SKIPPED_FOLDERS)
        for name in sorted(name for name in names if name.endswith((".py", ".ipynb"))):
            if (count := count + 1) > MOST_FILES:
                raise Error(f"{root} has more than {MOST_FILES:,} Python files, the limit: give one project's folder")
            yield os.path.realpath(os.path.join(folder, name))


def _content(file: str) -> bytes:
    try:
        return read_file(file, _LARGEST_NOTEBOOK)
    except Unreadable:
        return b""
