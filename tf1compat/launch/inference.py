"""Infers a program's era and dialect from its project."""

import ast
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from tf1compat import period
from tf1compat.eras import Era
from tf1compat.launch import pins, project_files
from tf1compat.names.evidence import Clue, find_clues
from tf1compat.names.usage import find_uses

Clues = list[tuple[Path, Clue]]


class Inference(NamedTuple):
    era: Era
    era_reason: str
    python2_reason: str | None
    uses_tensorflow: bool
    consulted: list[Path]  # The answer holds until one of these changes.


def infer(entry: Path | None, import_root: Path, *, needs_era: bool = True) -> Inference:
    reached = project_files.reached_files(entry, import_root) if entry else {}
    is_installed = import_root.name.endswith("-packages")
    around, listed = ([], []) if is_installed else project_files.neighbours(import_root)
    others = [path for path in around if path not in reached]
    folders = [] if is_installed else project_files.enclosing_folders(import_root)
    requirements = [file for folder in folders for file in pins.requirement_files(folder)]
    era, reason = Era.V1_15, ""
    if needs_era:
        era, reason = choose_era(pins.find_pin(requirements), clues_in(reached), others, import_root)
    return Inference(
        era,
        reason,
        period.python2_evidence([*reached, *others]),
        any(tree and find_uses(tree) for tree in reached.values()),
        [*reached, *others, *listed, *folders, *requirements],
    )


def clues_in(trees: Mapping[Path, ast.Module | None]) -> Clues:
    clues: Clues = []
    for path, tree in trees.items():
        try:
            clues += [(path, clue) for clue in find_clues(tree, find_uses(tree))] if tree else []
        except RecursionError:
            continue
    return clues


def choose_era(pin: pins.Pin | None, clues: Clues, others: Iterable[Path], root: Path) -> tuple[Era, str]:
    """A pin decides first, then the code that runs, then the rest of the project; a tie goes to the newest era."""
    candidates, reason = set(Era), "nothing in the project points to an earlier release"
    if pin and pin.eras != candidates:
        candidates, reason = set(pin.eras), f"{_shown(pin.file, root)} asks for {pin.text}"
    candidates, reason = _narrow(candidates, reason, clues, root)
    if len(candidates) > 1:
        around = clues_in({path: project_files.read_tree(path) for path in others if _mentions_tensorflow(path)})
        # Files that the program never imports count only if they agree among themselves.
        if any(all(era in clue.eras for _, clue in around) for era in candidates):
            candidates, reason = _narrow(candidates, reason, around, root)
    return max(candidates), reason


def _narrow(candidates: set[Era], reason: str, clues: Clues, root: Path) -> tuple[set[Era], str]:
    objections = {era: len({clue.what for _, clue in clues if era not in clue.eras}) for era in candidates}
    best = {era for era in candidates if objections[era] == min(objections.values())}
    if best == candidates or (max(best) == max(candidates) and len(candidates) < len(Era)):
        return best, reason
    telling = [(path, clue) for path, clue in clues if max(best) in clue.eras and candidates - clue.eras]
    path, clue = min(telling, key=lambda found: (max(found[1].eras) > max(best), len(found[1].eras)))
    eras = " and ".join(map(str, sorted(clue.eras)))
    return best, f"{_shown(path, root)}:{clue.line} has {clue.what}, which only {eras} can run"


def _mentions_tensorflow(path: Path) -> bool:
    try:
        return path.stat().st_size <= project_files.LARGEST_FILE and b"tensorflow" in path.read_bytes()
    except OSError:
        return False


def _shown(path: Path, root: Path) -> str:
    return str(path.relative_to(root)) if path.is_relative_to(root) else str(path)
