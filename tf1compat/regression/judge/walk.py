"""Goes through two runs step by step, and collects the findings."""

import collections
import dataclasses
import datetime
import difflib
import math
import re
from collections.abc import Iterable, Sequence

from tf1compat.regression.conversions import Converter
from tf1compat.regression.judge.evidence import Evidence
from tf1compat.regression.judge.findings import Divergence, Findings, Side, StepDivergence, Track, track_key
from tf1compat.regression.judge.inputs import Inputs
from tf1compat.regression.judge.measure import Measurement, measure
from tf1compat.regression.judge.pairing import Pair, pair_up
from tf1compat.regression.judge.pictures import picture_of
from tf1compat.regression.judge.results import Results
from tf1compat.regression.judge.tolerance import Tolerances
from tf1compat.regression.judge.updates import Starts
from tf1compat.regression.name_map import NameMap
from tf1compat.regression.probe import globs
from tf1compat.regression.store.recording import Recording
from tf1compat.regression.store.snapshots import Snapshot
from tf1compat.regression.values import DETAILS, GROUPS, INPUTS, Run, Step, Value, runtime_of

_MOST_PICTURES = 8
_MOST_SUGGESTIONS = 40
_MOST_NAMES_IN_NOTE = 6
# How full a queue is, and a switch that each release of Keras feeds in its own way. What it switches is compared.
_INCIDENTAL = re.compile(r"summary/.*(fraction_(of|over)_\w+_full|bucket_queue_\d+/size)|(.*/)?keras_learning_phase:0")
_NOTES = {
    "nan": "NaN at the same places on both sides",
    "infinity": "Infinite at the same places on both sides",
    "renamed": "Named differently by the two releases, and paired as the same result of the same statement",
    "incidental": "Left out, because they are a library's bookkeeping or depend on the timing of threads",
    "read first": "Read before their updates on both sides, where the graph allows either order",
    "reseeded": "Drawn from the same distribution with another seed, which docs/running.md explains under Seeds; "
    "--ignore @initial judges the rest",
    "left out": "Watched, but not compared, because the two releases build these statements differently",
}


@dataclasses.dataclass
class Rules:
    names: NameMap
    tolerances: Tolerances
    only: Sequence[str] = ()
    ignore: Sequence[str] = ()
    evidence: Evidence | None = None  # None where nothing can be run again.
    converter: Converter = dataclasses.field(default_factory=Converter)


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
    rules.converter.check_used(reference.path)
    return findings


