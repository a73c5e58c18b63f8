"""Checks a project without running it."""

import collections
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tf1compat.migration import porting, running
from tf1compat.migration.discovery import discover, is_excluded, shown
from tf1compat.migration.findings import Finding, Kind, Place
from tf1compat.migration.libraries import Libraries
from tf1compat.migration.project import Program, Project
from tf1compat.names.usage import Use
from tf1compat.releases import Release

_PYTHON_2 = (
    "The code is Python 2 ({}). Besides the syntax, mind `/` on integers, round(), and map() and zip() as lists."
)


@dataclass
class Result:
    target: str | None
    files: int
    skipped: dict[str, str]
    programs: list[Program]
    verdicts: dict[str, str]  # By each program's entry.
    groups: dict[Finding, list[Place]]  # Worst first.

    @property
    def verdict(self) -> str:
        return _verdict(set(self.groups), self.target)

    @property
    def exit_status(self) -> int:
        if any(finding.blocks for finding in self.groups):
            return 1
        return 2 if any(finding.kind is Kind.UNREADABLE for finding in self.groups) else 0


def check(
    paths: Sequence[str],
    *,
    target: str | None = None,
    tf: str | None = None,
    python2: bool | None = None,
    excluded: Sequence[str] = (),
) -> Result:
    if tf is not None:
        Release.of(tf)
    found, project = discover(paths, excluded), Project()
    programs = project.programs(found, tf, python2)
    files = list(dict.fromkeys(file for program in programs for file in program.files))
    checker = _Checker(project, files, programs, target, excluded)
    verdicts = {program.entry: _verdict(checker.add(program), target) for program in programs}
    for folder, reason in found.unlisted.items():
        checker.places[Finding(Kind.UNREADABLE, shown(folder), reason)].add(Place(shown(folder), None, 1, 1))

    kinds = list(Kind)
    groups = {finding: sorted(places, key=_reading_order) for finding, places in checker.places.items()}
    order = sorted(
        groups, key=lambda one: (kinds.index(one.kind), not one.blocks, _reading_order(groups[one][0]), one.name)
    )
    skipped = {shown(folder): reason for folder, reason in found.skipped.items()}
    count = sum(not is_excluded(file, excluded) for file in files)
    return Result(target, count, skipped, programs, verdicts, {finding: groups[finding] for finding in order})


class _Checker:
    def __init__(
        self, project: Project, files: list[str], programs: list[Program], target: str | None, excluded: Sequence[str]
    ) -> None:
        self.project, self.target, self.excluded = project, target, excluded
        self.places: dict[Finding, set[Place]] = collections.defaultdict(set)
        self._libraries = Libraries(project, files)
        self._mentioned = set[str]().union(*(project.usage(file).mentioned for file in files))
        self._assigned = set[str]().union(*(project.usage(file).assigned for file in files))
        # What calls such a file's functions is out of sight.
        self._uncalled = {one.entry for one in programs if not project.usage(one.entry).has_main_guard}
        self._worst: dict[tuple[str, Release, bool], set[Finding]] = {}

    def add(self, program: Program) -> set[Finding]:
        """Notes a program's findings, and returns one of each sort."""
        python2, worst = program.python2_reason is not None, set[Finding]()
        for path in program.files:
            key = path, program.release, python2
            if key not in self._worst:
                self._worst[key] = set() if is_excluded(path, self.excluded) else self._add_file(*key)
            worst |= self._worst[key]
        if self.target and python2:
            finding = Finding(Kind.CHANGE, "Python 2", _PYTHON_2.format(program.python2_reason), blocks=True)
            self.places[finding].add(self.project.place(program.entry, 1, 1))
            worst.add(finding)
        return worst

    def _add_file(self, path: str, release: Release, python2: bool) -> set[Finding]:
        found = [
            (self.project.place(path, use.line, use.column), one) for use, one in self._findings(path, release, python2)
        ]
        for problem in self.project.unreadable.get(path, ()):
            place = self.project.place(path, problem.line, problem.column, is_in_bytes=False)
            found.append((place, Finding(Kind.UNREADABLE, shown(path), problem.reason)))
        for place, finding in found:
            self.places[finding].add(place)
        return {Finding(finding.kind, "", "", finding.blocks) for _, finding in found}

    def _findings(self, path: str, release: Release, python2: bool) -> Iterator[tuple[Use, Finding]]:
        uses = [use for use in self.project.tensorflow_uses(path) if f"tensorflow.{use.name}" not in self._assigned]
        if self.target:
            yield from porting.findings(uses, self.project.usage(path), release, self.target)
        else:
            has_wheel = self._libraries.has_wheel(path, release)
            for use in uses:
                for finding in running.findings(use, release, self._may_be_unreached(use, path), has_wheel):
                    yield use, finding
        yield from self._libraries.findings(path, python2, is_port=self.target is not None)

    def _may_be_unreached(self, use: Use, path: str) -> bool:
        is_called = (
            use.function in self._mentioned or use.function in ("", "main") or use.function.startswith(("__", "test"))
        )
        return use.is_conditional or not (is_called or path in self._uncalled)


def _verdict(findings: set[Finding], target: str | None) -> str:
    kinds = {finding.kind for finding in findings}
    if any(finding.blocks for finding in findings):
        return "needs-changes" if target else "blocked"
    if Kind.UNREADABLE in kinds:
        return "incomplete"
    if target:
        return "ready"
    return "runs-with-differences" if Kind.DIFFERENCE in kinds else "runs"


def _reading_order(place: Place) -> tuple[str, int, int, int]:
    return place.file, place.cell or 0, place.line, place.column
