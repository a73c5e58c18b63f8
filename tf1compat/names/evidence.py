"""Which eras a file's names and call shapes rule out. Names are without the leading `tensorflow.`."""

import functools
from collections.abc import Iterator
from typing import Any, NamedTuple

from tf1compat.eras import Era
from tf1compat.names.parameters import parameters_of
from tf1compat.names.table import table
from tf1compat.names.usage import UNKNOWN, Call, Use

BEFORE_1_0, FROM_1_0 = frozenset({Era.V0_12}), frozenset({Era.V1_4, Era.V1_15})
ARGPARSE_FLAGS, ABSL_FLAGS = frozenset({Era.V0_12, Era.V1_4}), frozenset({Era.V1_15})
_FLAGS_OF_ABSL = ("log_dir", "verbosity", "v", "logtostderr", "alsologtostderr", "stderrthreshold")
_FLAG_ATTRIBUTES = {
    "_parse_flags": ARGPARSE_FLAGS,
    "__parsed": ARGPARSE_FLAGS,
    "flag_values_dict": ABSL_FLAGS,
    "is_parsed": ABSL_FLAGS,
    "flags_into_string": ABSL_FLAGS,
}
# Packages that the tables do not list and that `tf1 run` serves as they are today.
_UNLISTED = ("compat.v2", "raw_ops")
_UNLISTED_IN_1_15 = ("compiler.", "lite.python.", "tools.")


class Clue(NamedTuple):
    """Something at a line that works only in some eras."""

    line: int
    column: int
    what: str
    eras: frozenset[Era]


def find_clues(uses: list[Use], attributes: list[Use]) -> list[Clue]:
    """The first place of each clue. Guarded uses are no clue, since the code is ready for either answer."""
    clues = [clue for use in uses if not use.guard for clue in clues_of(use)]
    for use in attributes if uses else ():
        owner, _, attribute = use.name.partition(".")
        if attribute in _FLAG_ATTRIBUTES and owner.lower().endswith("flags") and not use.guard:
            clues.append(Clue(use.line, use.column, f"FLAGS.{attribute}", _FLAG_ATTRIBUTES[attribute]))
    first: dict[tuple[str, frozenset[Era]], Clue] = {}
    for clue in sorted(clues, key=lambda clue: clue[:2]):
        if 0 < len(clue.eras) < len(Era):
            first.setdefault(clue[2:], clue)
    return list(first.values())


def clues_of(use: Use) -> Iterator[Clue]:
    """Each demand that one use makes, with the eras that meet it: none, some or all."""
    having = eras_with(use.name)
    yield Clue(use.line, use.column, f"tf.{use.name}", having)
    if use.call is not None:
        taking = frozenset(era for era in having if not refusal(use.name, use.call, era))
        if taking != having:
            yield Clue(use.line, use.column, f"the arguments of tf.{use.name}", taking)
        shaped = _eras_of_call_shape(use.name.removeprefix("compat.v1."), use.call)
        if shaped:
            yield Clue(use.line, use.column, f"the argument order of tf.{use.name}", shaped)
        if is_refused_by_absl(use.name, use.call):
            yield Clue(use.line, use.column, f"the flag --{use.call.positional[0]}, which absl refuses", ARGPARSE_FLAGS)


@functools.cache
def eras_with(name: str) -> frozenset[Era]:
    return frozenset(era for era in Era if _had(name, era))


def _had(name: str, era: Era) -> bool:
    entry, rest = table(era).find_prefix(name)
    if entry.kind == "private":
        return len(rest) == 0
    if entry.name in _UNLISTED or (era == Era.V1_15 and f"{name}.".startswith(_UNLISTED_IN_1_15)):
        return True
    return not rest or entry.kind != "module" or rest[0].startswith("_")


def refusal(name: str, call: Call, era: Era) -> str | None:
    """Why the era's signature does not take the call's arguments, if it does not."""
    detail, is_contrib = _signature(name, era)
    parameters = parameters_of(detail)
    # arg_scope may supply any argument of a contrib function.
    return parameters.refusal(call, may_omit=is_contrib) if parameters else None


@functools.cache
def _signature(name: str, era: Era) -> tuple[str, bool]:
    entry = table(era).find(name)
    if entry is None or entry.kind not in ("function", "class"):
        return "?", False
    return entry.detail, entry.name.startswith("contrib.")


def _eras_of_call_shape(name: str, call: Call) -> frozenset[Era] | None:
    """Calls that every era's signature takes, but with another meaning."""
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


def is_refused_by_absl(name: str, call: Call) -> bool:
    """Whether this defines a flag that absl has already, or with a default of another type."""
    _, is_definition, kind = name.rpartition("flags.DEFINE_")
    if not is_definition or len(call.positional) < 2 or not isinstance(call.positional[0], str):
        return False
    flag, default = call.positional[:2]
    is_fraction = isinstance(default, float) and not default.is_integer()
    is_number = isinstance(default, (int, float))
    return flag in _FLAGS_OF_ABSL or (kind == "integer" and is_fraction) or (kind == "string" and is_number)
