"""The recorded observations: a JSON file for each family, with a line for each probe.

A probe's line gives each aspect's values, each with the span of releases that showed it.
"""

import ast
import functools
import json
import math
import os
import re
from typing import Any

from tf1compat.names.table import table
from tf1compat.releases import RELEASES, Release, span, span_text
from tools.probes import running

FOLDER = running.FOLDER.parent / "goldens" / "probes"
FORMAT = 2
Golden = dict[str, dict[str, Any]]


@functools.cache
def _stored(family: str) -> dict[str, dict[str, dict[str, Any]]]:
    path = FOLDER / f"{family}.json"
    return json.loads(path.read_text())["probes"] if path.exists() else {}


def load(family: str, release: Release) -> Golden:
    probes = {
        name: {
            aspect: value
            for aspect, values in aspects.items()
            for text, value in values.items()
            if release in span(text)
        }
        for name, aspects in _stored(family).items()
    }
    return {name: seen for name, seen in probes.items() if seen}


def save(family: str, release: Release, probes: Golden) -> None:
    """Values that differ from another release's only in their last digits are kept once."""
    stored, lines = _stored(family), []
    for name in dict.fromkeys([*stored, *probes]):
        seen, aspects = probes.get(name, {}), {}
        for aspect in dict.fromkeys([*stored.get(name, ()), *seen]):
            values = [
                (set(span(text)) - {release}, value) for text, value in stored.get(name, {}).get(aspect, {}).items()
            ]
            if aspect in seen:
                alike = [releases for releases, value in values if releases and _is_alike(value, seen[aspect])]
                values += [] if alike else [({release}, seen[aspect])]
                for releases in alike[:1]:
                    releases.add(release)
            aspects[aspect] = {span_text(releases): value for releases, value in values if releases}
        if aspects := {aspect: values for aspect, values in aspects.items() if values}:
            lines.append(f"{json.dumps(name)}:{json.dumps(aspects, separators=(',', ':'))}")
    unfinished = FOLDER / f"{family}.tmp"
    unfinished.write_text(f'{{"format":{FORMAT},"probes":{{\n' + ",\n".join(lines) + "\n}}\n")
    os.replace(unfinished, unfinished.with_suffix(".json"))
    _stored.cache_clear()


def _is_alike(first: Any, second: Any) -> bool:
    if isinstance(first, float) and isinstance(second, float):
        return math.isclose(first, second, rel_tol=5e-6, abs_tol=1e-6) or (first != first and second != second)
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(_is_alike(first[key], second[key]) for key in first)
    if isinstance(first, list) and isinstance(second, list):
        return len(first) == len(second) and all(map(_is_alike, first, second))
    return first == second


def at_a_change(family: str, release: Release) -> list[str]:
    """The probes whose results were others in the release before or after, and not because of seeds."""
    others = [load(family, other) for other in RELEASES if other.distance(release) == 1]

    def differs(seen: dict[str, Any], other: dict[str, Any]) -> bool:
        by_seeds = seen.get("initial") != other.get("initial")
        aspects = ["variables", "dtypes", *([] if by_seeds else ["values", "updated", "gradients"])]
        return "ops" in seen and "ops" in other and any(seen.get(aspect) != other.get(aspect) for aspect in aspects)

    return [
        name
        for name, seen in load(family, release).items()
        if name.endswith("loss_curve") or any(differs(seen, other.get(name, {})) for other in others)
    ]


def names_used(family: str, source: str, release: Release) -> list[str]:
    """The TensorFlow names that a probe spells out, each under the name that defines it."""
    spelled = [_in_full(chain, _aliases(family)) for chain in re.findall(r"(?<![\w.])[\w.]+", source)]
    entries = [table(release).find_prefix(name.partition(".")[2])[0] for name in spelled if name]
    return sorted({entry.name for entry in entries if entry.kind != "module"})


@functools.cache
def _aliases(family: str) -> dict[str, str]:
    aliases = {"tf": "tensorflow"}
    for node in ast.walk(ast.parse((running.FOLDER / f"{family}.py").read_text())):
        if isinstance(node, ast.ImportFrom) and str(node.module).startswith("tensorflow"):
            aliases |= {item.asname or item.name: f"{node.module}.{item.name}" for item in node.names}
        elif isinstance(node, ast.Import):
            aliases |= {item.asname: item.name for item in node.names if item.asname and "tensorflow" in item.name}
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            value = node.value.orelse if isinstance(node.value, ast.IfExp) else node.value
            if isinstance(value, ast.Attribute) and (name := _in_full(ast.unparse(value), aliases)):
                aliases.setdefault(node.targets[0].id, name)
    return aliases


def _in_full(chain: str, aliases: dict[str, str]) -> str | None:
    root, dot, rest = chain.partition(".")
    return aliases[root] + dot + rest if root in aliases else None
