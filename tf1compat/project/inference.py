"""Infers a program's release and dialect from its project."""

import functools
import os
import re
from pathlib import Path
from typing import NamedTuple

from tf1compat.names.evidence import Clue
from tf1compat.period.python2 import evidence
from tf1compat.project import files as project_files
from tf1compat.project import hints, pins
from tf1compat.project.reading import Unreadable, read_file
from tf1compat.project.sources import Sources
from tf1compat.releases import FIRST, LAST, RELEASES, Release, Releases, spelled

NO_EVIDENCE = "nothing in the project points to an earlier release"
# Code that needs more than its README's lower bound runs best on a late release, short of those that prepared for 2.0.
_LAST_OF_OLD_FLAGS, _LAST_BEFORE_MOVES = Release(1, 4), Release(1, 12)
# The first place of each clue, by the releases that it allows and then by what it is.
Clues = dict[Releases, dict[str, tuple[str, Clue]]]


class Inference(NamedTuple):
    release: Release
    release_reason: str
    python2_reason: str | None
    uses_tensorflow: bool
    suits_python2: bool
    consulted: list[Path | str]  # The answer holds until one of these changes.


class Surroundings(NamedTuple):
    files: list[str]
    folders: list[Path]
    requirements: list[Path]


def infer(entry: Path | None, import_root: Path, *, needs_release: bool = True) -> Inference:
    judge, root = Judge(Sources()), str(import_root)
    reached = judge.sources.reached(str(entry), root) if entry else []
    around = judge.surroundings(root)
    release, reason = judge.release(reached, root) if needs_release else (LAST, "")
    return Inference(
        release,
        reason,
        judge.python2_reason(reached, root),
        any(map(judge.sources.tensorflow_uses, reached)),
        bool(reached) and not judge.shows_python3(reached),
        [*reached, *around.files, *around.folders, *around.requirements, *hints.readmes(around.folders[-3:])],
    )


class Judge:
    """Answers for any number of programs, and looks at each folder once."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.surroundings = functools.cache(_surroundings)
        self.pin = functools.cache(lambda root: pins.find_pin(self.surroundings(root).requirements))
        self._hints = functools.cache(_hints)
        self._python2_statement = functools.cache(self._find_python2_statement)
        self._witness = functools.cache(self._find_witness)
        self._clues_around = functools.cache(self._find_clues_around)

    def release(self, reached: list[str], root: str, is_python2: bool = False) -> tuple[Release, str]:
        """A pin decides first, then the code that runs, the rest of the project and its hints; else the newest."""
        candidates, reason, pin = set(RELEASES), NO_EVIDENCE, self.pin(root)
        if pin and pin.releases != candidates:
            candidates, reason = set(pin.releases), f"{_shown(str(pin.file), root)} asks for {pin.text}"
        own = self.clues(reached)
        candidates, reason = _narrow(_without_leftovers(candidates, own, root), reason, own, root)
        if len(candidates) > 1:
            around = {
                releases: found
                for releases, found in self._clues_around(root).items()
                if not found.keys() <= own.get(releases, {}).keys()
            }
            # Files that the program never imports count only if they agree among themselves.
            if candidates.intersection(*around):
                candidates, reason = _narrow(candidates, reason, around, root)
        found = self._hints(root) if len(candidates) > 1 else []
        if len(candidates) > 1 and not found and (signs := self._old_spellings(reached, root, candidates)):
            # Neither Python 2 nor a spelling that every later release warned of says much alone, but both do.
            found = signs[:1] if is_python2 or self.python2_reason(reached, root) else []
        return _most_likely(candidates, self._with_cell(reason, reached), found)

    def _old_spellings(self, reached: list[str], root: str, candidates: set[Release]) -> list[hints.Hint]:
        spellings = [("initialize_all_variables", FIRST)] * (FIRST in candidates) + [("keep_dims", Release(1, 4))]
        return [
            hints.Hint(last, f"{_shown(path, root)} has {word}, the spelling until {last}")
            for word, last in spellings
            for path in reached
            if re.search(rf"(?m)^[^#\n]*\b{word} *[=(]".encode(), self._witness(path).source)
        ]

    def python2_reason(self, reached: list[str], root: str) -> str | None:
        others = [self._witness(path) for path in self.surroundings(root).files if path not in reached]
        witnesses = list(map(self._witness, reached))
        notebook = self.sources.notebooks.get(reached[0]) if reached else None
        if notebook and notebook.major_version == "2" and not witnesses[0].is_python3:
            return f"{_shown(reached[0], root)} names a Python 2 kernel"
        if notebook and notebook.major_version:
            reason = evidence.python2_reason(witnesses, [])
        else:
            reason = evidence.python2_reason(witnesses, others, self._python2_statement(root))
        return reason and self._with_cell(_shown(reason, root), reached)

    def shows_python3(self, reached: list[str]) -> bool:
        kernel = getattr(self.sources.notebooks.get(reached[0]), "major_version", None)
        return kernel == "3" or any(witness.looks_like_python3 for witness in map(self._witness, reached))

    def _find_python2_statement(self, root: str) -> str | None:
        folders = [] if root.endswith("-packages") else project_files.enclosing_folders(Path(root))
        lists = [file for file in self.surroundings(root).requirements if file.suffix != ".txt"]
        return hints.python2_statement([*hints.readmes(folders), *lists])

    def _find_witness(self, path: str) -> evidence.Witness:
        try:
            return evidence.Witness(path, self.sources.source(path))
        except Unreadable:
            return evidence.Witness(path, b"")

    def _with_cell(self, reason: str, reached: list[str]) -> str:
        """Names a notebook's cell in the place of a line."""
        notebook = self.sources.notebooks.get(reached[0]) if reached else None
        line = re.search(r"(?<=\.ipynb):(\d+)", reason)
        cell = notebook.cell_at(int(line[1])) if notebook and line else None
        return reason.replace(line[0], f", cell {cell.number},", 1) if line and cell else reason

    def clues(self, files: list[str]) -> Clues:
        clues: Clues = {}
        for path in files:
            for clue in self.sources.clues(path):
                if not (clue.unless and any(re.search(clue.unless, self._witness(one).source) for one in files)):
                    clues.setdefault(clue.releases, {}).setdefault(clue.what, (path, clue))
        return clues

    def _find_clues_around(self, root: str) -> Clues:
        return self.clues(list(filter(_mentions_tensorflow, self.surroundings(root).files)))


