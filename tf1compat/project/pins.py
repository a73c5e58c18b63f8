"""Reads the TensorFlow version that a project asks for in its requirements."""

import codecs
import re
from pathlib import Path
from typing import NamedTuple

from tf1compat import side_files
from tf1compat.releases import FIRST, Release, Releases

_PATTERNS: tuple[str, ...] = (
    "*requirements*.txt",
    "requirements/*.txt",
    "environment.y*ml",
    "Pipfile",
    "setup.py",
    "setup.cfg",
)
_PATTERNS += ("pyproject.toml",)
_CLAUSE = r"(===?|~=|[<>!]=|[<>=^~])\s*(\d{1,9}(?:\.\d{1,9})*+)[\w.*+]*"
_REQUIREMENT = re.compile(
    rf"""(?<![\w-])tensorflow(?:[-_](?:gpu|cpu))?(?:\[\w+\])?["']?\s*(?:=\s*["']|\()?(?P<clauses>(?:\s*,?\s*{_CLAUSE})+)""",
    re.IGNORECASE,
)
_WHEEL = re.compile(r"tensorflow(?:_gpu)?-(\d+\.\d+)[\w.]*-(?:cp|py)\d")
_RELEASES = [(0, minor) for minor in range(8, 13)] + [(1, minor) for minor in range(16)]


class Pin(NamedTuple):
    releases: Releases
    text: str
    file: Path


def requirement_files(folder: Path) -> list[Path]:
    return [file for pattern in _PATTERNS for file in sorted(folder.glob(pattern))]


def find_pin(files: list[Path]) -> Pin | None:
    for file in files:
        for line in live_lines(file):
            requirement, wheel = _REQUIREMENT.search(line), _WHEEL.search(line)
            match = requirement or wheel
            if match:
                clauses = re.findall(_CLAUSE, match["clauses"]) if requirement else [("==", match[1])]
                allowed = [
                    release for release in _RELEASES if all(_allows(sign, bound, release) for sign, bound in clauses)
                ]
                if allowed:
                    return Pin(frozenset(max(Release(*release), FIRST) for release in allowed), match[0], file)
    return None


def _allows(operator: str, version: str, release: tuple[int, int]) -> bool:
    """Whether any patch level of a release satisfies one clause."""
    numbers = tuple(map(int, version.split(".")))
    bound = (*numbers, 0)[:2]
    if operator == "<":
        return release < bound or (release == bound and any(numbers[2:]))
    if operator == "<=":
        return release <= bound
    if operator in (">", ">="):
        return release >= bound
    if operator == "!=":
        return True
    if operator == "^" or (operator == "~=" and len(numbers) == 2):
        return release >= bound and release[0] == bound[0]
    return release[: len(numbers)] == numbers[:2]


def live_lines(file: Path) -> list[str]:
    """Without comments, and with single spaces."""
    return [" ".join(line.partition("#")[0].split()) for line in read_text(file).splitlines()]


def read_text(file: Path) -> str:
    try:
        data = side_files.read(file)
    except OSError:
        return ""
    # `pip freeze > requirements.txt` in PowerShell writes UTF-16.
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if is_utf16 else "utf-8-sig", "replace")
