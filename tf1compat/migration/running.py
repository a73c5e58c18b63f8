"""What `tf1 run` will make of one use of a TensorFlow name."""

import collections
import functools
from collections.abc import Iterator

from tf1compat.migration import current
from tf1compat.migration.data import rows
from tf1compat.migration.findings import Finding, Kind
from tf1compat.names import evidence, notes
from tf1compat.names.absence import FROM_WHEEL, explain_absence
from tf1compat.names.table import table
from tf1compat.names.usage import IN_TRY, Use
from tf1compat.releases import Release, span, spelled


def findings(use: Use, release: Release, may_be_unreached: bool, has_wheel: bool) -> Iterator[Finding]:
    """What the old release refused too blocks only where the program surely gets to it."""
    name = display_name(use.name, release)
    reason = _gap(use.name, release)
    if reason and notes.is_in_wheel(use.name, release):
        if has_wheel and not evidence.releases_with(use.name):
            return  # The tables do not list the tutorials' modules.
        reason = None if has_wheel else FROM_WHEEL
    if reason and use.guard == IN_TRY:
        yield Finding(Kind.DIFFERENCE, name, f"It is not provided, so the except branch runs. {reason}")
    elif reason:
        yield Finding(Kind.BLOCKED, name, reason, blocks=True)
    elif refusal := _refusal(use, release):
        if not use.guard:
            yield Finding(Kind.BLOCKED, name, refusal, blocks=True).in_code(may_be_unreached)
    else:
        yield from _differences(use.name, release)


@functools.cache
def is_in_doubt(name: str, release: Release) -> bool:
    """Whether only TensorFlow itself can tell if `tf1 run` has a name."""
    return is_unlisted(name, release) and release not in _confirmed().get(name, ())


@functools.cache
def _confirmed() -> dict[str, set[Release]]:
    """A name that is there vouches for its module too."""
    found: dict[str, set[Release]] = collections.defaultdict(set)
    for name, releases in rows("private-names.tsv", 2):
        for known in name, name.rpartition(".")[0]:
            found[known].update(span(releases))
    return found


def is_unlisted(name: str, release: Release) -> bool:
    """Whether it is private, or comes from the old release's wheel."""
    entry, rest = table(release).find_prefix(name)
    if _gap(name, release):
        return notes.is_in_wheel(name, release)
    is_inner_module = entry.kind == "module" and entry.name and entry.name not in table(release).public
    is_hidden = entry.kind == "module" and rest and rest[0][0] == "_" and rest[0][:2] != "__"
    return entry.kind in ("private", "inner") or bool(is_inner_module or is_hidden) or _is_leak(name, release)


@functools.cache
def display_name(name: str, release: Release) -> str:
    """As written, without the attributes that follow the object, or that follow the first unknown word."""
    entry, rest = table(release).find_prefix(name)
    kept = 1 if entry.kind in ("module", "class") else 0
    return "tf." + name.rsplit(".", max(len(rest) - kept, 0))[0] if name else "tensorflow"


@functools.cache
def _gap(name: str, release: Release) -> str | None:
    return None if _is_leak(name, release) else notes.gap(name, release)


def _is_leak(name: str, release: Release) -> bool:
    """The tables file a private name under contrib if a module there imported it, which says nothing about the name."""
    return name.startswith("python.") and table(release).find_prefix(name)[0].name.startswith("contrib.")


def _refusal(use: Use, release: Release) -> str | None:
    for clue in evidence.clues_of(use):
        if release in clue.releases:
            continue
        if release not in evidence.releases_with(use.name):
            return _absence(use.name, release)
        why = use.call and evidence.refusal(use.name, use.call, release)
        if why:
            return f"In TensorFlow {release}, {why}." + (
                f" The call fits {spelled(clue.releases, 'or')}." if clue.releases else ""
            )
        needed = spelled(clue.releases, "or")
        return f"This has {clue.what}. It needs TensorFlow {needed}, and the program runs as {release}."
    return None


@functools.cache
def _absence(name: str, release: Release) -> str:
    if not evidence.releases_with(name) and current.exists(f"tf.{name}"):
        return "It came with TensorFlow 2. Code that is written for that runs with plain python."
    if not evidence.releases_with(name):
        return f"No release that tf1compat knows has this name. {explain_absence(name, release)}".strip()
    return (
        explain_absence(name, release)
        or f"It is in TensorFlow {spelled(evidence.releases_with(name), 'or')}, and not in {release}."
    )


@functools.cache
def _differences(name: str, release: Release) -> list[Finding]:
    shown = display_name(name, release)
    return [Finding(Kind.DIFFERENCE, shown, text) for text in notes.changed_results(name, release)]
