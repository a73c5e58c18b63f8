"""Reads port.tsv, which says what `tf1 port` writes for each old call.

A row has names, the releases in which tf1compat's own version of the function has the same maths as today's, the code
to write, and advice. The code uses the parameter names of tf.compat.v1. Code that starts with `~` is an outline, and
tracing/ builds it from the state of a layer or an optimizer, or from a callback. A row without code has no
translation.

A function that TensorFlow 2 still has needs no row. Any other is written as the calls that it makes, and so is one
whose maths was different in the release at hand.
"""

import functools
from typing import NamedTuple

from tf1compat.migration.data import rules
from tf1compat.releases import Releases, span


class Row(NamedTuple):
    names: list[str]
    same_in: Releases
    code: str
    advice: str
    is_outline: bool


@functools.cache
def rows() -> list[Row]:
    return [
        Row(rule.patterns, span(same_in), code.removeprefix("~"), advice, code.startswith("~"))
        for rule in rules("port.tsv", 3)
        for same_in, code, advice in [rule.cells]
    ]


def row_for(names: tuple[str, ...]) -> Row | None:
    return next((row for rule, row in zip(rules("port.tsv", 3), rows()) if rule.covers(names)), None)


def sentence(names: tuple[str, ...]) -> str | None:
    """What `tf1 explain` and `tf1 check` say about the automatic port."""
    row = row_for(names)
    if row is None:
        return None
    return f"`tf1 port` {f'writes `{row.code}`' if row.code else 'cannot translate it'}. {row.advice}".strip()
