"""Finds the names that a script reads and never binds."""

from collections.abc import Iterator

from tf1compat.migration.findings import Finding, Kind
from tf1compat.names.usage import Usage, Use
from tf1compat.period.python2.runtime.functions import BUILTINS

_MAY_BIND_ANY = ("globals", "locals", "vars", "exec", "execfile", "exec_", "modules")


def findings(usage: Usage, python2: bool, assigned: set[str]) -> Iterator[tuple[Use, Finding]]:
    """Only at the top level and in `main`. Some file sets each of the `assigned` attributes."""
    for use in usage.unbound if usage.mentioned.isdisjoint(_MAY_BIND_ANY) else ():
        is_given = use.name.startswith("_") or use.name in assigned or (python2 and use.name in BUILTINS)
        if not (is_given or use.guard or use.function not in ("", "main")):
            advice = (
                "Only IPython has it. Run the notebook itself." if use.name == "get_ipython" else "Nothing defines it."
            )
            yield use, Finding(Kind.BLOCKED, use.name, advice, blocks=True)
