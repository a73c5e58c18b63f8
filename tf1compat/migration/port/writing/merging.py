"""Writes one function for all the calls of an old function that did the same. What differs becomes a parameter."""

import collections
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from tf1compat.migration.port.expressions import (
    Block,
    Code,
    Expr,
    Lit,
    Node,
    Obj,
    Ref,
    Seq,
    refs,
    rewritten,
    walk,
)
from tf1compat.migration.port.program import Call, Frame, Program, Value
from tf1compat.migration.port.writing.names import RESERVED, snake, unique

_HINTS = {"x": "value", "y": "value", "": "value"}


@dataclass(eq=False)
class Body:
    """One call of a function, with the statements that it ran."""

    frame: Frame
    owner: Any  # The module whose method it is, if any.
    calls: list[Call]
    needed: set[Ref] = field(default_factory=set)  # Its results that others use.
    height: int = 0
    function: "Function | None" = None
    arguments: list[Expr] = field(default_factory=list)
    results: list[Ref] = field(default_factory=list)


@dataclass(eq=False)
class Function:
    frame: Frame
    name: str
    params: dict[Ref, str]
    calls: list[Call]
    result: Expr | None = None
    positional: int = 0  # How many of the parameters are passed by position.
    summary: str = ""
    decorator: str = ""
    size: int = 0


def outline(calls: list[Call]) -> tuple[str, list[Expr]]:
    """The statements as text without their constants and the values from outside, and those in order."""
    numbers: dict[Ref, int] = {}
    leaves: list[Expr] = []

    def define(target: Expr | None) -> str:
        if isinstance(target, Seq):
            return f"({','.join(map(define, target.parts))})"
        return str(numbers.setdefault(target, len(numbers))) if isinstance(target, Ref) else ""

    def show(expr: Expr) -> str:
        if isinstance(expr, Node):
            return expr.form.format(*map(show, expr.parts))
        if isinstance(expr, Seq) and _is_listed(expr):
            leaves.extend(expr.parts)
            return "[?...]"
        if isinstance(expr, Seq):
            return f"[{','.join(map(show, expr.parts))}]"
        if isinstance(expr, Block):
            return f"<{define(expr.params)}:{statements(expr.calls)}:{show(expr.result)}>"
        if isinstance(expr, Code):
            return expr.text
        if expr in numbers:
            return f"${numbers[expr]}"  # type: ignore[index]
        leaves.append(expr)
        return "?"

    def statements(calls: list[Call]) -> str:
        return ";".join(f"{show(call.expr)}={define(call.target)}" for call in calls)

    return statements(calls), leaves


def defined(calls: list[Call]) -> set[Ref]:
    blocks = [each for call in calls for each in walk(call.expr) if isinstance(each, Block)]
    targets = [call.target for call in [*calls, *(call for block in blocks for call in block.calls)]]
    return {ref for target in [*targets, *(block.params for block in blocks)] for ref in refs(target)}


def with_leaves(calls: list[Call], leaves: Iterator[Expr]) -> list[Call]:
    """Puts others in the places of the leaves that `outline` gives."""
    own = defined(calls)

    def change(expr: Expr) -> Expr | None:
        return next(leaves) if isinstance(expr, (Lit, Ref, Obj)) and expr not in own else None

    return [replace(call, expr=rewritten(call.expr, change)) for call in calls]


