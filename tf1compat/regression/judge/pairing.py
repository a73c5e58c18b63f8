"""Says which value of the reference is which of the candidate, within one step."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tf1compat.errors import Error
from tf1compat.regression.name_map import NameMap
from tf1compat.regression.values import Value

_PHASES = {"initial": 0, "seed": 0, "parameter": 1, "tensor": 1, "variable": 2, "final": 3}


class Pair(NamedTuple):
    reference: Value | None
    candidate: Value | None

    @property
    def sides(self) -> list[Value]:
        return [value for value in self if value is not None]


def match(
    references: Sequence[Value], candidates: Sequence[Value], names: NameMap, across_releases: bool
) -> dict[Value, Value]:
    """Maps candidates to references: by the name map, then by place, then by name.

    Releases name some ops differently. A `place` is the same only for the same result of the same statement,
    reached by the same calls, in files that are the same to the letter.
    """
    matches: dict[Value, Value] = {}
    by_name = {(value.group, value.name): value for value in candidates}
    for reference in references:
        found = (by_name.get((reference.group, target)) for target in names.targets(reference.name))
        candidate = next(filter(None, found), None)
        if candidate is not None and matches.setdefault(candidate, reference) is not reference:
            raise Error(f"the name map sends both {matches[candidate].name} and {reference.name} to {candidate.name}")
    taken = set(matches.values())

    def take(reference: Value, candidate: Value | None) -> None:
        if candidate is not None and candidate not in matches and reference not in taken:
            matches[candidate] = reference
            taken.add(reference)

    if across_releases:
        by_place = {value.facts["place"]: value for value in candidates if value.facts.get("place")}
        for reference in references:
            take(reference, by_place.get(reference.facts.get("place")))
    shared = _statements(references) & _statements(candidates)
    for reference in references:
        candidate = by_name.get((reference.group, reference.name))
        if candidate is not None and (not across_releases or _namesakes_agree(reference, candidate, shared)):
            take(reference, candidate)
    if across_releases:
        own = _by_source(value for value in candidates if value not in matches)
        for source, reference in _by_source(value for value in references if value not in taken).items():
            take(reference, own.get(source))
        summaries = _summaries_of_gradients(value for value in candidates if value not in matches)
        for tag, group in _summaries_of_gradients(value for value in references if value not in taken).items():
            for pair in zip(group, summaries[tag]) if len(group) == len(summaries.get(tag, ())) else ():
                take(*pair)
    return matches


def _summaries_of_gradients(values: Iterable[Value]) -> dict[str, list[Value]]:
    """By their tags, less the name of the gradient's own op, which each release chooses."""
    found: dict[str, list[Value]] = {}
    for value in values:
        if value.name.startswith("summary/") and "_grad/" in value.name:
            found.setdefault(re.sub(r"_grad/[^/]+", "_grad", value.name), []).append(value)
    return found


def _by_source(values: Iterable[Value]) -> dict[tuple[str, ...], Value]:
    """Another op may deliver a batch or a result in another release, as after `prefetch_to_device`."""
    found: dict[tuple[str, ...], list[Value]] = {}
    for value in values:
        if value.role in ("batch", "fetch") and value.facts.get("code") and not value.name.startswith("summary/"):
            source = value.role, value.facts["file"], value.facts["code"], value.name.rpartition(":")[2]
            found.setdefault(source, []).append(value)
    return {source: own[0] for source, own in found.items() if len(own) == 1}


def pair_up(
    references: Sequence[Value], candidates: Sequence[Value], names: NameMap, across_releases: bool
) -> tuple[list[Pair], list[Value]]:
    """The pairs in graph order, and the watched tensors left out because the releases build a statement differently."""
    matches = match(references, candidates, names, across_releases)
    shared = _statements(references) & _statements(candidates) if across_releases else set()
    left_out = []

    def is_kept(value: Value) -> bool:
        if value.role == "watch" and across_releases and (_is_inner(value) or value.facts.get("statement") in shared):
            left_out.append(value)
            return False
        return True

    ranks = {value: rank for rank, value in enumerate(_in_graph_order(candidates))}
    ranked = [
        (float(ranks[value]), Pair(matches.get(value), value)) for value in ranks if value in matches or is_kept(value)
    ]
    # What only the reference has goes after the tensor that came before it, and after whatever took its place.
    partners = {reference: candidate for candidate, reference in matches.items()}
    rank = -1
    ordered = list(ranks)
    for reference in _in_graph_order(references):
        if reference in partners:
            rank = max(rank, ranks[partners[reference]])
        elif is_kept(reference):
            while rank + 1 < len(ordered) and ordered[rank + 1] not in matches:
                rank += 1
            ranked.append((rank + 0.5, Pair(reference, None)))
    ranked.sort(key=lambda item: (_PHASES[item[1].sides[0].group], item[0]))
    return [pair for _, pair in ranked], left_out


def _in_graph_order(values: Iterable[Value]) -> list[Value]:
    return sorted(values, key=lambda value: (_PHASES[value.group], value.facts.get("order", 0)))


def _statements(values: Iterable[Value]) -> set[str]:
    return {value.facts["statement"] for value in values if value.facts.get("statement")}


def _is_inner(value: Value) -> bool:
    """Whether it is a means to a statement's result, or a stage of the backward pass."""
    return bool(value.facts.get("recipe"))


def _namesakes_agree(reference: Value, candidate: Value, shared_statements: set[str]) -> bool:
    """`dropout/mul` of one release need not be `dropout/mul` of another."""
    if reference.role != "watch" or candidate.role != "watch":
        return True
    if _is_inner(reference) or _is_inner(candidate):
        return reference.facts.get("recipe") == candidate.facts.get("recipe")
    statements = {value.facts.get("statement") for value in (reference, candidate)}
    return len(statements) == 1 or not statements & shared_statements
