"""Keeps an optimizer that the old code wrote out itself, variable by variable, as short as it was."""

import collections
import itertools

from tf1compat.migration.port.expressions import Expr, Lit, Node, Obj, apply, objects
from tf1compat.migration.port.program import Call, Frame, Program, Site, Thing

_FEWEST_VARIABLES = 3


def gather_slots(program: Program, calls: list[Call]) -> None:
    """Variables such as `w/adam_m`, of which each of several weights has one, become one object's slots."""
    things, used = program.things, {each.key for call in calls for each in objects(call.expr)}
    fills = {call.target: fill for call in program.made if (fill := _fill(call.expr)) is not None}
    found: dict[str, list[str]] = collections.defaultdict(list)
    for key, thing in things.items():
        weight, _, suffix = key.rpartition("/")
        if key in used and not (thing.home or thing.trainable) and thing.expr in fills and weight in things:
            found[suffix] += [weight] * (things[weight].trainable and things[weight].shape == thing.shape)
    for weights in dict.fromkeys(tuple(weights) for weights in found.values() if len(weights) >= _FEWEST_VARIABLES):
        suffixes = [suffix for suffix in found if tuple(found[suffix]) == weights]
        key, starts = f"slots {suffixes[0]}", {name: fills[things[f"{weights[0]}/{name}"].expr] for name in suffixes}
        site = things[f"{weights[0]}/{suffixes[0]}"].site._replace(names=())
        things[key] = Thing("optimizer", "", site, (), apply("Slotted", Lit(repr(starts))), members=list(weights))
        for weight, suffix in itertools.product(weights, suffixes):
            things[f"{weight}/{suffix}"].home = Node(f"{{}}.slots_of({{}})[{suffix!r}]", (Obj(key), Obj(weight)))


def _fill(expr: Expr) -> float | None:
    """The number that each element of a constant has."""
    if isinstance(expr, Node) and expr.name == "tf.constant" and isinstance(first := expr.parts[0], Lit):
        return first.value if isinstance(first.value, float) else None
    return {"tf.zeros": 0.0, "tf.ones": 1.0}.get(expr.name) if isinstance(expr, Node) else None


def frame_turns(calls: list[Call], originals: dict[Call, Frame]) -> None:
    """Makes a function of the body of a loop that updates one variable in each turn."""
    for frame, group in itertools.groupby(calls, originals.get):
        turns: list[list[Call]] = []
        for call in group:
            if not turns or call.site.line < turns[-1][-1].site.line:
                turns.append([])
            turns[-1].append(call)
        turns = [turn for turn in turns if len(turn) > 3 and any(call.writes for call in turn)]
        for turn in turns if frame and len(turns) >= _FEWEST_VARIABLES else ():
            site = Site(*turns[0][0].site[:2])
            body = Frame("turn", "update_variable", site, site)
            for call in turn:
                call.path = (body,)
