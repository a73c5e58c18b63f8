"""What a port changes without an error.

Each row of traps.tsv has names, a span of releases, targets, a condition and a sentence. The condition is `always`,
`uncalled`, `with PARAMETER` or `without PARAMETER`. `must` marks a call that cannot stay as it is; the others are to
be reviewed.
"""

import functools
from collections.abc import Collection
from typing import NamedTuple

from tf1compat.migration.data import rules
from tf1compat.migration.forms import spellings
from tf1compat.names.table import table
from tf1compat.releases import Release, span


class Trap(NamedTuple):
    text: str
    must_change: bool
    test: str
    parameter: str

    def applies(self, given: Collection[str] | None) -> bool:
        """`given` has the parameters that a call passes, and is None where the name is only mentioned."""
        if self.test == "with":
            return given is not None and self.parameter in given
        if self.test == "without":
            return given is None or self.parameter not in given
        return self.test != "uncalled" or given is None


@functools.cache
def traps(name: str, release: Release, target: str) -> list[Trap]:
    rest = table(release).find_prefix(name)[1]
    names = [".".join([spelling, *more]) for spelling in spellings(name, release) for more in ((), rest)]
    found = []
    for rule in rules("traps.tsv", 4):
        releases, targets, condition, text = rule.cells
        if release in span(releases) and target in targets.split() and rule.covers(names):
            test, _, parameter = condition.removeprefix("must").lstrip(", ").partition(" ")
            found.append(Trap(text, condition.startswith("must"), test, parameter))
    return found
