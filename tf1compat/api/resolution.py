"""Finds the object behind a name of the table: ours, a lender's, or current TensorFlow's."""

import importlib
from typing import Any

from tf1compat.api import signatures
from tf1compat.backend import lookup
from tf1compat.backend.active import release
from tf1compat.changes import registry
from tf1compat.changes.registry import Implementation
from tf1compat.names import notes
from tf1compat.names.table import Entry, table
from tf1compat.releases import RELEASES
from tf1compat.seeds import watching

MISSING = lookup.MISSING
_served: dict[str, Any] = {}


def resolve(entry: Entry) -> Any:
    """One object per entry, so that aliases stay identical; MISSING if there is none."""
    if entry.name not in _served:
        implementation = _implementation(entry)
        if implementation is None:
            return MISSING
        value = implementation.value
        if not implementation.own_signature:
            value = signatures.fit(entry, value, implementation.renamed, table(release()).spellings(entry.name))
        value = implementation.wrap(value) if implementation.wrap else value
        signatures.drop_annotations(value)
        _served.setdefault(entry.name, watching.watched(entry, value))
    return _served[entry.name]


registry.forgetters.append(lambda name: _served.pop(name, None))


def _implementation(entry: Entry) -> Implementation | None:
    if entry.kind == "foreign":
        try:
            return Implementation(importlib.import_module(entry.detail))
        except ImportError:
            return None
    spellings = table(release()).spellings(entry.name)
    found = _under_any(entry, spellings)
    if found or entry.name.endswith("__") or notes.gap(entry.name, release()):
        return found
    # It may be provided under a name that was its alias only in other releases, as a private class that became public.
    for other in sorted(RELEASES, key=release().distance)[1:]:
        for own in filter(None, map(table(other).find, spellings)):
            if own.kind not in ("module", "private") and (found := _under_any(entry, table(other).spellings(own.name))):
                return found
    return None


def _under_any(entry: Entry, names: list[str]) -> Implementation | None:
    is_contrib = entry.name.startswith(("contrib.", "tensorboard."))
    spellings = [name for name in dict.fromkeys(names) if is_contrib or not name.startswith("contrib.")]
    # The other spellings' topics load only if the name's own has nothing.
    for candidates in spellings[:1], spellings[1:]:
        for name in candidates:
            registry.load_topic(name)
        found = _provided(spellings) or _borrowed(entry, candidates)
        if found:
            return found
    return None


def _provided(spellings: list[str]) -> Implementation | None:
    return next((registry.implementations[name] for name in spellings if name in registry.implementations), None)


def _borrowed(entry: Entry, spellings: list[str]) -> Implementation | None:
    if notes.gap(entry.name, release()):
        return None
    for name in spellings:
        module, _, member = name.rpartition(".")
        for lender in registry.lenders.get(module, ()):
            if hasattr(lender, member):
                return Implementation(getattr(lender, member))
        value = lookup.current(name)
        if value is not MISSING:
            return Implementation(value)
    return None
