"""The recorded observations: a JSON file for each family and era, with a line for each probe."""

import ast
import functools
import json
import os
import re
from pathlib import Path
from typing import Any

from tf1compat.eras import Era
from tf1compat.names.table import table
from tools.probes import running

FOLDER = running.FOLDER.parent / "goldens" / "probes"
FORMAT = 1
Golden = dict[str, dict[str, Any]]


def path_of(family: str, era: str) -> Path:
    return FOLDER / f"{family}-{era}.json"


def recorded() -> list[tuple[str, str]]:
    return [(family, str(era)) for family in running.families() for era in Era if path_of(family, str(era)).exists()]


def load(family: str, era: str) -> Golden:
    path = path_of(family, era)
    return json.loads(path.read_text())["probes"] if path.exists() else {}


def save(family: str, era: str, probes: Golden) -> None:
    path = path_of(family, era)
    if not any("error" not in probe or probe["error"] != "absent" for probe in probes.values()):
        path.unlink(missing_ok=True)
        return
    lines = [f"{json.dumps(name)}:{json.dumps(seen, separators=(',', ':'))}" for name, seen in probes.items()]
    head = f'{{"format":{FORMAT},"recorded_on":"TensorFlow {Era.of(era).release}","probes":{{\n'
    unfinished = path.with_suffix(".tmp")
    unfinished.write_text(head + ",\n".join(lines) + "\n}}\n")
    os.replace(unfinished, path)


def names_used(family: str, source: str, era: str) -> list[str]:
    """The TensorFlow names that a probe spells out, each under the name that defines it."""
    spelled = [_in_full(chain, _aliases(family)) for chain in re.findall(r"(?<![\w.])[\w.]+", source)]
    entries = [table(Era.of(era)).find_prefix(name.partition(".")[2])[0] for name in spelled if name]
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
