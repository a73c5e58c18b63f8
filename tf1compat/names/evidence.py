"""Which eras a file's names and call shapes rule out."""

import ast
import functools
from collections.abc import Iterator
from typing import NamedTuple

from tf1compat.eras import Era
from tf1compat.names.table import table
from tf1compat.names.usage import Use

BEFORE_1_0, FROM_1_0 = frozenset({Era.V0_12}), frozenset({Era.V1_4, Era.V1_15})
ARGPARSE_FLAGS, ABSL_FLAGS = frozenset({Era.V0_12, Era.V1_4}), frozenset({Era.V1_15})
_FLAGS_OF_ABSL = {"log_dir", "verbosity", "v", "logtostderr", "alsologtostderr", "stderrthreshold"}
_FLAG_ATTRIBUTES = {
    "_parse_flags": ARGPARSE_FLAGS,
    "__parsed": ARGPARSE_FLAGS,
    "flag_values_dict": ABSL_FLAGS,
    "is_parsed": ABSL_FLAGS,
    "flags_into_string": ABSL_FLAGS,
}


class Clue(NamedTuple):
    """Something at a line that works only in some eras."""

    line: int
    column: int
    what: str
    eras: frozenset[Era]


def find_clues(tree: ast.AST, uses: list[Use]) -> list[Clue]:
    """Guarded uses are no clue, since the code is ready for either answer."""
    clues = [clue for use in uses if not use.is_guarded for clue in _clues_of(use)]
    if any("flags" in use.name for use in uses):
        clues += _flag_clues(tree, uses)
    return sorted((clue for clue in clues if 0 < len(clue.eras) < len(Era)), key=lambda clue: clue[:2])


def had(name: str, era: Era) -> bool:
    entry, rest = table(era).find_prefix(name)
    if entry.kind == "private":
        return len(rest) == 0
    is_unlisted = entry.name in ("compat.v2", "raw_ops") or rest[:1] and rest[0].startswith("_")
    return not rest or entry.kind != "module" or bool(is_unlisted)


def accepts(use: Use, era: Era) -> bool:
    """Whether the era's signature takes the call's arguments."""
    entry = table(era).find(use.name)
    if use.call is None or entry is None or entry.kind not in ("function", "class") or entry.detail == "?":
        return True
    parameters, required, takes_more, takes_any_keyword = _parameters(entry.detail)
    keywords = [keyword.arg for keyword in use.call.keywords]
    if None in keywords or any(isinstance(argument, ast.Starred) for argument in use.call.args):
        return True
    filled = parameters[: len(use.call.args)]
    if "_sentinel" in filled or (len(use.call.args) > len(parameters) and not takes_more):
        return False
    if any(keyword in filled or (keyword not in parameters and not takes_any_keyword) for keyword in keywords):
        return False
    # arg_scope may supply any argument of a contrib function.
    return entry.name.startswith("contrib.") or set(parameters[:required]) <= {*filled, *keywords}


@functools.cache
def _parameters(detail: str) -> tuple[list[str], int, bool, bool]:
    function = ast.parse(f"lambda {detail}: 0", mode="eval").body
    assert isinstance(function, ast.Lambda)
    names = [argument.arg for argument in function.args.args]
    return names, len(names) - len(function.args.defaults), bool(function.args.vararg), bool(function.args.kwarg)


def _clues_of(use: Use) -> Iterator[Clue]:
    having = frozenset(era for era in Era if had(use.name, era))
    yield Clue(use.line, use.column, f"tf.{use.name}", having)
    if use.call is not None:
        taking = frozenset(era for era in having if accepts(use, era))
        if taking != having:
            yield Clue(use.line, use.column, f"the arguments of tf.{use.name}", taking)
        shaped = _eras_of_call_shape(use.name, use.call)
        if shaped:
            yield Clue(use.line, use.column, f"the argument order of tf.{use.name}", shaped)


def _eras_of_call_shape(name: str, call: ast.Call) -> frozenset[Era] | None:
    """Calls that every era's signature takes, but with another meaning."""
    first, second, third = [*call.args, None, None, None][:3]
    if name in ("concat", "split") and first is not None:
        last = second if name == "concat" else third
        if _is_integer(first) or isinstance(last, (ast.List, ast.Tuple, ast.ListComp)):
            return BEFORE_1_0
        if _is_integer(last) or isinstance(first, (ast.List, ast.Tuple, ast.ListComp)):
            return FROM_1_0
    if name == "reverse" and isinstance(second, (ast.List, ast.Tuple)) and second.elts:
        if all(isinstance(item, ast.Constant) and isinstance(item.value, bool) for item in second.elts):
            return BEFORE_1_0
        if all(map(_is_integer, second.elts)):
            return FROM_1_0
    return None


def _is_integer(node: ast.expr | None) -> bool:
    node = node.operand if isinstance(node, ast.UnaryOp) else node
    return isinstance(node, ast.Constant) and type(node.value) is int


def _flag_clues(tree: ast.AST, uses: list[Use]) -> Iterator[Clue]:
    for use in uses:
        kind = use.name.rpartition("flags.DEFINE_")[2]
        if use.call is not None and not use.is_guarded and kind != use.name and len(use.call.args) > 1:
            flag, default = (ast.unparse(argument).strip("'") for argument in use.call.args[:2])
            value = getattr(use.call.args[1], "value", None)
            is_fraction = default.endswith(".inf") or (isinstance(value, float) and not value.is_integer())
            is_number = isinstance(value, (int, float))
            if flag in _FLAGS_OF_ABSL or (kind == "integer" and is_fraction) or (kind == "string" and is_number):
                yield Clue(use.line, use.column, f"the flag --{flag}, which absl refuses", ARGPARSE_FLAGS)
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and node.attr in _FLAG_ATTRIBUTES:
            if ast.unparse(node.value).lower().endswith("flags"):
                yield Clue(node.lineno, node.col_offset + 1, f"FLAGS.{node.attr}", _FLAG_ATTRIBUTES[node.attr])
