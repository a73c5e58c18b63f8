"""Reads the code blocks of MIGRATION.md."""

import re
from pathlib import Path
from typing import NamedTuple

GUIDE = Path(__file__).resolve().parents[1] / "MIGRATION.md"
VERSIONS = ("legacy", "compat.v1", "TF2")


class Pattern(NamedTuple):
    release: str
    scripts: dict[str, str]
    output: str


def blocks(text: str, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def patterns(text: str) -> dict[str, Pattern]:
    preamble, *sections = text.partition("\n## Patterns\n")[2].split("\n### ")
    shared, *starts = blocks(preamble, "python")
    found = {}
    for section in sections:
        codes, (output,) = blocks(section, "python"), blocks(section, "text")
        scripts = {version: shared + start + code for version, start, code in zip(VERSIONS, starts, codes, strict=True)}
        found[section.partition("\n")[0]] = Pattern(codes[0].split()[2], scripts, output)
    return found
