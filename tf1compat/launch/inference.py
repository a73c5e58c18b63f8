"""Infers a program's era and dialect from its project."""

import functools
import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tf1compat.eras import Era
from tf1compat.launch import pins, project_files
from tf1compat.launch.sources import Sources, Unreadable, read_file
from tf1compat.names.evidence import Clue
from tf1compat.period.python2 import evidence

NO_EVIDENCE = "nothing in the project points to an earlier release"
# The first place of each clue, by the eras that it allows and then by what it is.
Clues = dict[frozenset[Era], dict[str, tuple[str, Clue]]]


class Inference(NamedTuple):
    era: Era
    era_reason: str
    python2_reason: str | None
    uses_tensorflow: bool
    consulted: list[Path | str]  # The answer holds until one of these changes.


class Surroundings(NamedTuple):
    files: list[str]
    folders: list[Path]
    requirements: list[Path]


def infer(entry: Path | None, import_root: Path, *, needs_era: bool = True) -> Inference:
    judge, root = Judge(Sources()), str(import_root)
    reached = judge.sources.reached(str(entry), root) if entry else []
    around = judge.surroundings(root)
    era, reason = judge.era(reached, root) if needs_era else (Era.V1_15, "")
    return Inference(
        era,
        reason,
        judge.python2_reason(reached, root),
        any(map(judge.sources.tensorflow_uses, reached)),
        [*reached, *around.files, *around.folders, *around.requirements],
    )


class Judge:
    """Answers for any number of programs, and looks at each folder once."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.surroundings = functools.cache(_surroundings)
        self.pin = functools.cache(lambda root: pins.find_pin(self.surroundings(root).requirements))
        self._witness = functools.cache(_witness)
        self._clues_around = functools.cache(self._find_clues_around)

    def era(self, reached: list[str], root: str) -> tuple[Era, str]:
        """A pin decides first, then the code that runs, then the rest of the project; a tie goes to the newest era."""
        candidates, reason, pin = set(Era), NO_EVIDENCE, self.pin(root)
        if pin and pin.eras != candidates:
            candidates, reason = set(pin.eras), f"{_shown(str(pin.file), root)} asks for {pin.text}"
        own = self.clues(reached)
        candidates, reason = _narrow(candidates, reason, own, root)
        if len(candidates) > 1:
            around = {
                eras: found
                for eras, found in self._clues_around(root).items()
                if not found.keys() <= own.get(eras, {}).keys()
            }
            # Files that the program never imports count only if they agree among themselves.
            if candidates.intersection(*around):
                candidates, reason = _narrow(candidates, reason, around, root)
        return max(candidates), reason

    def python2_reason(self, reached: list[str], root: str) -> str | None:
        others = [self._witness(path) for path in self.surroundings(root).files if path not in reached]
        reason = evidence.python2_reason(list(map(self._witness, reached)), others)
        return reason and _shown(reason, root)

    def clues(self, files: Iterable[str]) -> Clues:
        clues: Clues = {}
        for path in files:
            for clue in self.sources.clues(path):
                clues.setdefault(clue.eras, {}).setdefault(clue.what, (path, clue))
        return clues

    def _find_clues_around(self, root: str) -> Clues:
        return self.clues(filter(_mentions_tensorflow, self.surroundings(root).files))


def _surroundings(root: str) -> Surroundings:
    if root.endswith("-packages"):
        return Surroundings([], [], [])
    files, listed = project_files.neighbours(Path(root))
    folders = project_files.enclosing_folders(Path(root))
    requirements = [file for folder in folders for file in pins.requirement_files(folder)]
    return Surroundings(list(map(str, files)), [*listed, *folders], requirements)


def _narrow(candidates: set[Era], reason: str, clues: Clues, root: str) -> tuple[set[Era], str]:
    objections = {era: sum(len(found) for eras, found in clues.items() if era not in eras) for era in candidates}
    best = {era for era in candidates if objections[era] == min(objections.values())}
    if best == candidates or (max(best) == max(candidates) and len(candidates) < len(Era)):
        return best, reason
    telling = [eras for eras in clues if max(best) in eras and candidates - eras]
    eras = min(telling, key=lambda eras: (max(eras) > max(best), len(eras)))
    path, clue = next(iter(clues[eras].values()))
    return best, f"{_shown(path, root)}:{clue.line} has {clue.what}, which only {spelled(eras)} can run"


def spelled(eras: Iterable[Era]) -> str:
    return " and ".join(map(str, sorted(eras)))


def _witness(path: str) -> evidence.Witness:
    try:
        return evidence.Witness(path, read_file(path))
    except Unreadable:
        return evidence.Witness(path, b"")


def _mentions_tensorflow(path: str) -> bool:
    try:
        return b"tensorflow" in read_file(path)
    except Unreadable:
        return False


def _shown(path: str, root: str) -> str:
    return path.removeprefix(root + os.sep)
