"""A check's result as text, and as JSON."""

import collections
import itertools
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from tf1compat.migration.check import Result
from tf1compat.migration.discovery import shown
from tf1compat.migration.findings import Finding, Kind, Place
from tf1compat.migration.forms import TARGETS
from tf1compat.migration.project import Program
from tf1compat.project.inference import NO_EVIDENCE
from tf1compat.releases import Release

JSON_VERSION = 1
_WIDTH = 100
_MOST_PLACES = 5  # For a finding that no edit of those places would mend.
_HEADINGS = {
    Kind.BLOCKED: "Blocked",
    Kind.TRAP: "Silent traps: after a plain rename these may run, and mean something else",
    Kind.CHANGE: "Changes",
    Kind.UNREADABLE: "Not read",
    Kind.NOT_INSTALLED: "Not installed",
    Kind.BROKEN_BEFORE: "Fails if it is reached",
    Kind.UNVERIFIED: "Not checked",
    Kind.DIFFERENCE: "Known differences from the old release",
}
_CLAUSES = {
    Kind.BLOCKED: "blocked by {}",
    Kind.NOT_INSTALLED: "needs {} to be installed",
    Kind.BROKEN_BEFORE: "fails if it reaches {}",
    Kind.UNVERIFIED: "could not check {}",
    Kind.DIFFERENCE: "has known differences in {}",
}


def as_dict(result: Result) -> dict[str, Any]:
    leading = _settings(result)[0][0]
    return {
        "version": JSON_VERSION,
        "target": result.target,
        "verdict": result.verdict,
        "exit_status": result.exit_status,
        **_choice(leading),
        "files": result.files,
        "skipped": [{"folder": folder, "reason": reason} for folder, reason in result.skipped.items()],
        "programs": [
            {"file": shown(program.entry), "verdict": result.verdicts[program.entry], **_choice(program)}
            for program in result.programs
        ],
        "findings": [
            {**finding._asdict(), "kind": finding.kind.value, **place._asdict()}
            for finding, places in result.groups.items()
            for place in places
        ],
    }


def _choice(program: Program | None) -> dict[str, Any]:
    return {
        "era": program and str(program.release),
        "era_evidence": program and program.release_reason,
        "python2": bool(program and program.python2_reason),
        "python2_evidence": program and program.python2_reason,
    }


def as_text(result: Result) -> str:
    lines = [f"Checked {_counted(result.files, 'file')}."]
    if result.skipped:
        lines += wrapped(f"Skipped {_some([f'{folder} ({why})' for folder, why in result.skipped.items()], 8)}.")
    lines += _release_lines(result)
    for kind, groups in itertools.groupby(result.groups.items(), key=lambda group: group[0].kind):
        lines += ["", _HEADINGS[kind]]
        for finding, places in groups:
            lines += _group_lines(finding, places)
    return "\n".join([*lines, "", *wrapped(f"Verdict: {_verdict(result)}"), *_program_lines(result)])


def wrapped(text: str, indent: str = "") -> list[str]:
    options: dict[str, Any] = {"break_long_words": False, "break_on_hyphens": False}
    return textwrap.wrap(text, _WIDTH, initial_indent=indent, subsequent_indent=indent or "  ", **options)


def _settings(result: Result) -> Sequence[Sequence[Program | None]]:
    """The programs by release and dialect, the commonest first; in each, one with evidence leads."""
    alike: dict[tuple[Release, bool], list[Program]] = collections.defaultdict(list)
    for program in [program for program in result.programs if program.uses_tensorflow] or result.programs:
        alike[program.release, program.python2_reason is not None].append(program)
    groups = [sorted(group, key=lambda program: program.release_reason == NO_EVIDENCE) for group in alike.values()]
    return sorted(groups, key=lambda group: (group[0].release_reason == NO_EVIDENCE, -len(group))) or [[None]]


