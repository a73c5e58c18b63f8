"""Reads moves.tsv, which says what stands in for each old module and name. Imports none of them."""

import functools
import importlib
import os
from types import ModuleType
from typing import Any, NamedTuple

OWN_PACKAGE = "tf1compat.period"


class Row(NamedTuple):
    kind: str  # module, name or member.
    source: str  # Empty for what is not restored.
    advice: str

    @property
    def today(self) -> str:
        """What ported code would use."""
        return self.advice or self.source.replace(":", ".").replace(" ", ", ").removeprefix("builtins.")


def refusal(name: str, row: Row) -> str:
    return f"{name} is gone, and tf1compat does not restore it. Use {row.advice}."


def import_source(name: str) -> ModuleType:
    return importlib.import_module(OWN_PACKAGE + name if name.startswith(".") else name)


def load(source: str) -> Any:
    module, _, path = source.partition(":")
    return functools.reduce(getattr, path.split("."), import_source(module))


@functools.cache
def rows(python2: bool) -> dict[str, Row]:
    """By full old name. A later row replaces an earlier one."""
    found = {}
    with open(os.path.join(os.path.dirname(__file__), "moves.tsv"), encoding="utf-8") as file:
        lines = [line.rstrip("\n").split("\t") for line in file if line[0] not in "#\n"]
    for dialects, kind, names, source, *advice in lines:
        if python2 or dialects == "all":
            first, *others = names.split()
            owner = first[: first.rfind(".") + 1]
            for name in first, *(owner + other for other in others):
                found[name] = Row(kind, source.replace("*", name[len(owner) :]), "".join(advice))
    return found


@functools.cache
def owners(python2: bool) -> dict[str, set[str]]:
    """For each dotted prefix of a row's name, the parts that follow it. The top-level names are under ""."""
    found: dict[str, set[str]] = {}
    for name in (name for name, row in rows(python2).items() if row.kind != "member"):
        while name:
            name, _, last = name.rpartition(".")
            found.setdefault(name, set()).add(last)
    return found
