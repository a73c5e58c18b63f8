"""The recorded observations: a JSON file for each family and era, with a line for each probe."""

import ast
import json
import os
from pathlib import Path
from typing import Any

from tf1compat.eras import Era
from tf1compat.names.table import table
from tf1compat.names.usage import find_uses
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
    header = [
        statement
        for statement in ast.parse((running.FOLDER / f"{family}.py").read_text()).body
        if isinstance(statement, ast.Import | ast.ImportFrom | ast.Assign | ast.If)
    ]
    padding = "\n" * max((statement.end_lineno or 0 for statement in header), default=0)
    tree = ast.Module([*header, *ast.parse(padding + source).body], [])
    entries = [table(Era.of(era)).find_prefix(use.name)[0] for use in find_uses(tree) if use.line > len(padding)]
    return sorted({entry.name for entry in entries if entry.kind != "module"})
