"""Reads the tables of well-known packages and of the versions that suit old code."""

import functools
import os
import sys
from collections.abc import Iterator
from typing import NamedTuple

from tf1compat.project.survey import Survey
from tf1compat.releases import Release, span


class Known(NamedTuple):
    name: str
    kind: str  # As packages.tsv explains, or empty for a package that it lacks.
    modules: tuple[str, ...] = ()
    other_names: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()


def _rows(file: str) -> Iterator[list[str]]:
    with open(os.path.join(os.path.dirname(__file__), file), encoding="utf-8") as lines:
        yield from (line.rstrip("\n").split("\t") for line in lines if not line.startswith("#"))


@functools.cache
def _packages() -> dict[str, Known]:
    rows = [Known(name, kind, *(tuple(cell.split()) for cell in rest)) for name, kind, *rest in _rows("packages.tsv")]
    return {name: row for row in rows for name in (row.name, *row.other_names)}


def package(name: str) -> Known:
    is_standard = name.replace("-", "_") in sys.stdlib_module_names
    kind = "none" if is_standard else "tensorflow" if name.startswith("tf-nightly") else ""
    return _packages().get(name) or Known(name, kind)


def native_names() -> list[str]:
    return [name for name, row in _packages().items() if row.kind == "native"]


def provider_of(module: str) -> Known | None:
    return min(
        (row for row in _packages().values() if module in row.modules), key=lambda row: len(row.name), default=None
    )


def bounds(release: Release, survey: Survey) -> Iterator[tuple[str, str]]:
    """Requirements, each with what in the code calls for it, if anything does."""
    starts = {name.rsplit(".", cut)[0] for name in survey.names for cut in range(name.count(".") + 1)}
    for requirement, releases, *signs in _rows("bounds.tsv"):
        names = "".join(signs).split()
        uses = (survey.first_match(name) if name[0] == "\\" else name if name in starts else "" for name in names)
        cause = next(filter(None, uses), "")
        if release in span(releases) and (cause or not names):
            yield requirement, cause