def _release_lines(result: Result) -> Iterator[str]:
    settings = _settings(result)
    for group in settings:
        programs = list(filter(None, group))
        for first in programs[:1]:
            if len(settings) > 1:
                yield from wrapped(f"For {_some([shown(program.entry) for program in programs], 3)}:")
            indent = "  " * (len(settings) > 1)
            release = (
                f"TensorFlow {first.release} ({first.release_reason})"
                if first.uses_tensorflow
                else "no use of TensorFlow found"
            )
            yield f"{indent}Release: {release}"
            yield f"{indent}Dialect: " + (f"Python 2 ({first.python2_reason})" if first.python2_reason else "Python 3")


def _group_lines(finding: Finding, places: list[Place]) -> Iterator[str]:
    if finding.kind is Kind.UNREADABLE:
        yield from (f"  {place}: {finding.message}" for place in places)
        return
    to_review = " (to review)" * (finding.kind in (Kind.TRAP, Kind.CHANGE) and not finding.blocks)
    yield f"  {finding.name}{f' -> {finding.replacement}' if finding.replacement else ''}{to_review}"
    yield from wrapped(finding.message + (f' See "{finding.guide}" in MIGRATION.md.' if finding.guide else ""), "    ")
    most = _MOST_PLACES if finding.kind in (Kind.UNVERIFIED, Kind.NOT_INSTALLED) else len(places)
    yield from (f"      {place}" for place in places[:most])
    yield from [f"      and {_counted(len(places) - most, 'more place')}"] * (len(places) > most)


def _names(result: Result, kind: Kind) -> list[str]:
    return list(dict.fromkeys(finding.name for finding in result.groups if finding.kind is kind))


def _verdict(result: Result) -> str:
    verdict = _port_verdict(result) if result.target else _run_verdict(result)
    if unread := _names(result, Kind.UNREADABLE):
        read = f"In the rest: {verdict}" if result.files > len(unread) or result.exit_status == 1 else ""
        verdict = f"could not check {_some(unread, 3)}. {read}".strip()
    return verdict


def _port_verdict(result: Result) -> str:
    def places(blocks: bool) -> int:
        edits = [one for one in result.groups if one.kind in (Kind.TRAP, Kind.CHANGE) and one.blocks == blocks]
        return sum(len(result.groups[finding]) for finding in edits)

    must = f"must change {_counted(places(True), 'place')}" if places(True) else "needs no change"
    review = f", and has {_counted(places(False), 'place')} to review" * bool(places(False))
    missing = _names(result, Kind.NOT_INSTALLED)
    lack = f" It imports {_some(missing, 8)}, not installed here." * bool(missing)
    return f"a port to {TARGETS[str(result.target)]} {must}{review}.{lack}"


def _run_verdict(result: Result) -> str:
    """A clause for each kind of finding, the worst first. Only a check that found none says that it runs unchanged."""
    clauses = [clause.format(_some(names, 6)) for kind, clause in _CLAUSES.items() if (names := _names(result, kind))]
    if not clauses:
        return "runs unchanged."
    if len(clauses) == 1 and _names(result, Kind.DIFFERENCE):
        return f"runs with known differences, in {_some(_names(result, Kind.DIFFERENCE), 6)}."
    if not (_names(result, Kind.BLOCKED) or _names(result, Kind.NOT_INSTALLED)):
        clauses.insert(0, "nothing is known to block it")
    needs_install = any("`tf1 install`" in finding.message for finding in result.groups)
    return f"{'; '.join(clauses)}." + " Run `tf1 install` first, and check again." * needs_install


def _program_lines(result: Result) -> Iterator[str]:
    programs = [program.entry for program in result.programs if program.uses_tensorflow]
    blocked = [shown(entry) for entry in programs if result.verdicts[entry] == "blocked"]
    if 0 < len(blocked) < len(programs):
        yield from wrapped(f"That concerns {len(blocked)} of {len(programs)} programs: {_some(blocked, 6)}.")


def _some(names: list[str], most: int) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