def _surroundings(root: str) -> Surroundings:
    if root.endswith("-packages"):
        return Surroundings([], [], [])
    files, listed = project_files.neighbours(Path(root))
    folders = project_files.enclosing_folders(Path(root))
    requirements = [file for folder in folders for file in pins.requirement_files(folder)]
    return Surroundings(list(map(str, files)), [*listed, *folders], requirements)


def _hints(root: str) -> list[hints.Hint]:
    return [] if root.endswith("-packages") else list(hints.find_hints(project_files.enclosing_folders(Path(root))))


def _most_likely(candidates: set[Release], reason: str, found: list[hints.Hint]) -> tuple[Release, str]:
    """An open bound, such as "1.2 or later", names the release only where nothing names a later one."""
    bounds = [hint for hint in found if hint.is_lower_bound][:1]
    exact = [hint for hint in found if not hint.is_lower_bound and all(hint.release >= one.release for one in bounds)]
    for hint in exact or bounds:
        is_outgrown = hint.is_lower_bound and min(candidates) > max(hint.release, _LAST_OF_OLD_FLAGS)
        aim = _LAST_BEFORE_MOVES if is_outgrown else hint.release
        nearest = min(candidates, key=lambda release: (release.distance(aim), release < aim))
        return nearest, hint.reason if hint.release in candidates else f"{reason}, and {hint.reason}"
    return max(candidates), reason


def _without_leftovers(candidates: set[Release], clues: Clues, root: str) -> set[Release]:
    """If no release can run all of the code, what is older than the README's version is taken to be never reached."""
    demands = [able for able, found in clues.items() if not all(clue.is_habit for _, clue in found.values())]
    if candidates.intersection(*demands) or root.endswith("-packages"):
        return candidates
    stated = next(hints.stated_releases(project_files.enclosing_folders(Path(root))), None)
    return candidates.difference(*(able for able in demands if stated and max(able) < stated.release)) or candidates


def _narrow(candidates: set[Release], reason: str, clues: Clues, root: str) -> tuple[set[Release], str]:
    objections = {release: _objections(release, clues) for release in candidates}
    best = {release for release in candidates if objections[release] == min(objections.values())}
    if best == candidates:
        return best, reason
    telling = [releases for releases in clues if max(best) in releases and candidates - releases]
    releases = min(telling, key=lambda releases: (max(releases) > max(best), len(releases)))
    path, clue = next(iter(clues[releases].values()))
    return best, f"{_shown(path, root)}:{clue.line} has {clue.what}, which only {spelled(releases)} can run"


def _objections(release: Release, clues: Clues) -> tuple[int, int]:
    """How many clues it could not run, and then how many habits do not suit it."""
    against = [clue for releases, found in clues.items() if release not in releases for _, clue in found.values()]
    habits = sum(clue.is_habit for clue in against)
    return len(against) - habits, habits


def _mentions_tensorflow(path: str) -> bool:
    try:
        return b"tensorflow" in read_file(path)
    except Unreadable:
        return False


def _shown(path: str, root: str) -> str:
    return path.removeprefix(root + os.sep)
