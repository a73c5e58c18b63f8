"""What `tf1 run` lacks, and where it is known to differ.

Each file in tables/gaps and tables/differences has rows of: names (with spaces between; `*` is a wildcard), a span of
releases and a sentence. A gap's sentence gives the reason and what to use instead.
A difference may end with the aspects that the sweep does not hold against those names.
"""

import fnmatch
import functools
import os
from typing import NamedTuple

from tf1compat.names.table import TABLES, read_rows, table
from tf1compat.releases import Release, Releases, span

_ANNEXES = ("contrib.", "keras.")


class Note(NamedTuple):
    patterns: tuple[str, ...]
    releases: Releases
    text: str
    aspects: tuple[str, ...]

    def covers(self, name: str) -> bool:
        return any(fnmatch.fnmatchcase(name, pattern) for pattern in self.patterns)


@functools.cache
def read_notes(folder: str) -> list[Note]:
    return [
        Note(
            tuple(patterns.split()),
            span(releases),
            text,
            tuple("".join(aspects).split()),
        )
        for file in sorted(os.listdir(os.path.join(TABLES, folder)))
        for patterns, releases, text, *aspects in read_rows(os.path.join(folder, file))
    ]


def gap(name: str, release: Release) -> str | None:
    """Why `tf1 run` does not provide a name that the release had, if it does not."""
    entry, rest = table(release).find_prefix(name)
    own_name = ".".join(filter(None, [entry.name, *rest])) if entry.kind == "module" else entry.name
    # An alias of something outside TensorFlow has no name but the given one.
    own_name = name if own_name.startswith("import ") else own_name
    return next((note.text for note in read_notes("gaps") if release in note.releases and note.covers(own_name)), None)


def is_in_wheel(name: str, release: Release) -> bool:
    """Whether a gap is pure Python, which `tf1 install` serves from the release's own wheel."""
    entry, rest = table(release).find_prefix(name)
    own_name = ".".join(filter(None, [entry.name, *rest]))
    return any(fnmatch.fnmatchcase(own_name, pattern) for pattern in _in_wheel())


@functools.cache
def _in_wheel() -> list[str]:
    return [pattern for (patterns,) in read_rows("in-wheel.tsv") for pattern in patterns.split()]


def differences(name: str, release: Release) -> list[str]:
    """How a name that `tf1 run` provides is known to differ from the old release."""
    return [note.text for note in difference_notes(name, release)]


def changed_results(name: str, release: Release) -> list[str]:
    """The differences that can change what a program computes, and not only what an op or a class is called."""
    return [note.text for note in difference_notes(name, release) if note.aspects not in (("names",), ("type",))]


def difference_notes(name: str, release: Release) -> list[Note]:
    entry, rest = table(release).find_prefix(name)
    # Contrib and Keras repeat much of the core under names of their own, which are no reason for their notes to apply.
    own, *others = table(release).spellings(entry.name)
    spellings = [own, *(other for other in others if own.startswith(_ANNEXES) or not other.startswith(_ANNEXES))]
    names = [".".join([spelling, *more]) for spelling in spellings for more in ((), rest)]
    return [note for note in read_notes("differences") if release in note.releases and any(map(note.covers, names))]
