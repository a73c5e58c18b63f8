"""Goes through two runs step by step, and collects the findings."""

import collections
import dataclasses
import difflib
from collections.abc import Collection, Iterable, Sequence

from tf1compat.regression.judge.findings import Divergence, Findings, Side, StepDivergence, Track, track_key
from tf1compat.regression.judge.measure import Measurement, is_uniform, measure
from tf1compat.regression.judge.pairing import Pair, pair_up
from tf1compat.regression.judge.pictures import picture_of
from tf1compat.regression.judge.tolerance import Tolerances
from tf1compat.regression.name_map import NameMap
from tf1compat.regression.probe import globs
from tf1compat.regression.store.recording import Recording
from tf1compat.regression.store.snapshots import Snapshot
from tf1compat.regression.values import GROUPS, OWN, Run, Step, Value, runtime_of

_MOST_PICTURES = 8
_MOST_SUGGESTIONS = 40
_MOST_NAMES_IN_NOTE = 6
_NOTES = {
    "replaced": "The script's own values differed for these inputs, and the replay replaced them, so the code that "
    "makes them is not checked (if they should repeat, record with --no-replay GLOB)",
    "nan": "NaN at the same places on both sides",
    "infinity": "Infinite at the same places on both sides",
    "renamed": "Named differently by the two releases, and paired as the same result of the same statement",
    "left out": "Watched, but not compared, because the two releases build these statements differently",
}


@dataclasses.dataclass
class Rules:
    names: NameMap
    tolerances: Tolerances
    only: Sequence[str] = ()
    ignore: Sequence[str] = ()
    repeatable: Collection[str] = ()  # Inputs that the reference's script gives the same in every run.


def walk(reference: Run, candidate: Run, rules: Rules) -> Findings:
    findings = Findings(_side(reference), _side(candidate))
    for label, run in ("reference", reference), ("candidate", candidate):
        if isinstance(run, Recording):
            if not run.complete:
                findings.problems.append(f"{run.path} is incomplete: after {len(run)} steps, {run._ending}")
            for note in run._notes:
                (findings.problems if note["gap"] else findings.notes).append(f"In the {label}, {note['text']}")
    if isinstance(reference, Snapshot) or isinstance(candidate, Snapshot):
        reference, candidate = _as_snapshot(reference), _as_snapshot(candidate)
    _Walk(reference, candidate, rules, findings).run()
    return findings


def _side(run: Run) -> Side:
    if isinstance(run, Recording):
        return Side(run.path, run.about, len(run), run.complete)
    return Side(run.path, run.about, None)


def _as_snapshot(run: Run) -> Run:
    return Snapshot(run.path, {}, run._final_values()) if isinstance(run, Recording) else run


