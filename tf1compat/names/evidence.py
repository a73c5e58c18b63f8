"""Which releases a file's names and call shapes rule out. Names are without the leading `tensorflow.`."""

import functools
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from tf1compat.names.parameters import parameters_of
from tf1compat.names.table import is_unlisted, table
from tf1compat.names.usage import UNKNOWN, Call, Use
from tf1compat.releases import RELEASES, Release, Releases, span

BEFORE_1_0, FROM_1_0 = span("0.12"), span("1.0-")
ARGPARSE_FLAGS, ABSL_FLAGS = span("-1.4"), span("1.5-")
BEFORE_ABSL_LOGGING = span("-1.13")
_FLAGS_OF_ABSL = ("log_dir", "verbosity", "v", "logtostderr", "alsologtostderr", "stderrthreshold")
_REFUSED_DEFAULTS = {"integer": (float, bool, list), "float": (list,), "string": (int, float, list)}
_FLAG_ATTRIBUTES = {
    "_parse_flags": ARGPARSE_FLAGS,
    "__parsed": ARGPARSE_FLAGS,
    "flag_values_dict": ABSL_FLAGS,
    "is_parsed": ABSL_FLAGS,
    "flags_into_string": ABSL_FLAGS,
}


class Clue(NamedTuple):
    """Something at a line that works only in some releases."""

    line: int
    column: int
    what: str
    releases: Releases
    is_habit: bool = False  # The other releases run it too, so it yields to what they cannot run.
    unless: bytes = b""  # A pattern that takes the clue back, in whichever file of the program it stands.


def find_clues(uses: list[Use], attributes: list[Use]) -> list[Clue]:
    """The first place of each clue. Guarded uses are no clue, since the code is ready for either answer."""
    clues = [clue for use in uses if not use.guard for clue in clues_of(use)]
    for use in attributes if uses else ():
        owner, _, attribute = use.name.partition(".")
        if attribute in _FLAG_ATTRIBUTES and owner.lower().endswith("flags") and not use.guard:
            clues.append(Clue(use.line, use.column, f"FLAGS.{attribute}", _FLAG_ATTRIBUTES[attribute]))
    first: dict[tuple[str, Releases, bool, bytes], Clue] = {}
    for clue in sorted(clues, key=lambda clue: clue[:2]):
        if 0 < len(clue.releases) < len(RELEASES):
            first.setdefault(clue[2:], clue)
    return list(first.values())


def clues_of(use: Use) -> Iterator[Clue]:
    """Each demand that one use makes, with the releases that meet it: none, some or all."""
    having = releases_with(use.name)
    yield Clue(use.line, use.column, f"tf.{use.name}", having)
    if use.call is not None:
        taking = frozenset(release for release in having if not refusal(use.name, use.call, release))
        if taking != having:
            yield Clue(use.line, use.column, f"the arguments of tf.{use.name}", taking)
        shaped = _releases_of_call_shape(use.name.removeprefix("compat.v1."), use.call)
        if shaped:
            yield Clue(use.line, use.column, f"the argument order of tf.{use.name}", shaped)
        if defining := releases_taking_flag(use.name, use.call):
            yield Clue(use.line, use.column, f"the flag --{use.call.positional[0]}, which absl refuses", defining)


@functools.cache
def releases_with(name: str) -> Releases:
    return frozenset(release for release in RELEASES if _had(name, release))


def _had(name: str, release: Release) -> bool:
    entry, rest = table(release).find_prefix(name)
    if entry.kind == "private" and not is_unlisted(name, release):
        # Every inner module is listed, but not every member of one.
        is_no_module = re.match("[_A-Z]", entry.name.rpartition(".")[2]) is not None
        return (is_no_module or not rest) and not _is_listed_anywhere(name)
    if is_unlisted(name, release):
        return True
    return not rest or entry.kind != "module" or rest[0].startswith("_")


@functools.cache
def _is_listed_anywhere(name: str) -> bool:
    return any((entry := table(release).find(name)) and entry.kind == "module" for release in RELEASES)


def refusal(name: str, call: Call, release: Release) -> str | None:
    """Why the release's signature does not take the call's arguments, if it does not."""
    detail, is_contrib = _signature(name, release)
    parameters = parameters_of(detail)
    # arg_scope may supply any argument of a contrib function.
    return parameters.refusal(call, may_omit=is_contrib) if parameters else None


@functools.cache
def _signature(name: str, release: Release) -> tuple[str, bool]:
    entry = table(release).find(name)
    if entry is None or entry.kind not in ("function", "class"):
        return "?", False
    return entry.detail, entry.name.startswith("contrib.")


def _releases_of_call_shape(name: str, call: Call) -> Releases | None:
    """Calls that every release's signature takes, but with another meaning."""
    first, second, third = [*call.positional, UNKNOWN, UNKNOWN, UNKNOWN][:3]
    if name in ("concat", "split") and call.positional:
        last = second if name == "concat" else third
        if _is_integer(first) or isinstance(last, list):
            return BEFORE_1_0
        if _is_integer(last) or isinstance(first, list):
            return FROM_1_0
    if name == "reverse" and isinstance(second, list) and second:
        if all(isinstance(item, bool) for item in second):
            return BEFORE_1_0
        if all(map(_is_integer, second)):
            return FROM_1_0
    return None


def _is_integer(value: Any) -> bool:
    return type(value) is int


def releases_taking_flag(name: str, call: Call) -> Releases | None:
    """None unless this defines a flag that absl has already, or with a default of another type."""
    _, is_definition, kind = name.rpartition("flags.DEFINE_")
    if not is_definition or len(call.positional) < 2 or not isinstance(call.positional[0], str):
        return None
    flag, default = call.positional[:2]
    if isinstance(default, _REFUSED_DEFAULTS.get(kind, ())):
        return ARGPARSE_FLAGS
    return BEFORE_ABSL_LOGGING if flag in _FLAGS_OF_ABSL else None
