"""Checks a project without running it."""

import collections
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tf1compat.migration import blind_spots, own_imports, porting, running, undefined_names
from tf1compat.migration.asking import Answer, Question, Setting, ask
from tf1compat.migration.discovery import discover, is_excluded, shown
from tf1compat.migration.findings import Finding, Kind, Place
from tf1compat.migration.libraries import Libraries
from tf1compat.migration.project import Program, Project
from tf1compat.names.usage import Use
from tf1compat.releases import Release

_PYTHON_2 = (
    "The code is Python 2 ({}). Besides the syntax, mind `/` on integers, round(), and map() and zip() as lists."
)
_LESSER_VERDICTS = {
    Kind.NOT_INSTALLED: "needs-install",
    Kind.BROKEN_BEFORE: "may-fail",
    Kind.UNVERIFIED: "unverified",
    Kind.DIFFERENCE: "runs-with-differences",
}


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
    loads_tensorflow: bool = False,
) -> Result:
    if tf is not None:
        Release.of(tf)
    found, project = discover(paths, excluded), Project()
    programs = project.programs(found, tf, python2)
    files = list(dict.fromkeys(file for program in programs for file in program.files))
    checker = _Checker(project, files, programs, target, excluded)
    if not target:
        checker.look_up(programs, loads_tensorflow)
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
        self._set_attributes = {name.rpartition(".")[2] for file in files for name in project.usage(file).assigned}
        self._assigned = set[str]().union(*(project.usage(file).assigned for file in files))
        # What calls such a file's functions is out of sight.
        self._uncalled = {one.entry for one in programs if not project.usage(one.entry).has_main_guard}
        self._entries = {one.entry for one in programs}
        self._worst: dict[tuple[str, Release, bool, tuple[str, ...]], set[Finding]] = {}
        self._looked_up: dict[tuple[str, Release, bool], list[tuple[Use, Answer]]] = {}

    def look_up(self, programs: list[Program], loads_tensorflow: bool) -> None:
        """Has the libraries asked for what the tables cannot tell, in as few processes as will do."""
        keys = {(path, one.release, one.python2_reason is not None) for one in programs for path in one.files}
        uses: dict[Setting, dict[tuple[str, Release, bool], list[Use]]] = collections.defaultdict(dict)
        for path, release, python2 in (key for key in keys if not is_excluded(key[0], self.excluded)):
            setting = self._libraries.setting(path, release if loads_tensorflow else None, python2)
            uses[setting][path, release, python2] = [
                *self._libraries.to_look_up(path, python2),
                *self._doubts(path, release),
            ]
        for setting, by_file in uses.items():
            questions = [Question(use.name, use.is_import) for own in by_file.values() for use in own]
            answers = ask(setting, questions, loads_tensorflow)
            for key, own in by_file.items():
                self._looked_up[key] = [(use, answers[Question(use.name, use.is_import)]) for use in own]

    def _doubts(self, path: str, release: Release) -> Iterator[Use]:
        has_wheel = self._libraries.has_wheel(path, release)
        for use in self._tensorflow_uses(path):
            is_judged = any(one.kind is not Kind.DIFFERENCE for one in running.findings(use, release, False, has_wheel))
            if running.is_in_doubt(use.name, release) and not (use.guard or is_judged):
                yield use._replace(name=f"tensorflow.{use.name}")

    def _tensorflow_uses(self, path: str) -> list[Use]:
        return [use for use in self.project.tensorflow_uses(path) if f"tensorflow.{use.name}" not in self._assigned]

    def add(self, program: Program) -> set[Finding]:
        """Notes a program's findings, and returns one of each sort."""
        python2, worst = program.python2_reason is not None, set[Finding]()
        for path in program.files:
            key = path, program.release, python2, program.import_path
            if key not in self._worst:
                self._worst[key] = set() if is_excluded(path, self.excluded) else self._add_file(*key)
            worst |= self._worst[key]
        if self.target and python2:
            finding = Finding(Kind.CHANGE, "Python 2", _PYTHON_2.format(program.python2_reason), blocks=True)
            self.places[finding].add(self.project.place(program.entry, 1, 1))
            worst.add(finding)
        return worst

    def _add_file(self, path: str, release: Release, python2: bool, roots: tuple[str, ...]) -> set[Finding]:
        findings = self._of_port(path, release, python2) if self.target else self._of_run(path, release, python2, roots)
        found = [(self.project.place(path, use.line, use.column), one) for use, one in findings]
        for problem in self.project.unreadable.get(path, ()):
            place = self.project.place(path, problem.line, problem.column, is_in_bytes=False)
            found.append((place, Finding(Kind.UNREADABLE, shown(path), problem.reason)))
        for place, finding in found:
            self.places[finding].add(place)
        return {Finding(finding.kind, "", "", finding.blocks) for _, finding in found}

    def _of_port(self, path: str, release: Release, python2: bool) -> Iterator[tuple[Use, Finding]]:
        assert self.target is not None
        yield from porting.findings(self._tensorflow_uses(path), self.project.usage(path), release, self.target)
        yield from self._libraries.findings(path, python2, is_port=True)

    def _of_run(
        self, path: str, release: Release, python2: bool, roots: tuple[str, ...]
    ) -> Iterator[tuple[Use, Finding]]:
        has_wheel = self._libraries.has_wheel(path, release)
        for use in self._tensorflow_uses(path):
            for finding in running.findings(use, release, self._may_be_unreached(use, path), has_wheel):
                yield use, finding
        yield from self._libraries.findings(path, python2, is_port=False)
        yield from blind_spots.findings(self.project, path)
        roots = (os.path.dirname(path), *roots) if python2 else roots
        own = list(self._libraries.own_uses(path))
        found = [(use, own_imports.problem(self.project, use.name, path, roots)) for use in own if use.is_import]
        lacking = tuple(use.name for use, one in found if one)
        found += [
            (use, own_imports.lacking_member(self.project, use.name, path, roots, self._set_attributes))
            for use in own
            if not (use.is_import or use.name.startswith(lacking) or "setattr" in self._mentioned)
        ]
        if path not in self.project.notebooks:
            found += undefined_names.findings(self.project.usage(path), python2, self._set_attributes)
        found += [(use, answer.finding(use.name)) for use, answer in self._looked_up[path, release, python2]]
        yield from ((use, one.in_code(self._may_be_unreached(use, path))) for use, one in found if one)

    def _may_be_unreached(self, use: Use, path: str) -> bool:
        if use.is_for_main and path not in self._entries:
            return True
        is_called = use.function in self._mentioned or use.function in ("", "main") or use.function.startswith("__")
        is_called |= use.function.startswith("test") and "test" in f"{os.path.basename(path)} {use.owner}".lower()
        is_idle = use.function and use.owner and use.owner not in self._mentioned and "Test" not in use.owner
        return use.is_conditional or not ((is_called and not is_idle) or path in self._uncalled)


def _verdict(findings: set[Finding], target: str | None) -> str:
    kinds = {finding.kind for finding in findings}
    if any(finding.blocks for finding in findings):
        return "needs-changes" if target else "blocked"
    if Kind.UNREADABLE in kinds:
        return "incomplete"
    if target:
        return "ready"
    return next((verdict for kind, verdict in _LESSER_VERDICTS.items() if kind in kinds), "runs")


def _reading_order(place: Place) -> tuple[str, int, int, int]:
    return place.file, place.cell or 0, place.line, place.column