class _Walk:
    def __init__(self, reference: Run, candidate: Run, rules: Rules, findings: Findings) -> None:
        self._reference, self._candidate, self._rules, self._findings = reference, candidate, rules, findings
        is_native = reference.about.get("native") or candidate.about.get("native")
        self._across_releases = not is_native and runtime_of(reference.about) != runtime_of(candidate.about)
        self._noted: dict[str, dict[str, None]] = collections.defaultdict(dict)
        self._selected: dict[tuple[tuple[str, str], ...], bool] = {}
        self._pictures = self._replayed = 0

    def run(self) -> None:
        lengths = len(self._reference), len(self._candidate)
        for number in range(min(lengths)):
            is_last = lengths == (number + 1, number + 1) and self._findings.reference.complete
            self._step(number, is_last and self._findings.candidate.complete)
        if lengths[0] > lengths[1] and self._findings.candidate.complete:
            facts = dict(self._reference._step(lengths[1]).facts)
            self._diverge(StepDivergence(lengths[1], "step_only_reference", facts, None, lengths[0] - lengths[1]))
        elif lengths[1] > lengths[0] and self._findings.reference.complete:
            facts = dict(self._candidate._step(lengths[0]).facts)
            self._diverge(StepDivergence(lengths[0], "step_only_candidate", None, facts, lengths[1] - lengths[0]))
        self._conclude()

    def _diverge(self, found: Divergence | StepDivergence) -> None:
        self._findings.divergences.append(found)

    def _step(self, number: int, is_last: bool) -> None:
        theirs, ours = self._reference._step(number), self._candidate._step(number)
        if theirs.facts.get("error") != ours.facts.get("error"):
            if not any(isinstance(found, StepDivergence) for found in self._findings.divergences):
                self._diverge(StepDivergence(number, "step_error", dict(theirs.facts), dict(ours.facts)))
            return
        values = _comparable(theirs, ours, is_last), _comparable(ours, theirs, is_last)
        pairs, left_out = pair_up(*values, self._rules.names, self._across_releases)
        self._note("left out", (value.name for value in left_out if self._is_selected([value])))
        own = {value.name: value for value in ours.with_roles(OWN)}
        strays = []
        for pair in pairs:
            if self._is_selected(pair.sides):
                found = self._judge(number, pair, own)
                track = self._findings.tracks.get(track_key(pair))
                if track is None:
                    track = self._findings.tracks[track_key(pair)] = Track(pair)
                    strays += [pair] if len(pair.sides) == 1 else []
                track.add(found)
                self._illustrate(track, found)
                if track.first is found:
                    self._diverge(found)
        self._suggest(strays)

    def _judge(self, number: int, pair: Pair, own: dict[str, Value]) -> Divergence:
        reference, candidate = pair
        if reference is None or candidate is None:
            return Divergence(number, pair, Measurement("only_reference" if reference else "only_candidate"), None)
        tolerance = self._rules.tolerances.of(reference, candidate)
        measurement = measure(reference, candidate, tolerance)
        if measurement.kind is None and any(value.facts.get("replayed", "same") != "same" for value in pair.sides):
            self._replayed += 1
        else:
            self._findings.compared += 1
        if measurement.kind is None and candidate.facts.get("replayed") == "changed" and candidate.name in own:
            original = dataclasses.replace(own[candidate.name], role=candidate.role)
            deviation = measure(reference, original, tolerance)
            if deviation.kind is not None and self._should_repeat(reference, original):
                self._findings.compared += 1
                return Divergence(number, Pair(reference, original), deviation, tolerance, is_own_input=True)
            self._note("replaced", [candidate.name] if deviation.kind else [])
        self._note("nan", [reference.name] if measurement.shared_nan else [])
        self._note("infinity", [reference.name] if measurement.shared_infinity else [])
        if reference.name != candidate.name and not self._rules.names.targets(reference.name):
            self._note("renamed", [f"{reference.name} -> {candidate.name}"])
        return Divergence(number, pair, measurement, tolerance)

    def _should_repeat(self, reference: Value, own: Value) -> bool:
        """A variable that both scripts fill with one number was not drawn at random."""
        if reference.name in self._rules.repeatable:
            return True
        return (
            reference.role == "initial"
            and reference.dtype.startswith("float")
            and all(map(is_uniform, (reference, own)))
        )

    def _illustrate(self, track: Track, found: Divergence) -> None:
        (reference, candidate), measurement = found.pair, found.measurement
        if reference is None or candidate is None or measurement.kind in ("shape", "dtype"):
            return
        if reference.size == 1 and "fetch" in (reference.role, candidate.role) and "float" in reference.dtype:
            track.curve.add(found.step, measurement.largest, *(float(side.read().item()) for side in found.pair.sides))
        if track.first is found and self._pictures < _MOST_PICTURES:
            element = measurement.largest_at if measurement.kind == "values" else measurement.first or 0
            track.picture = picture_of(reference, candidate, element)
            self._pictures += track.picture is not None

    def _is_selected(self, sides: list[Value]) -> bool:
        key = tuple((value.name, value.role) for value in sides)
        if key not in self._selected:
            only, ignore = self._rules.only, self._rules.ignore
            is_wanted = not only or any(globs.matches(only, *side) for side in key)
            self._selected[key] = is_wanted and not any(globs.matches(ignore, *side) for side in key)
        return self._selected[key]

    def _suggest(self, strays: list[Pair]) -> None:
        """For each name that only the reference has: one of the same shape, with the same values or a like name."""
        suggestions = self._findings.suggestions
        free = [pair.candidate for pair in strays if pair.candidate]
        for reference in [pair.reference for pair in strays if pair.reference][:_MOST_SUGGESTIONS]:
            if reference.name in suggestions or len(suggestions) >= _MOST_SUGGESTIONS:
                continue
            likeness = {
                value: difflib.SequenceMatcher(None, reference.name, value.name).ratio()
                for value in free
                if (value.group, value.shape) == (reference.group, reference.shape)
                and value.name not in suggestions.values()
            }
            ranked = sorted(likeness, key=lambda value: -likeness[value])[:3]
            equal = [
                each for each in ranked if not measure(reference, each, self._rules.tolerances.of(reference, each)).kind
            ]
            choices = equal or [each for each in ranked if likeness[each] >= 0.6 or len(ranked) == 1]
            if choices:
                suggestions[reference.name] = choices[0].name

    def _note(self, topic: str, names: Iterable[str]) -> None:
        self._noted[topic].update(dict.fromkeys(names))

    def _conclude(self) -> None:
        findings, rules = self._findings, self._rules
        if not findings.compared:
            if self._replayed:
                problem = "Every value in common was replayed, not computed: record the candidate with --no-replay GLOB"
            elif self._selected and not any(self._selected.values()):
                problem = "--only and --ignore leave nothing to compare"
            else:
                problem = "The two files have no tensor in common" + (": pair names with --map" * bool(findings.tracks))
            findings.problems.append(problem)
        for topic, text in _NOTES.items():
            if names := list(self._noted[topic]):
                more = len(names) - _MOST_NAMES_IN_NOTE
                findings.notes.append(
                    f"{text}: {', '.join(names[:_MOST_NAMES_IN_NOTE])}" + f" and {more} more" * (more > 0)
                )
        seen = {side for key in self._selected for side in key}
        for option, patterns in {
            "only": rules.only,
            "ignore": rules.ignore,
            "tolerance": rules.tolerances.by_glob,
        }.items():
            for glob in patterns:
                if not any(globs.matches([glob], *side) for side in seen):
                    findings.notes.append(f"--{option} {glob} matched nothing")
        findings.notes += [f"The name map's {name} is not in the reference" for name in rules.names.unused()]


def _comparable(step: Step, other: Step, is_last: bool) -> list[Value]:
    """Leaves out the copies of variables that the other run did not choose to store at this point."""
    stored = {value.role for value in other.values}
    values = []
    for value in step.with_roles(*GROUPS):
        if value.role == "variable" and "variable" not in stored:
            if other.facts.get("updates") or not value.facts.get("updated"):
                continue
        elif value.role == "final" and "final" not in stored and not is_last:
            continue
        values.append(value)
    return values
