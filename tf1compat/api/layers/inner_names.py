"""`faithful.tf` for the members of TensorFlow's inner modules."""

from typing import Any

from tf1compat.api import corrections, registry
from tf1compat.api.faithful import tf
from tf1compat.api.runtime import era
from tf1compat.backend import lookup
from tf1compat.eras import Era
from tf1compat.names.table import table


def tensorflow_member(module: str, member: str) -> Any:
    """`tensorflow.<module>.<member>` with its 1.15 signature, and with the ops and numbers of the active era."""
    if module == "compat.v1":
        return getattr(tf, member)
    name = f"{module}.{member}"
    entry = table(Era.V1_15).member(module, member)
    spellings = [name, *(table(Era.V1_15).spellings(entry.name) if entry else ())]
    public = next(filter(None, map(table(era()).find, spellings[1:])), None)
    return corrections.corrected(public, _find(spellings))


def _find(spellings: list[str]) -> Any:
    for spelling in spellings:
        if not spelling.startswith(("contrib.", "keras.")):
            registry.load_topic(spelling)
        implementation = registry.implementations.get(spelling)
        if implementation and not implementation.own_signature:
            return implementation.value
    for spelling in spellings:
        value = lookup.current(spelling)
        if value is not lookup.MISSING:
            return value
    raise AttributeError(f"tf1compat has no implementation of tensorflow.{spellings[0]}")
