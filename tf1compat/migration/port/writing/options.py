"""Lets calls of a function that skipped a step, such as `if is_training: net = dropout(net)`, share one version."""

import collections
from dataclasses import replace
from typing import Any

from tf1compat.migration.port.expressions import NONE, Expr, Node, Obj, Ref, blocks, lit, refs, substituted, walk
from tf1compat.migration.port.program import Call, Program
from tf1compat.migration.port.writing.merging import Body, defined, outline
from tf1compat.migration.port.writing.names import snake


def add_switches(program: Program, bodies: list[Body]) -> None:
    """The bodies are of one function. Those that did a part of what the longest did get its outline, with switches."""
    if len({len(body.calls) for body in bodies}) > 1 and bodies[0].frame.kind == "turn":
        for body in bodies:
            body.calls = _folded(body.calls, body.needed)
    longest = max(bodies, key=lambda body: len(body.calls)).calls
    skipped = {body: found for body in bodies if (found := _skipped(longest, body.calls)) is not None}
    while places := set().union(*skipped.values()):
        wanted = outline(_switched(program, longest, longest, set(), places))[0]
        switched = {body: _switched(program, longest, body.calls, skipped[body], places) for body in skipped}
        unlike = [body for body, calls in switched.items() if outline(calls)[0] != wanted]
        if not unlike:
            for body, calls in switched.items():
                body.calls = calls
            return
        for body in unlike:
            del skipped[body]


def _inputs(expr: Expr) -> list[Expr]:
    return [each for each in walk(expr) if isinstance(each, (Ref, Obj))]


def _folded(calls: list[Call], needed: set[Ref]) -> list[Call]:
    """With what a statement computes from constants and variables alone written where it is used."""
    uses = collections.Counter(ref for call in calls for ref in refs(call.expr))
    done: list[Call] = []
    for call in calls:
        last = done[-1] if done else call
        is_pure = done and not (last.writes or last.draws or refs(last.expr) or any(blocks(call.expr)))
        if (
            is_pure
            and last.site == call.site
            and last.target in set(refs(call.expr)) - needed
            and uses[last.target] == 1
        ):  # type: ignore[index]
            call = replace(call, expr=substituted(call.expr, {last.target: done.pop().expr}))
        done.append(call)
    return done


def _kind(call: Call) -> Any:
    return call.site[:2], getattr(call.expr, "form", None)


def _skipped(longest: list[Call], calls: list[Call]) -> set[int] | None:
    """The places of the statements that it lacks, if it has no others."""
    rest, places = list(calls), set()
    for place, call in enumerate(longest):
        if rest and _kind(rest[0]) == _kind(call):
            rest.pop(0)
        elif (
            isinstance(call.target, Ref)
            and isinstance(call.expr, Node)
            and refs(call.expr)
            and not any(blocks(call.expr))
        ):
            places.add(place)
        else:
            return None
    return None if rest or len(places) > max(len(calls), 2) else places


def _switched(
    program: Program, longest: list[Call], calls: list[Call], lacking: set[int], places: set[int]
) -> list[Call]:
    """A statement that is switched off hands its first input on, so the calls mean what they did."""
    present = [call for place, call in enumerate(longest) if place not in lacking]
    twins: dict[Any, Expr] = {}  # What stands here for each value of the longest.
    for theirs, own in zip(present, calls):
        for pair in zip([*refs(theirs.target), *_inputs(theirs.expr)], [*refs(own.target), *_inputs(own.expr)]):
            twins.setdefault(*pair)
    done, rest = list[Call](), list(calls)
    for place, model in enumerate(longest):
        if place not in lacking:
            done.append(_with_switch(rest.pop(0), True) if place in places else rest.pop(0))
            continue
        source, fresh = twins.get(model.target) or twins.get(refs(model.expr)[0]), program.new_ref()
        if not isinstance(source, Ref):
            return calls
        twins[refs(model.expr)[0]] = source
        outside = {each: twins.get(each, NONE) for each in _inputs(model.expr)}
        expr, target = substituted(model.expr, outside), fresh
        if source in defined(done):  # Others may use it, so it keeps its name and the earlier value gets the new one.
            names = {source: fresh}
            done = [
                replace(c, target=c.target and substituted(c.target, names), expr=substituted(c.expr, names))
                for c in done
            ]
            expr, target = substituted(expr, names), source
            program.values[fresh].name = program.values[source].name
        else:
            rest = [replace(call, expr=substituted(call.expr, {source: fresh})) for call in rest]
        twins[model.target] = target
        done.append(_with_switch(replace(model, target=target, expr=expr), False))
    return done


def _with_switch(call: Call, is_on: bool) -> Call:
    assert isinstance(call.expr, Node)
    switch = lit(is_on, f"use_{snake(call.expr.name.rpartition('.')[2], 'term')}")
    return replace(
        call,
        expr=Node("({} if {} else {})", (call.expr, switch, refs(call.expr)[0] if refs(call.expr) else NONE), "option"),
    )
