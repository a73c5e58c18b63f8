"""What a call must change to mean the same under another parameter list."""

import ast
import functools
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from tf1compat.migration.data import rules
from tf1compat.names.parameters import Parameters
from tf1compat.names.usage import Call

# Their defaults changed in spelling only.
_WITHOUT_EFFECT = ("name", "trainable")


class Change(NamedTuple):
    text: str
    is_silent: bool  # The call would still be accepted, with another meaning.


class Rewrite(NamedTuple):
    changes: list[Change]
    arguments: str  # The call's new arguments, in outline.


def renames(names: tuple[str, ...], old: Parameters, new: Parameters) -> dict[str, str]:
    pairs = [pair for pair in _rename_candidates(names) if pair[0] in old.names and pair[0] not in new.names]
    return {before: after for before, after in pairs if after in new.names}


@functools.cache
def _rename_candidates(names: tuple[str, ...]) -> list[list[str]]:
    covering = [rule for rule in rules("renamed-parameters.tsv", 1) if rule.covers(names)]
    return [pair.split("=") for rule in covering for pair in rule.cells[0].split()]


def rewrite(call: Call, old: Parameters, new: Parameters, renamed: dict[str, str], known: Collection[str]) -> Rewrite:
    """Changes to the parameters in `known` are left for the caller to explain."""
    by_position = old.positional[: len(call.positional)]
    # The first parameter is the input, whatever it is called.
    if old.positional and new.positional and old.positional[0] not in new.names and new.positional[0] not in old.names:
        renamed = {old.positional[0]: new.positional[0], **renamed}
    heirs = {name: renamed.get(name, name) for name in [*by_position, *call.keywords] if name not in known}
    lost = [name for name, heir in heirs.items() if heir not in new.names]
    lost = [name for name in lost if name in by_position or not new.takes_any_keyword]
    moved = [
        name
        for index, name in enumerate(by_position)
        if name in heirs and new.positional[index : index + 1] != (heirs[name],)
    ]
    keywords = [name for name in call.keywords if name in renamed and name in heirs]

    changes = []
    is_accepted = new.refusal(call, may_omit=True) is None
    if set(moved) - set(lost) or (keywords and _is_reordered(old, new, renamed)):
        changes.append(Change(f"The argument order was {_outline(old)}, and is {_outline(new)}.", is_accepted))
    changes += [Change(f"`{name}` is now `{renamed[name]}`.", False) for name in keywords]
    changes += [Change(f"`{name}` is gone.", is_accepted and name in moved) for name in lost]
    if not call.is_open:
        given = {*heirs.values(), *known}
        changes += [Change(text, True) for text in _changed_defaults(old, new, renamed, given)]
        # What the old call needed and left out, an arg_scope supplied.
        given |= {renamed.get(name, name) for name in old.names if name not in old.defaults}
        needed = [] if known else [name for name in new.names if name not in new.defaults and name not in given]
        changes += [Change(f"It now needs `{name}`.", False) for name in needed]
    kept = [name for name in heirs if name not in lost]
    words = [f"{heirs[name]}=..." if moved or name in call.keywords else "..." for name in kept]
    return Rewrite(changes, ", ".join(words))


def differences(old: Parameters, new: Parameters, renamed: dict[str, str]) -> Iterator[str]:
    """All that some call or other would have to change."""
    places = {renamed.get(name, name): index for index, name in enumerate(_shown(old)) if name != "name"}
    heirs, order = list(places), _shown(new)
    if any(heir in order and order.index(heir) != index for heir, index in places.items()):
        yield f"The argument order was {_outline(old)}, and is {_outline(new)}."
    if renamed:
        yield "Renamed: " + ", ".join(f"`{name}` to `{heir}`" for name, heir in renamed.items()) + "."
    lost = [f"`{name}`" for name in heirs if name not in new.names and not new.takes_any_keyword]
    if lost:
        yield f"Gone: {', '.join(lost)}."
    yield from _changed_defaults(old, new, renamed)


def _changed_defaults(
    old: Parameters, new: Parameters, renamed: dict[str, str], given: Collection[str] = ()
) -> Iterator[str]:
    for name, before in old.defaults.items():
        heir = renamed.get(name, name)
        if heir in new.defaults and heir not in given and name not in _WITHOUT_EFFECT:
            values = _constant(before), _constant(new.defaults[heir])
            # None commonly stands for the same default as before.
            is_comparable = None not in values and isinstance(values[0], str) == isinstance(values[1], str)
            if is_comparable and values[0] != values[1]:
                yield f"The default `{heir}` was {before}, and is {new.defaults[heir]}."


@functools.cache
def _constant(text: str) -> Any:
    try:
        value = ast.literal_eval(text)
    except ValueError:
        return None
    return value if isinstance(value, (int, float, str)) else None


def _is_reordered(old: Parameters, new: Parameters, renamed: dict[str, str]) -> bool:
    required = [renamed.get(name, name) for name in old.positional if name not in old.defaults]
    places = [new.positional.index(name) for name in required if name in new.positional]
    return places != sorted(places)


def _shown(parameters: Parameters) -> list[str]:
    return [name for name in parameters.positional if name != "_sentinel"]


def _outline(parameters: Parameters) -> str:
    shown = _shown(parameters)
    return f"({', '.join(shown[:-1] if shown[-1:] == ['name'] else shown)})"
