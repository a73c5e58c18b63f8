"""A program's own demands on `tf.__version__`. Most compare it as text, by which 1.10 comes before 1.4."""

import operator
import re
from collections.abc import Iterator
from typing import Any

from tf1compat.names.evidence import Clue
from tf1compat.releases import RELEASES

_SIDE = rb"""(?:(\w*Version|[\w.]*parse\w*)\()?(?:(?:tf|tensorflow)\.__version__|["'](\d[\d.]*)["'])\)?"""
_DEMAND = re.compile(rb"(?m)^[ \t]*(assert|if) \(?%s *([<>]=?) *%s\)?(?:,|\s*$|:\s*(raise)\b)" % (_SIDE, _SIDE))
_SIGNS = {b"<": operator.lt, b"<=": operator.le, b">": operator.gt, b">=": operator.ge}


def find_version_checks(source: bytes) -> Iterator[Clue]:
    for match in _DEMAND.finditer(source) if b"__version__" in source else ():
        word, parser, left, sign, _, right, raises = match.groups()
        if bool(left) != bool(right) and (word == b"assert" or raises):
            sides = {release: [side or release.version.encode() for side in (left, right)] for release in RELEASES}
            passing = frozenset(one for one in RELEASES if _holds(sign, sides[one], bool(parser)) != bool(raises))
            if 0 < len(passing) < len(RELEASES):
                yield Clue(source.count(b"\n", 0, match.start()) + 1, 1, "a test of tf.__version__", passing)


def _holds(sign: bytes, versions: list[bytes], by_numbers: bool) -> bool:
    sides: list[Any] = [list(map(int, re.findall(rb"\d{1,9}", one))) if by_numbers else one for one in versions]
    return _SIGNS[sign](*sides)
