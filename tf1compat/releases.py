"""The seventeen old releases, and spans of them."""

import functools
import re
from collections.abc import Iterable
from typing import NamedTuple

from tf1compat.errors import Error


class Release(NamedTuple):
    major: int
    minor: int

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @property
    def version(self) -> str:
        """Its last patch level, whose behaviour is the one reproduced."""
        return f"{self}.{_LAST_PATCH[self]}"

    def distance(self, other: "Release") -> int:
        return abs(RELEASES.index(self) - RELEASES.index(other))

    @staticmethod
    @functools.cache
    def of(version: str) -> "Release":
        """The release of a version such as "1.2.1" or "0.12.0rc1". 0.8 to 0.11 count as 0.12."""
        found = _as_written(version)
        if found and (0, 8) <= found <= LAST and (found.major or found <= FIRST):
            return max(found, FIRST)
        raise Error(f"unknown TensorFlow version {version!r}: give one from 0.8 to 0.12 or from 1.0 to 1.15")


RELEASES = (Release(0, 12), *(Release(1, minor) for minor in range(16)))
FIRST, LAST = RELEASES[0], RELEASES[-1]
_LAST_PATCH = dict(zip(RELEASES, [1, 1, 0, 1, 0, 1, 1, 0, 1, 0, 0, 1, 0, 3, 2, 0, 5]))
Releases = frozenset[Release]


@functools.cache
def span(text: str) -> Releases:
    """Reads `all`, or words such as `1.2`, `1.2-1.8`, `-1.4` and `1.5-`, which include both ends."""
    found: set[Release] = set()
    for word in text.replace("all", "-").split():
        first, dash, last = word.partition("-")
        low = Release.of(first) if first else FIRST
        high = Release.of(last) if last else LAST if dash else low
        found.update(release for release in RELEASES if low <= release <= high)
    return frozenset(found)


def is_before_first(version: str) -> bool:
    return (_as_written(version) or FIRST) < FIRST


def _as_written(version: str) -> Release | None:
    match = re.fullmatch(r"[vr]?(\d{1,4})\.(\d{1,4})(\.(\d+|x|\*))?([-.]?(rc|a|b|dev|post)\d*)?", version.strip())
    return Release(int(match[1]), int(match[2])) if match else None


def _runs(releases: Iterable[Release]) -> list[list[Release]]:
    runs: list[list[Release]] = []
    for release in sorted(set(releases)):
        if not runs or release.distance(runs[-1][-1]) > 1:
            runs.append([])
        runs[-1].append(release)
    return runs


def span_text(releases: Iterable[Release]) -> str:
    """What `span` reads."""
    return " ".join("-".join(map(str, dict.fromkeys([run[0], run[-1]]))) for run in _runs(releases))


def spelled(releases: Iterable[Release], conjunction: str = "and") -> str:
    """For a sentence: "0.12 and 1.2 to 1.8"."""
    return span_text(releases).replace(" ", f" {conjunction} ").replace("-", " to ")
