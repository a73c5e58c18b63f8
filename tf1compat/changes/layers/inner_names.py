"""`faithful.tf` for the members of TensorFlow's inner modules."""

from typing import Any

from tf1compat.backend import lookup
from tf1compat.backend.active import release
from tf1compat.changes import registry
from tf1compat.changes.faithful import tf
from tf1compat.names.table import table
from tf1compat.releases import LAST
from tf1compat.seeds import watching


def tensorflow_member(module: str, member: str) -> Any:
    """`tensorflow.<module>.<member>` with its 1.15 signature, and with the ops and numbers of the active release."""
    if module == "compat.v1":
        return getattr(tf, member)
    name = f"{module}.{member}"
    entry = table(LAST).member(module, member)
    spellings = [name, *(table(LAST).spellings(entry.name) if entry else ())]
    public = next(filter(None, map(table(release()).find, spellings[1:])), None)
    return watching.watched(public, _find(spellings))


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
