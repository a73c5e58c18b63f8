"""Reads this package's tables."""

import fnmatch
import functools
import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from tf1compat.names.table import read_rows

_FOLDER = os.path.join(os.path.dirname(os.path.abspath(__file__)), "tables")


class Rule(NamedTuple):
    """A row that starts with names, with spaces between them and shell wildcards in them."""

    patterns: list[str]
    cells: list[str]
    expression: re.Pattern[str]

    def covers(self, names: Iterable[str]) -> bool:
        return any(map(self.expression.match, names))


def rows(file: str, width: int) -> list[list[str]]:
    return [row + [""] * (width - len(row)) for row in read_rows(os.path.join(_FOLDER, file))]


@functools.cache
def rules(file: str, cells: int) -> list[Rule]:
    return [
        Rule(names.split(), rest, re.compile("|".join(map(fnmatch.translate, names.split()))))
        for names, *rest in rows(file, cells + 1)
    ]
