"""What `tf1 run` will make of one use of a TensorFlow name."""

import functools
from collections.abc import Iterator

from tf1compat.eras import Era
from tf1compat.migration import current
from tf1compat.migration.findings import Finding, Kind
from tf1compat.names import evidence, notes
from tf1compat.names.absence import explain_absence
from tf1compat.names.table import table
from tf1compat.names.usage import IN_TRY, Use


def findings(use: Use, era: Era, may_be_unreached: bool) -> Iterator[Finding]:
    """What the old release refused too blocks only where the program surely gets to it."""
    name = display_name(use.name, era)
    reason = _gap(use.name, era)
    if reason and use.guard == IN_TRY:
        yield Finding(Kind.DIFFERENCE, name, f"It is not provided, so the except branch runs. {reason}")
    elif reason:
        yield Finding(Kind.BLOCKED, name, reason, blocks=True)
    elif refusal := _refusal(use, era):
        if not use.guard:
            kind = Kind.BROKEN_BEFORE if may_be_unreached else Kind.BLOCKED
            yield Finding(kind, name, refusal, blocks=not may_be_unreached)
    else:
        yield from _remarks(use.name, era)


@functools.cache
def display_name(name: str, era: Era) -> str:
    """As written, without the attributes that follow the object, or that follow the first unknown word."""
    entry, rest = table(era).find_prefix(name)
    kept = 1 if entry.kind in ("module", "class") else 0
    return "tf." + name.rsplit(".", max(len(rest) - kept, 0))[0] if name else "tensorflow"


_gap = functools.cache(notes.gap)


def _refusal(use: Use, era: Era) -> str | None:
    for clue in evidence.clues_of(use):
        if era in clue.eras:
            continue
        if era not in evidence.eras_with(use.name):
            return _absence(use.name, era)
        why = use.call and evidence.refusal(use.name, use.call, era)
        if why:
            return f"In TensorFlow {era}, {why}." + (f" The call fits {_either(clue.eras)}." if clue.eras else "")
        return f"This has {clue.what}. It needs TensorFlow {_either(clue.eras)}, and the program runs as {era}."
    return None


@functools.cache
def _absence(name: str, era: Era) -> str:
    if not evidence.eras_with(name) and current.exists(f"tf.{name}"):
        return "It came with TensorFlow 2. Code that is written for that runs with plain python."
    if not evidence.eras_with(name):
        return f"No release that tf1compat knows has this name. {explain_absence(name, era)}".strip()
    return explain_absence(name, era) or f"It is in TensorFlow {_either(evidence.eras_with(name))}, and not in {era}."


@functools.cache
def _remarks(name: str, era: Era) -> list[Finding]:
    shown = display_name(name, era)
    remarks = [Finding(Kind.DIFFERENCE, shown, text) for text in notes.changed_results(name, era)]
    entry, rest = table(era).find_prefix(name)
    if entry.kind == "private" or (entry.kind == "module" and rest and rest[0][0] == "_" and rest[0][:2] != "__"):
        message = "It is private, so the tables do not list it. Only running the program shows whether it is there."
        remarks.append(Finding(Kind.UNVERIFIED, shown, message))
    return remarks


def _either(eras: frozenset[Era]) -> str:
    return " or ".join(map(str, sorted(eras)))
