"""Chooses the version of one package as of a past day.

Packages are chosen one at a time, and the first wish for each counts, as with the pip of those years. Today's
resolvers refuse most old sets of requirements as a whole, although they worked.
"""

import contextlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from packaging.specifiers import SpecifierSet

from tf1compat.install import known, metadata
from tf1compat.install.installer import Candidate, Installer, Refused
from tf1compat.install.wishes import Limit, Wish, Wishes, days_later

# A package, or the version that is asked for, may have come out after the project's day.
_DELAYS = (0, 120, 365, 730)


class Chosen(NamedTuple):
    candidate: Candidate
    why: str
    python: str  # The version that it was looked up for.


def limits_of(wish: Wish, wishes: Wishes) -> list[Limit]:
    needed = [Limit(wish.specifier, wish.why)] * bool(wish.specifier)
    return [*wishes.pins.get(wish.name, ()), *needed, *wishes.advice.get(wish.name, ())]


def choose(
    installer: Installer, wish: Wish, limits: Sequence[Limit], pythons: Sequence[str], day: str, *options: str
) -> Chosen:
    """Keeps to as many limits as can be met, in their order. The first binds if the project demands the package."""

    def look_up(kept: Sequence[Limit], *more: str) -> tuple[Candidate, str]:
        requirement = wish.name + ",".join(limit.specifier for limit in kept)
        for python in pythons[:-1]:
            with contextlib.suppress(Refused):
                return installer.look_up(requirement, python, *options, *more), python
        return installer.look_up(requirement, pythons[-1], *options, *more), pythons[-1]

    kept: list[Limit] = []
    found, lost = None, []
    for limit in limits:
        try:
            if not (found and SpecifierSet(limit.specifier).contains(found[0].version, prereleases=True)):
                found = look_up([*kept, limit])
            kept.append(limit)
        except Refused:
            if wish.is_demand and limit is limits[0] and limit.why == wish.why:
                raise
            lost += [limit.why] * bool(limit.why)
    reasons = [wish.why, *(limit.why for limit in kept if limit.why)]
    if not any(_is_exact(limit.specifier) for limit in kept):
        for delay in _DELAYS:
            with contextlib.suppress(Refused):
                found = look_up(kept, "--exclude-newer", until := days_later(day, delay))
                reasons.append(f"of {until}")
                break
        else:
            reasons.append(f"the index has none that is dated near {day}")
    candidate, python = found or look_up(kept)
    return Chosen(candidate, "; ".join(dict.fromkeys([*reasons, *(f"although {why}" for why in lost)])), python)


def _is_exact(specifier: str) -> bool:
    return any(one.operator == "==" and "*" not in one.version for one in SpecifierSet(specifier))


def wishes_of(name: str, installed: metadata.Installed, python: str, extras: Sequence[str]) -> Iterator[Wish]:
    """What an installed package needs."""
    for one in metadata.requirements(installed[name], python, extras) if name in installed else ():
        row = known.package(one.name)
        specifier = str(one.specifier) if row.name == one.name else ""
        why = f"{name} needs {one.name}{specifier}"
        yield Wish(row.name, why, tuple(sorted(one.extras)), is_direct=False, specifier=specifier)
    for other in known.package(name).needs:
        # A tool is otherwise left out unless the project imports it.
        yield Wish(other, f"{name} needs {other}", is_direct=known.package(other).kind == "tool")