def merge(program: Program, bodies: list[Body], reserved: set[str]) -> Function:
    """The bodies have one outline. Each is told its arguments and results."""
    _join_lists(bodies)
    columns = list(zip(*(outline(body.calls)[1] for body in bodies)))
    varying = [column for column in dict.fromkeys(columns) if len(set(column)) > 1 or not isinstance(column[0], Lit)]
    order = list(dict.fromkeys(name for body in bodies for name in body.frame.parameters.values()))
    taken, names = set(RESERVED | reserved), {}
    wishes = {column: _wishes(program, bodies, column) for column in varying}
    for column in sorted(varying, key=lambda column: len(wishes[column]) < 2):
        free = [wish for wish in map(snake, wishes[column]) if wish not in taken]
        names[column] = unique((free or [snake(wishes[column][0])])[0], taken)
        taken.add(names[column])

    def rank(column: tuple[Expr, ...]) -> tuple[bool, int]:
        is_setting = any(isinstance(leaf, Lit) for leaf in column)
        return is_setting, next((order.index(wish) for wish in wishes[column] if wish in order), len(order))

    varying.sort(key=rank)
    params = {column: program.new_ref(Value(names[column])) for column in varying}
    for column, param in params.items():
        lengths = {program.values[leaf].length if isinstance(leaf, Ref) else None for leaf in column}
        program.values[param].length = lengths.pop() if len(lengths) == 1 else None
    targets = [[ref for call in body.calls for ref in refs(call.target)] for body in bodies]
    places = [place for place, row in enumerate(zip(*targets)) if any(r in b.needed for r, b in zip(row, bodies))]
    returned = bodies[0].frame.returned
    places.sort(key=lambda place: returned.index(targets[0][place]) if targets[0][place] in returned else len(returned))
    calls = with_leaves(bodies[0].calls, (params.get(column, column[0]) for column in columns))
    function = Function(bodies[0].frame, "", {params[column]: names[column] for column in varying}, calls)
    function.positional = sum(not rank(column)[0] for column in varying)
    for index, body in enumerate(bodies):
        body.function, body.arguments = function, [column[index] for column in varying]
        body.results = [targets[index][place] for place in places]
    function.result = one_or_many(bodies[0].results)
    return function


def _is_listed(expr: Expr) -> bool:
    return isinstance(expr, Seq) and not expr.is_tuple and all(isinstance(part, Lit) for part in expr.parts)


def _versions_of_lists(bodies: list[Body]) -> list[tuple[list[Expr], ...]]:
    lists = ([each for call in body.calls for each in walk(call.expr) if _is_listed(each)] for body in bodies)
    return [tuple(list(walk(version))[1:] for version in versions) for versions in zip(*lists)]


def _join_lists(bodies: list[Body]) -> None:
    """A list is one parameter if its length varies, or if several of its numbers do that vary nowhere else."""
    _join(bodies, [len(set(map(len, versions))) > 1 for versions in _versions_of_lists(bodies)])
    counts = collections.Counter(zip(*(outline(body.calls)[1] for body in bodies)))
    columns = [collections.Counter(zip(*versions)) for versions in _versions_of_lists(bodies)]
    _join(bodies, [sum(len(set(each)) > 1 and counts[each] == own[each] for each in own) > 1 for own in columns])


def _join(bodies: list[Body], choices: list[bool]) -> None:
    for body in bodies:

        def join(expr: Expr, waiting: Iterator[bool] = iter(choices)) -> Expr | None:  # noqa: B008
            if not (isinstance(expr, Seq) and _is_listed(expr) and next(waiting)):
                return None
            return Lit(f"[{', '.join(part.text for part in expr.parts if isinstance(part, Lit))}]", hint=expr.hint)

        body.calls = [replace(call, expr=rewritten(call.expr, join)) for call in body.calls]


def one_or_many(parts: list[Ref]) -> Expr | None:
    return parts[0] if len(parts) == 1 else Seq(tuple(parts), True) if parts else None


def _wishes(program: Program, bodies: list[Body], column: tuple[Expr, ...]) -> list[str]:
    """Names for a parameter, the best first."""
    given = [body.frame.parameters[leaf] for body, leaf in zip(bodies, column) if leaf in body.frame.parameters]
    wishes = [name for name, _ in collections.Counter(given).most_common()]
    pairs = [(body.frame.literals, leaf) for body, leaf in zip(bodies, column) if isinstance(leaf, Lit)]
    if len(pairs) > 1:
        wishes += [name for name in pairs[0][0] if all(repr(known.get(name)) == leaf.text for known, leaf in pairs)]
    first = column[0]
    if isinstance(first, Ref):
        return [*wishes, program.values[first].name or program.values[first].hint or "x"]
    if isinstance(first, Obj):
        thing = program.things.get(first.key)
        wishes += ["variable"] * (bodies[0].frame.kind == "turn" and bool(thing and thing.trainable))
        return [
            *wishes,
            ((thing.label if not thing.home else "") or thing.name.rpartition("/")[2] if thing else "") or "module",
        ]
    return [*wishes, _HINTS.get(first.hint, first.hint) if isinstance(first, Lit) else "x"]


def arguments_of(body: Body) -> tuple[list[Expr], dict[str, Expr]]:
    assert body.function is not None
    count, names = body.function.positional, list(body.function.params.values())
    return body.arguments[:count], dict(zip(names[count:], body.arguments[count:]))
