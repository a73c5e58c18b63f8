"""Compares two files, and offers the result in each form."""

import contextlib
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tf1compat.regression.conversions import Conversions, Converter
from tf1compat.regression.judge.findings import Findings
from tf1compat.regression.judge.tolerance import Tolerances
from tf1compat.regression.judge.walk import Rules, walk
from tf1compat.regression.name_map import NameMap, Names
from tf1compat.regression.report import page, text
from tf1compat.regression.report.summary import EXIT_STATUS, summarize
from tf1compat.regression.store.output import check_output, write_atomically
from tf1compat.regression.store.snapshots import open_run


class Comparison:
    """The result of `compare`. It is true when the runs are the same."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings

    @property
    def same(self) -> bool:
        return self.exit_status == 0

    @property
    def exit_status(self) -> int:
        """0 for the same, 1 for different, 2 if the files allow no verdict."""
        return EXIT_STATUS[self._findings.verdict]

    def __bool__(self) -> bool:
        return self.same

    def __repr__(self) -> str:
        return f"<Comparison: {self._findings.verdict}>"

    def report(self) -> str:
        """What `tf1 compare` prints."""
        return text.render(self.as_dict())

    def as_dict(self) -> dict[str, Any]:
        """What `tf1 compare --json` prints."""
        return summarize(self._findings)

    def write_html(self, path: str | os.PathLike[str]) -> None:
        """Writes one self-contained page."""
        check_output(os.fspath(path), True, [self._findings.reference.path, self._findings.candidate.path])
        write_atomically(os.fspath(path), page.render(self._findings).encode())


def compare(
    reference: str | os.PathLike[str],
    candidate: str | os.PathLike[str],
    *,
    names: Names = None,
    conversions: Conversions = None,
    rtol: float | None = None,
    atol: float | None = None,
    tolerances: Mapping[str, Sequence[float]] | None = None,
    only: Iterable[str] = (),
    ignore: Iterable[str] = (),
) -> Comparison:
    """Compares two recordings, checkpoints, .npz or HDF5 files. One that cannot be read raises `Error`."""
    rules = rules_from(names, rtol, atol, tolerances, only, ignore)
    rules.converter = Converter(conversions)
    return Comparison(examine(os.fspath(reference), os.fspath(candidate), rules))


def rules_from(
    names: Names = None,
    rtol: float | None = None,
    atol: float | None = None,
    tolerances: Mapping[str, Sequence[float]] | None = None,
    only: Iterable[str] = (),
    ignore: Iterable[str] = (),
) -> Rules:
    return Rules(NameMap(names), Tolerances(rtol, atol, tolerances), as_globs(only), as_globs(ignore))


def examine(reference: str, candidate: str, rules: Rules) -> Findings:
    with contextlib.ExitStack() as resources:
        return walk(open_run(reference, resources), open_run(candidate, resources), rules)


def as_globs(globs: Iterable[str]) -> list[str]:
    return [globs] if isinstance(globs, str) else list(globs)
