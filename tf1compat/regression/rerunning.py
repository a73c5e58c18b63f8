"""Settles a comparison, with as many further runs as it takes to tell rounding and chance from error."""

import collections
import contextlib
import dataclasses
import os
import tempfile
from collections.abc import Callable

from tf1compat.regression import capture, cores
from tf1compat.regression.comparison import examine
from tf1compat.regression.judge.evidence import UPDATED, Evidence
from tf1compat.regression.judge.findings import Divergence, Findings, Track
from tf1compat.regression.judge.shaking import WIDE
from tf1compat.regression.judge.walk import Rules
from tf1compat.regression.name_map import NameMap
from tf1compat.regression.store.recording import Recording
from tf1compat.regression.values import INPUTS

# Records into a path, says on a terminal what it is doing, and returns what went wrong.
Record = Callable[[str, capture.Options, str], str | None]
_FAR_BEYOND = 100


def settle(
    reference: str, candidate: str, options: capture.Options, rules: Rules, old: Record | None, new: Record
) -> Findings:
    """`options` are those that replayed the reference into the candidate. Without `old`, only the candidate reruns."""
    evidence = Evidence(can_rerun_reference=old is not None)
    rules = dataclasses.replace(rules, evidence=evidence)
    findings, failure = examine(reference, candidate, rules), None
    rounds = [(old, 1), (new, 1), (old, -1), (new, -1), (old, 2)] if old else [(new, 1), (new, -1), (new, 2)]
    for record, pattern in [*rounds, (old or new, WIDE), (old or new, -WIDE)]:
        if pattern == WIDE and findings.verdict == "different":
            evidence.seldom_off |= _seldom_off(findings)
            findings = examine(reference, candidate, rules)
        if not _needs_more(findings, evidence):
            break
        is_old = record is old
        side = evidence.reference if is_old else evidence.candidate
        doubted = [track for track in findings.tracks.values() if track.first or track.replayed == "sample"]
        has_inputs = any(track.role in INPUTS for track in doubted)
        again = dataclasses.replace(
            options,
            steps=options.steps if has_inputs else max(track.last_failed_step for track in doubted) + 1,
            names=None if is_old else options.names,
            shake=pattern,
            # A new seed shows what is random. The same one keeps a script on its path, and shows what else varies.
            fresh_seed=has_inputs and side.count % 2 == 0,
        )
        with tempfile.TemporaryDirectory(prefix="tf1-") as folder:
            path = os.path.join(folder, "again.h5")
            is_first = is_old and not side.count
            with _with_other_sums(findings, reference) if is_first else contextlib.nullcontext():
                failure = record(
                    path, again, f"measuring rounding {'on the old TensorFlow' if is_old else 'under tf1 run'}"
                )
            if not os.path.exists(path):
                break
            with Recording(reference) as theirs, Recording(candidate) as ours, Recording(path) as rerun:
                keys = {(track.pair.sides[0].group, track.name) for track in doubted}
                keys |= {(group, name) for own, name in keys if own in UPDATED for group in UPDATED}
                side.learn(theirs, theirs if is_old else ours, rerun, NameMap() if is_old else rules.names, keys)
        findings = examine(reference, candidate, rules)
    if failure:
        findings.notes.insert(0, f"A further run, to measure rounding, did not finish: {failure.splitlines()[0]}")
    return findings


def _with_other_sums(findings: Findings, reference: str) -> contextlib.AbstractContextManager[None]:
    """Early releases added up each core's share of a sum one by one. No shake shows the bias that this gives a loss."""
    is_fetch_off = any(track.first and track.role == "fetch" for track in findings.tracks.values())
    if is_fetch_off and cores.count() > 1 and not cores.decide_draws(reference):
        return cores.limited_to(cores.count() // 2)
    return contextlib.nullcontext()


def _seldom_off(findings: Findings) -> set[str]:
    steps, failed = collections.Counter[str](), collections.Counter[str]()
    for track in (track for track in findings.tracks.values() if track.role in UPDATED):
        steps[track.name] += track.steps
        failed[track.name] += track.failed_steps
    return {name for name in steps if 0 < 3 * failed[name] <= steps[name]}


def _needs_more(findings: Findings, evidence: Evidence) -> bool:
    runs = evidence.witness.count
    if findings.verdict != "different":
        return not runs and any(track.replayed == "sample" for track in findings.tracks.values())
    if not all(isinstance(found, Divergence) for found in findings.divergences):
        return False
    return not any(_is_settled(track, evidence) for track in findings.tracks.values())


def _is_settled(track: Track, evidence: Evidence) -> bool:
    """Whether no further run could excuse it."""
    first = track.first
    if first is None:
        return False
    if first.is_own_input:
        return evidence.witness.count >= 2 or (first.explanation is not None and "law" in first.pair.sides[0].facts)
    if first.measurement.kind not in ("values", "update", "scale"):
        return True
    # Rounding may cross a kink, such as a ReLU's, that no further run has crossed yet; but not in every step.
    # It may also be on one side only, where the other's kernel cancels exactly.
    runs = min(evidence.witness.count, evidence.candidate.count)
    return runs >= 1 and track.failed_steps == track.steps >= 2 and first.error > _FAR_BEYOND * first.noise