def _side(run: Run) -> Side:
    if isinstance(run, Recording):
        return Side(run.path, run.about, len(run), run.complete, run._ending)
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
        self._floats: collections.Counter[bool] = collections.Counter()  # Computed ones, by whether they hold a number.
        self._inputs, self._results = (
            Inputs(rules.tolerances, rules.evidence),
            Results(rules.tolerances, rules.evidence),
        )
        self._starts = Starts(bool(candidate.about.get("resync")))
        # Native code records only what it chooses to.
        self._version = 1 if is_native else min(getattr(run, "_version", 1) for run in (reference, candidate))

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
        theirs, ours = self._rules.converter.applied(self._reference._step(number)), self._candidate._step(number)
        if theirs.facts.get("error") != ours.facts.get("error"):
            if not any(isinstance(found, StepDivergence) for found in self._findings.divergences):
                self._diverge(StepDivergence(number, "step_error", dict(theirs.facts), dict(ours.facts)))
            return
        values = [self._essential(_comparable(*steps, is_last)) for steps in ((theirs, ours), (ours, theirs))]
        pairs, left_out = pair_up(values[0], values[1], self._rules.names, self._across_releases)
        self._note("left out", (value.name for value in left_out if self._is_selected([value])))
        self._note("read first", theirs.facts.get("read_first", ()))
        self._starts.enter(theirs)
        pairs = [pair for pair in pairs if _is_judged(pair) and self._is_selected(pair.sides)]
        judged = [self._judge(number, pair, (theirs, ours)) for pair in pairs]
        self._results.judge_together(judged, self._starts.current)
        self._starts.leave(theirs)
        strays = [pair for pair in pairs if len(pair.sides) == 1 and track_key(pair) not in self._findings.tracks]
        for found in judged:
            if found.pair.sides[0].role not in DETAILS or found.measurement.kind:
                self._keep(found)
        self._suggest(strays)

    def _essential(self, values: list[Value]) -> list[Value]:
        values = [value for value in values if value.facts.get("since", 1) <= self._version]
        incidental = [value for value in values if value.facts.get("bookkeeping") or _INCIDENTAL.match(value.name)]
        self._note("incidental", (value.name for value in incidental))
        return [value for value in values if value not in incidental]

    def _keep(self, found: Divergence) -> None:
        track = self._findings.tracks.setdefault(track_key(found.pair), Track(found.pair))
        track.add(found)
        self._illustrate(track, found)
        if track.first is found:
            self._diverge(found)

    def _judge(self, number: int, pair: Pair, steps: tuple[Step, Step]) -> Divergence:
        reference, candidate = pair
        if reference is None or candidate is None:
            return Divergence(number, pair, Measurement("only_reference" if reference else "only_candidate"), None)
        is_variable = reference.role in ("variable", "final")
        found = self._results.judge(
            number, reference, candidate, self._starts.current.get(reference.name) if is_variable else None
        )
        if reference.role == "initial" and (found.measurement.kind or found.measurement.distance):
            self._starts.current.pop(reference.name, None)
        if found.measurement.kind is None and "replayed" in candidate.facts:
            found = self._inputs.judge(number, reference, candidate, steps)
            if found.is_own_input and found.measurement.kind == "values" and "law" in reference.facts:
                self._note("reseeded", [reference.name] if reference.role == "initial" else [])
        elif found.measurement.kind is None and reference.facts.get("replayed", "same") != "same":
            found.replayed = "unchecked"
        self._count(found)
        self._note("nan", [reference.name] if found.measurement.shared_nan else [])
        self._note("infinity", [reference.name] if found.measurement.shared_infinity else [])
        if reference.name != candidate.name and reference.role not in DETAILS:
            if not self._rules.names.targets(reference.name):
                self._note("renamed", [f"{reference.name} -> {candidate.name}"])
        return found

    def _count(self, found: Divergence) -> None:
        value, measurement = found.pair.sides[0], found.measurement
        if found.replayed:
            self._replayed += 1
        elif value.role not in DETAILS or measurement.kind:
            self._findings.compared += 1
        if (
            found.tolerance
            and value.size
            and value.role not in (*INPUTS, *DETAILS)
            and value.facts.get("updated", True)
        ):
            self._floats[measurement.has_number] += 1

    def _illustrate(self, track: Track, found: Divergence) -> None:
        (reference, candidate), measurement = found.pair, found.measurement
        if (
            reference is None
            or candidate is None
            or measurement.kind in ("shape", "dtype", "distribution")
            or found.replayed
        ):
            return
        if reference.size == 1 and "fetch" in (reference.role, candidate.role) and "float" in reference.dtype:
            track.curve.add(found.step, measurement.largest, *(float(side.read().item()) for side in found.pair.sides))
        if track.first is found and self._pictures < _MOST_PICTURES:
            element = measurement.largest_at if measurement.kind == "values" else measurement.first or 0
            track.picture = picture_of(reference, candidate, element)
            self._pictures += track.picture is not None

    def _is_selected(self, sides: list[Value]) -> bool:
        key = tuple((value.name, "random" if value.role in DETAILS else value.role) for value in sides)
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
                if reference.role == "feed":
                    self._findings.renamed_feeds[reference.name] = choices[0].name

    def _note(self, topic: str, names: Iterable[str]) -> None:
        self._noted[topic].update(dict.fromkeys(names))

    def _conclude(self) -> None:
        findings, rules = self._findings, self._rules
        for found in self._inputs.other_distributions():
            track = findings.tracks[track_key(found.pair)]
            if track.first is None:
                track.first, track.failed_steps, track.needed_atol, track.needed_rtol = found, 1, math.inf, math.inf
                findings.compared += 1
                later = [index for index, other in enumerate(findings.divergences) if other.step >= found.step]
                findings.divergences.insert(later[0] if later else len(findings.divergences), found)
        if self._floats[False] > self._floats[True]:
            findings.problems.append("Most of what both runs computed is NaN throughout, which proves nothing")
        findings.problems += self._results.problems()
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
        findings.ignored = list(dict.fromkeys(key[0][0] for key, is_wanted in self._selected.items() if not is_wanted))
        evidence, tolerances = rules.evidence, rules.tolerances
        findings.settings = {
            "date": datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds"),
            "rtol": tolerances.rtol,
            "atol": tolerances.atol,
            "tolerances": {glob: pair._asdict() for glob, pair in tolerances.by_glob.items()},
            "only": list(rules.only),
            "ignore": list(rules.ignore),
            "further_runs": evidence and evidence.reference.count + evidence.candidate.count,
        }


def _is_judged(pair: Pair) -> bool:
    """Seeds matter only where a replay kept the draws themselves from being compared."""
    role = pair.sides[0].role
    return role not in DETAILS or (len(pair.sides) == 2 and (role != "seed" or "replayed" in pair.sides[1].facts))


def _comparable(step: Step, other: Step, is_last: bool) -> list[Value]:
    """Leaves out the copies of variables that the other run did not choose to store at this point."""
    stored = {value.role for value in other.values}
    values = []
    for value in step.with_roles(*GROUPS, *DETAILS):
        if value.role == "variable" and "variable" not in stored:
            if other.facts.get("updates") or not value.facts.get("updated"):
                continue
        elif value.role == "final" and "final" not in stored and not is_last:
            continue
        values.append(value)
    return values
