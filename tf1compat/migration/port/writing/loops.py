"""Rolls statements that an old Python loop repeated back into a loop."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tf1compat.migration.port.expressions import (
    Block,
    Code,
    Expr,
    Lit,
    Node,
    Ref,
    Seq,
    apply,
    is_call_of,
    item,
    lit,
    method,
    refs,
    rewritten,
    substituted,
)
from tf1compat.migration.port.program import Call, Program, Value
from tf1compat.migration.port.writing.merging import defined
from tf1compat.migration.port.writing.names import snake

_FEWEST_TURNS, _FEWEST_STATEMENTS, _LONGEST_BODY = 3, 4, 60
LOOP = "for"
Shorten = Callable[[tuple[Expr, ...]], Expr | None]  # Gives a shorter way to write a list of variables.


class Roller:
    def __init__(self, program: Program, shorten: Shorten) -> None:
        self._program, self._shorten = program, shorten

    def roll(self, calls: list[Call]) -> list[Call]:
        """The last call is the return."""
        calls = [replace(call, expr=rewritten(call.expr, self._in_block)) for call in calls]
        kinds: dict[Any, int] = {}
        start = 0
        shapes = [kinds.setdefault((call.site[:2], _shape(call)), len(kinds)) for call in calls]
        while start < len(calls):
            for period, turns in _repeats(shapes[:-1], start):
                end = start + period * turns
                rolled = self._rolled([calls[at : at + period] for at in range(start, end, period)], calls[end:])
                if rolled:
                    calls[start:] = [*rolled[0], *rolled[1]]
                    shapes[start:] = [
                        kinds.setdefault((call.site[:2], _shape(call)), len(kinds)) for call in calls[start:]
                    ]
                    start += len(rolled[0]) - 1
                    break
            start += 1
        return calls

    def _in_block(self, expr: Expr) -> Expr | None:
        if not isinstance(expr, Block):
            return None
        *calls, last = self.roll([*expr.calls, Call(None, expr.result)])
        return replace(expr, calls=calls, result=last.expr)

    def _rolled(self, turns: list[list[Call]], rest: list[Call]) -> tuple[list[Call], list[Call]] | None:
        made = [[ref for call in turn for ref in refs(call.target)] for turn in turns]
        places = {ref: (turn, place) for turn, row in enumerate(made) for place, ref in enumerate(row)}
        columns = list(zip(*(_leaves(turn, set(places)) for turn in turns), strict=False))
        if len({len(_leaves(turn, set(places))) for turn in turns}) > 1:
            return None
        carried: dict[int, tuple[Ref, Expr]] = {}  # By the place of what each turn hands to the next.
        zipped: dict[tuple[Expr, ...], Ref] = {}
        leaves: list[Expr] = []
        for column in columns:
            found = [places.get(leaf) for leaf in column]  # type: ignore[call-overload]
            place = found[1][1] if found[1] else 0
            if found == [(turn, place) for turn in range(len(turns))] or (len(set(column)) == 1 and not found[0]):
                leaves.append(column[0])
            elif found == [None, *((turn, place) for turn in range(len(turns) - 1))]:
                variable, first = carried.setdefault(place, (self._like(made[0][place], turns[0]), column[0]))
                if first != column[0]:
                    return None
                leaves.append(variable)
            elif any(found):
                return None
            elif slot := _slot(column, columns):
                variable = zipped.setdefault(slot[1], self._program.new_ref(Value("variable")))
                leaves.append(Node(slot[0], (variable,)))
            else:
                leaves.append(zipped.setdefault(column, self._program.new_ref(Value(self._item_name(column)))))
        is_listed = any(isinstance(column[0], Ref) for column in zipped)
        is_listed |= len(turns[0]) == 1 and not carried and all(isinstance(column[0], Lit) for column in zipped)
        if len(zipped) > 4 or (len(turns) <= 6 and (is_listed or not (zipped or carried))):
            return None
        body = _with_leaves(turns[0], set(places), leaves)
        used = {ref for call in rest for ref in refs(call.expr)}
        site = turns[0][0].site._replace(names=())
        before = [Call(variable, first, site, kind="mutable") for variable, first in carried.values()]
        renamed: dict[Any, Expr] = {}
        for place, ref in enumerate(made[0]):
            if any(row[place] in used for row in made[:-1]):
                name = self._program.values[self._like(ref, turns[0])].name
                if any(self._program.values[each].name == "gradient" for each in zipped.values()):
                    name = "gradient"
                whole = self._program.new_ref(Value(f"{name.rstrip('s')}s" if name else "terms", length=len(turns)))
                before.append(Call(whole, Seq(()), site, kind="mutable"))
                body.append(Call(None, method(whole, "append", ref), site, kind="append"))
                renamed.update({row[place]: item(whole, turn) for turn, row in enumerate(made)})
            else:
                renamed[made[-1][place]] = carried[place][0] if place in carried else ref
        for place, (variable, _) in carried.items():
            body = _handed_on(body, made[0][place], variable)
        lists = [self._iterable(column) for column in zipped] or [apply("range", lit(len(turns)))]
        iterable = lists[0] if len(lists) == 1 else apply("zip", *lists, strict=lit(True))
        block = Block(LOOP, Seq(tuple(zipped.values()) or (self._program.new_ref(),), True), body, Seq(()))
        writes = frozenset().union(*(call.writes for call in body))
        draws = tuple(draw for call in body for draw in call.draws)
        loop = Call(None, Node("{}{}", (iterable, block), LOOP), site, writes=writes, draws=draws)
        return [*before, loop], [replace(call, expr=substituted(call.expr, renamed)) for call in rest]

    def _like(self, ref: Ref, calls: list[Call]) -> Ref:
        call = next(call for call in calls if ref in refs(call.target))
        names = dict(zip(refs(call.target), call.site.names)) if len(refs(call.target)) == len(call.site.names) else {}
        return self._program.new_ref(Value(names.get(ref) or self._program.values[ref].name))

    def _item_name(self, column: tuple[Expr, ...]) -> str:
        first = column[0].parts[0] if isinstance(column[0], Node) else column[0]
        if isinstance(first, Lit):
            return first.hint or "value"
        if isinstance(first, Code):
            texts = [re.sub(r"s?(_\d+)?\[\d+\]$", "", each.text) for each in column if isinstance(each, Code)]
            names = {snake(text).rstrip("_0123456789").rpartition("_")[2] for text in texts}
            return names.pop() if len(names) == 1 else "variable" if self._shorten(column) else "part"
        name = self._program.values[first].name if isinstance(first, Ref) else ""
        return name[:-1] if name.endswith("s") and not name.endswith(("es", "ss")) else "item"

    def _iterable(self, column: tuple[Expr, ...]) -> Expr:
        if [each.value if isinstance(each, Lit) and type(each.value) is int else None for each in column] == list(
            range(len(column))
        ):
            return apply("range", lit(len(column)))
        if len(column) > 12 and all(isinstance(each, Lit) and type(each.value) is bool for each in column):
            digits = "".join("1" if each == lit(True) else "0" for each in column)
            return Code(f'[digit == "1" for digit in "{digits}"]')
        return self._shorten(column) or Seq(column)


def _slot(column: tuple[Expr, ...], columns: list[tuple[Expr, ...]]) -> tuple[str, tuple[Expr, ...]] | None:
    """If the column has a slot of each variable in another: how to get one from the variable, and that other."""
    for other in columns:
        pairs = [(a.text, b.text) for a, b in zip(column, other) if isinstance(a, Code) and isinstance(b, Code)]
        forms = {slot.replace(f"({variable})", "({})") for slot, variable in pairs}
        if len(pairs) == len(column) and len(forms) == 1 and "({})" in (form := forms.pop()):
            return form, other
    return None


def _repeats(shapes: list[int], start: int) -> list[tuple[int, int]]:
    """Periods and numbers of turns, those that cover most first."""
    found = []
    for period in range(1, min(_LONGEST_BODY, (len(shapes) - start) // _FEWEST_TURNS) + 1):
        end = start + period
        while end < len(shapes) and shapes[end] == shapes[end - period]:
            end += 1
        turns = (end - start) // period
        if turns >= _FEWEST_TURNS and turns * period >= _FEWEST_STATEMENTS:
            found.append((period, turns))
    return sorted(found, key=lambda pair: -pair[0] * pair[1])[:3]


def _is_leaf(expr: Expr, made: set[Ref], inner: set[Ref]) -> bool:
    if isinstance(expr, Node) and is_call_of(expr, "item"):
        return expr.parts[0] not in made and expr.parts[0] not in inner
    return isinstance(expr, (Lit, Code)) or (isinstance(expr, Ref) and expr not in inner)


def _shape(call: Call) -> str:
    def show(expr: Expr | None) -> str:
        if isinstance(expr, Block):
            return f"<{[_shape(inner) for inner in expr.calls]}{show(expr.result)}>"
        if isinstance(expr, (Node, Seq)) and not is_call_of(expr, "item"):
            return f"{getattr(expr, 'form', '')}({','.join(map(show, expr.parts))})"
        return "?"

    return call.target.text if isinstance(call.target, Code) else f"{show(call.target)}={show(call.expr)}"


def _with_leaves(calls: list[Call], made: set[Ref], leaves: list[Expr]) -> list[Call]:
    inner, waiting = defined(calls) - made, iter(leaves)

    def change(expr: Expr) -> Expr | None:
        return next(waiting) if _is_leaf(expr, made, inner) else None

    return [replace(call, expr=rewritten(call.expr, change)) for call in calls]


def _leaves(calls: list[Call], made: set[Ref]) -> list[Expr]:
    inner, found = defined(calls) - made, []

    def note(expr: Expr) -> Expr | None:
        if _is_leaf(expr, made, inner):
            found.append(expr)
            return expr
        return None

    for call in calls:
        rewritten(call.expr, note)
    return found


def _handed_on(body: list[Call], result: Ref, variable: Ref) -> list[Call]:
    """Assigns straight to the variable, unless a later statement still needs its old value."""
    at = next(index for index, call in enumerate(body) if result in refs(call.target))
    if any(variable in refs(call.expr) for call in body[at + 1 :]):
        return [*body, Call(variable, result, body[at].site, kind="mutable")]
    names = {result: variable}
    renamed = [
        replace(c, target=c.target and substituted(c.target, names), expr=substituted(c.expr, names)) for c in body
    ]
    renamed[at].kind = "mutable"
    return renamed
