"""What a port changes without an error.

Each row of traps.tsv has names, eras (`all`, or some), targets, a condition and a sentence. The condition is `always`,
`uncalled`, `with PARAMETER` or `without PARAMETER`. `must` marks a call that cannot stay as it is; the others are to
be reviewed.
"""

import functools
from collections.abc import Collection
from typing import NamedTuple

from tf1compat.eras import Era
from tf1compat.migration.data import rules
from tf1compat.migration.forms import spellings
from tf1compat.names.table import table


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
def traps(name: str, era: Era, target: str) -> list[Trap]:
    rest = table(era).find_prefix(name)[1]
    names = [".".join([spelling, *more]) for spelling in spellings(name, era) for more in ((), rest)]
    found = []
    for rule in rules("traps.tsv", 4):
        eras, targets, condition, text = rule.cells
        if (eras == "all" or str(era) in eras.split()) and target in targets.split() and rule.covers(names):
            test, _, parameter = condition.removeprefix("must").lstrip(", ").partition(" ")
            found.append(Trap(text, condition.startswith("must"), test, parameter))
    return found
