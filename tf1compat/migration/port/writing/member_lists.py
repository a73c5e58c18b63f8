"""Gathers the members that one statement made in a loop into a list, such as `self.blocks`."""

import itertools
import re
from dataclasses import replace

from tf1compat.migration.port.expressions import Code, Expr, Node, Seq, lit
from tf1compat.migration.port.program import Call
from tf1compat.migration.port.writing.names import snake, unique

_SHORTEST = 4
_ITEM = re.compile(r"(.*)\[\d+\]")


def listed(names: list[str], makings: list[Call], taken: set[str]) -> list[str]:
    """The names of the members, where those in a list are `blocks[0]` and so on."""
    found: list[str] = []
    for (_, kind), run in itertools.groupby(zip(names, makings), lambda pair: _origin(pair[1])):
        own = [name for name, _ in run]
        stems = {re.sub(r"_?\d+(?=_|$)", "", name) for name in own}
        if len(own) >= _SHORTEST and kind != "optimizer" and (len(stems) == 1 or kind != "tf.Variable"):
            stem = (stems.pop() if len(stems) == 1 else "") or snake(kind)
            whole = unique(stem + "s" * (not stem.endswith("s")), taken)
            taken.add(whole)
            own = [f"{whole}[{index}]" for index in range(len(own))]
        found += own
    return found


def _origin(making: Call) -> tuple[tuple[object, ...], str]:
    return making.site[:2], getattr(making.expr, "name", "")


def places(names: list[str]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for place, name in enumerate(names):
        if match := _ITEM.fullmatch(name):
            found.setdefault(match[1], []).append(place)
    return found


def made_whole(statements: list[Call]) -> list[Call]:
    """One statement for each list, in the place of one for each item."""
    targets = [call.target.text if isinstance(call.target, Code) else "" for call in statements]
    kept = dict(enumerate(statements))
    for name, (first, *others) in places(targets).items():
        items = [kept[first].expr, *(kept.pop(place).expr for place in others)]
        kept[first] = replace(kept[first], target=Code(name), expr=_display(items))
    return list(kept.values())


def _display(items: list[Expr]) -> Expr:
    parts: list[Expr] = []
    for expr, run in itertools.groupby(items):
        count = len(list(run))
        repeated = Node("[{} for _ in range({})]", (expr, lit(count)))
        if count == len(items):
            return repeated
        parts += [Node("*{}", (repeated,))] if count > 2 else [expr] * count
    return Seq(tuple(parts))
