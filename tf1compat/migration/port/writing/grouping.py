"""Arranges the calls of each step as a tree of the old code's functions.

Calls are first sorted by which steps need them, so that what several steps share is written once.
"""

import collections
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from tf1compat.migration.port.expressions import (
    Block,
    Expr,
    Ref,
    Seq,
    apply,
    blocks,
    free_refs,
    is_call_of,
    item,
    objects,
    refs,
    rewritten,
    substituted,
)
from tf1compat.migration.port.program import GRADIENT, Call, Frame, Program, Site, Thing, Value, common_path, every_call
from tf1compat.migration.port.writing import own_optimizers
from tf1compat.migration.port.writing.entries import Entry, Slicer, live_calls
from tf1compat.migration.port.writing.late_weights import keep_late_weights

_FEWEST_LIBRARY_CALLS = 5
_SHORTEST_PACKED = 4


@dataclass(eq=False)
class Piece:
    """The part of one function call that the same steps need."""

    frame: Frame
    items: list["Call | Piece"]


def flat(items: Iterable[Call | Piece]) -> Iterator[Call]:
    for each in items:
        yield from flat(each.items) if isinstance(each, Piece) else [each]


def nested(calls: list[Call], outside: set[Frame]) -> list[Call | Piece]:
    """A single call is no function, nor is a part of a function that only calls another."""
    items: list[Call | Piece] = []
    for frame, group in itertools.groupby(calls, lambda call: next((f for f in call.path if f not in outside), None)):
        members = list(group)
        inner = nested(members, outside | {frame}) if frame else list[Call | Piece](members)
        is_relay = frame and isinstance(inner[0], Piece) and frame.size == len(list(every_call(members)))
        items += [Piece(frame, inner)] if frame and (len(inner) > 1 or is_relay) else inner
    return items


def arrange(slicer: Slicer, entries: list[Entry]) -> dict[Entry, list[Call | Piece]]:
    program = slicer.program
    keep_late_weights(program, live_calls(program, entries), slicer.remarks)
    late = _after_gradients(slicer, entries)
    _hoist(program, entries)
    updating = [call for call in live_calls(program, entries) if call in late]
    originals = {call: call.path[-1] for call in updating if call.path and call.kind != "update"}
    _keep_frames(program, live_calls(program, entries), late)
    own_optimizers.gather_slots(program, updating)
    own_optimizers.frame_turns(updating, originals)
    _pack_arguments(slicer, entries)
    _pack_lists(slicer, entries, late)
    for entry in entries:
        slicer.slice(entry)
    calls = live_calls(program, entries)
    users: dict[Call, set[Entry]] = collections.defaultdict(set)
    for entry in entries:
        for call in entry.calls:
            users[call].add(entry)
    # What one step computes and another is fed must come before the calls that they share.
    levels = dict.fromkeys(calls, 0)
    for call in reversed(calls):
        for source in filter(levels.__contains__, map(slicer.producers.get, free_refs(call.expr))):
            assert source is not None
            levels[source] = min(levels[source], levels[call] - (not users[source] >= users[call]))
    classes: dict[Any, list[Call]] = {}
    for call in calls:
        classes.setdefault((call in late, levels[call], -len(users[call]), frozenset(users[call])), []).append(call)
    arranged: dict[Entry, list[Call | Piece]] = {entry: [] for entry in entries}
    for key in sorted((key for key in classes if not key[0]), key=lambda key: key[:3]):
        items = nested(classes[key], set())
        if len(key[3]) > 1 and len({(each.frame if isinstance(each, Piece) else each).site[:2] for each in items}) > 2:
            items = [Piece(Frame("shared", "forward", Site(*next(flat(items)).site[:2]), Site()), items)]
        for entry in key[3]:
            arranged[entry] += items
    _share_beginnings(arranged)
    for entry, items in arranged.items():
        items += nested([call for call in entry.calls if call in late], set())
        entry.draws = [draw for call in every_call(flat(items)) for draw in call.draws]
    return arranged


def _share_beginnings(arranged: dict[Entry, list[Call | Piece]]) -> None:
    """Steps that built the model anew, such as an Estimator's, begin with like statements, which can be one method."""

    def site(each: Call | Piece) -> tuple[Any, ...]:
        return each.frame.site[:2] if isinstance(each, Piece) else each.site[:2]

    starts: dict[Any, dict[Entry, list[Call | Piece]]] = collections.defaultdict(dict)
    for entry, items in arranged.items():
        if items and isinstance(items[0], Piece) and items[0].frame.kind == "shared":
            starts[site(items[0].items[0])][entry] = items[0].items
        elif items:
            starts[site(items[0])][entry] = items
    for first, heads in starts.items():
        counts = [collections.Counter(map(site, head)) for head in heads.values()]
        shared = {place for place in counts[0] if len({own[place] for own in counts}) == 1}
        if len({head[0] for head in heads.values()}) < 2 or len(shared) <= 2:
            continue
        pieces: dict[tuple[Call | Piece, ...], Piece] = {}
        for entry, head in heads.items():
            end = max(index for index, each in enumerate(head) if site(each) in shared) + 1
            rest = head[end:] + (arranged[entry][1:] if head is not arranged[entry] else [])
            piece = Piece(Frame("shared", "forward", Site(*first), Site()), head[:end])
            arranged[entry] = [pieces.setdefault(tuple(head[:end]), piece), *rest]


def _after_gradients(slicer: Slicer, entries: list[Entry]) -> set[Call]:
    """The calls that follow the tape. A gradient that is itself differentiated stays on it, as `tf.gradients`."""
    calls, things = live_calls(slicer.program, entries), slicer.program.things
    taped: set[Ref] = set()
    for call in every_call(calls):
        if is_call_of(call.expr, GRADIENT) and (
            call not in calls or not all(things[v.key].trainable for v in objects(call.expr))
        ):
            _off_the_tape(call)
    for call in reversed(calls):
        is_taped = not taped.isdisjoint(refs(call.target))
        if is_taped or is_call_of(call.expr, GRADIENT):
            taped.update(free_refs(call.expr))
        if is_taped and is_call_of(call.expr, GRADIENT):
            _off_the_tape(call)
    late: set[Call] = set()
    for entry in entries:
        results: set[Ref] = set()
        has_updated = False
        for call in entry.calls:
            is_ordered = has_updated and bool(call.writes or (call.is_ordered and objects(call.expr)))
            is_ordered |= bool(results and call.writes and any(things[v.key].trainable for v in objects(call.expr)[:1]))
            is_ordered = is_ordered and taped.isdisjoint(refs(call.target))
            if (
                is_call_of(call.expr, GRADIENT)
                or call.kind == "update"
                or is_ordered
                or results & {*free_refs(call.expr)}
            ):
                late.add(call)
                results.update(refs(call.target))
                has_updated |= bool(call.writes)
    first = next((index for index, call in enumerate(calls) if call in late), len(calls))
    early: set[Ref] = {ref for entry in entries for expr in entry.outputs.values() for ref in refs(expr)} | taped
    end = next((index for index, call in enumerate(calls) if call.kind == "update"), len(calls))
    early.update(ref for call in calls[end:] if call not in late for ref in free_refs(call.expr))
    for call in reversed(calls[first:end]):  # What only the updates use stays among them.
        if call not in late and not call.writes and early.isdisjoint(refs(call.target)):
            late.add(call)
        elif call not in late:
            early.update(free_refs(call.expr))
    results = set()
    for call in calls:
        if call in late or not results.isdisjoint(free_refs(call.expr)):
            late.add(call)
            results.update(refs(call.target))
    return late


def _off_the_tape(call: Call) -> None:
    call.expr = apply("tf.gradients", *call.expr.parts)  # type: ignore[union-attr]


def _hoist(program: Program, entries: list[Entry]) -> None:
    """Moves a penalty on weights, which a layer leaves in a collection, to where it is used."""
    calls, fixed = live_calls(program, entries), set[Ref]()
    fed = {ref for entry in entries for ref in entry.inputs}
    consumers: dict[Ref, list[Call]] = collections.defaultdict(list)
    for call in calls:
        for ref in free_refs(call.expr):
            consumers[ref].append(call)
        is_pure = not (call.writes or call.draws or any(blocks(call.expr)) or is_call_of(call.expr, GRADIENT))
        if is_pure and fixed.issuperset(free_refs(call.expr)):
            fixed.update(set(refs(call.target)) - fed)
    layer_sites = {call.site for call in calls if is_call_of(call.expr, "layer")}
    scalars = {call for call in calls if any(program.values[ref].shape == () for ref in refs(call.target))}
    positions = {call: (index, 0) for index, call in enumerate(program.calls)}
    starts = {frame: positions[call] for call in reversed(calls) for frame in call.path}
    moved: set[Call] = set()
    for call in reversed(calls):
        targets = refs(call.target)
        users = [user for ref in targets for user in consumers[ref]]
        if not users or not fixed.issuperset(targets):
            continue
        path = common_path(user.path for user in users)
        left = [frame for frame in call.path if frame not in path and frame.kind == "function"]
        is_inside = any(frame in user.path for user in users for frame in left)
        is_left_behind = left and not is_inside and set(targets).isdisjoint(left[0].returned)
        is_penalty = call in scalars and call.site in layer_sites and all(u.site != call.site for u in users)
        if moved.issuperset(users) or is_left_behind or is_penalty:
            first = min(users, key=positions.__getitem__)
            path = tuple(itertools.takewhile(lambda frame: frame.kind != "library", path))
            call.path, call.site = path, first.site._replace(names=())
            for ref in targets:
                program.values[ref].name = ""
            anchor = positions[first]
            if len(first.path) > len(path):
                anchor = min(anchor, starts[first.path[len(path)]])
            # It goes just before its anchor, and stays in order with others that do.
            positions[call] = max(positions[call], (anchor[0], positions[call][0] - len(positions)))
            moved.add(call)
    program.calls.sort(key=positions.__getitem__)


def _keep_frames(program: Program, calls: list[Call], late: set[Call]) -> None:
    """Drops from every path the frames that will not be functions: those around the optimizer, and trivial ones."""
    spine = {frame.code for call in late for frame in call.path}
    sizes = collections.Counter(frame for call in every_call(calls) for frame in _counted(call.path))
    wrappers = {
        outer
        for call in every_call(calls)
        for outer, inner in itertools.pairwise(call.path)
        if outer.name == inner.name and sizes[outer] == sizes[inner]
    }
    pairs = {pair for call in every_call(calls) for pair in itertools.pairwise(call.path)}
    relays = {inner for outer, inner in pairs if inner.kind == outer.kind == "library" and sizes[inner] == sizes[outer]}
    relay_codes = {frame.code for frame in relays}
    largest: dict[Any, int] = collections.defaultdict(int)  # A frame that only made the variables is like its twins.
    for frame, size in sizes.items():
        frame.size = size
        largest[frame.code, frame.site] = max(largest[frame.code, frame.site], size)
    used = {each.key for call in calls for each in objects(call.expr)}
    owned = collections.Counter(frame for key in used for frame in program.things[key].path)
    repeats = collections.defaultdict(set)
    for path in (program.things[key].path for key in used):
        for depth, frame in enumerate(path):
            repeats[path[:depth], frame.code].add(frame)
    repeated = {code for (_, code), frames in repeats.items() if len(frames) > 1}

    def is_kept(frame: Frame) -> bool:
        if (
            frame.code in spine
            or frame in relays
            or frame in wrappers
            or (not sizes[frame] and frame.code in relay_codes)
        ):
            return False
        if frame.kind == "library":
            return (sizes[frame] or largest[frame.code, frame.site]) >= _FEWEST_LIBRARY_CALLS
        if frame.kind == "scope":
            return frame.code in repeated and (sizes[frame] or largest[frame.code, frame.site]) > 1
        if frame.name == frame.class_name and owned[frame] and not sizes[frame]:
            return True  # A constructor, whose object's methods use the variables.
        return sizes[frame] > 1 or (not sizes[frame] and (owned[frame] > 2 or largest[frame.code, frame.site] > 1))

    placed: list[Call | Thing] = [*every_call(calls), *program.things.values()]
    for each in placed:
        helper = next((frame for frame in each.path if frame.kind == "function" and sizes[frame] == 1), None)
        if helper and helper.code not in spine and isinstance(each, Call):
            each.site = helper.site
        each.path = tuple(filter(is_kept, each.path))
        if (
            isinstance(each, Call) and each.path and each.path[-1].kind == "library"
        ):  # It is not that statement's result.
            for value in (program.values[ref] for ref in refs(each.target) if ref not in each.path[-1].returned):
                value.name = "" if value.name in each.site.names else value.name
            each.site = each.site._replace(names=())


def _counted(path: tuple[Frame, ...]) -> list[Frame]:
    """What a library function has the user's own function do, such as an activation, does not add to its size."""
    last = max((depth for depth, frame in enumerate(path) if frame.kind == "function"), default=0)
    return [frame for depth, frame in enumerate(path) if frame.kind != "library" or depth >= last]


def _pack_arguments(slicer: Slicer, entries: list[Entry]) -> None:
    """A function that was given a list of tensors still is."""
    program = slicer.program
    inside: dict[Frame, list[Call]] = collections.defaultdict(list)
    for call in live_calls(program, entries):
        for frame in call.path:
            inside[frame].append(call)
    for frame, calls in inside.items():
        for given, name in list(frame.parameters.items()):
            is_long = isinstance(given, Seq) and len(given.parts) >= _SHORTEST_PACKED
            if (
                is_long
                and isinstance(given, Seq)
                and {*given.parts} <= {r for call in calls for r in free_refs(call.expr)}
            ):
                whole = program.new_ref(Value(name, length=len(given.parts)))
                frame.parameters[whole], first = name, calls[0]
                pack = Call(whole, given, frame.site._replace(names=()), first.path[: first.path.index(frame)])
                program.calls.insert(program.calls.index(first), pack)
                items = {part: item(whole, index) for index, part in enumerate(given.parts)}
                for call in calls:
                    call.expr = substituted(call.expr, items)
    slicer.index()
    for entry in entries:
        slicer.slice(entry)


def _pack_lists(slicer: Slicer, entries: list[Entry], late: set[Call]) -> None:
    """A list of tensors crosses into another function as one value."""
    program, packs = slicer.program, dict[Expr, Ref]()
    fed = {ref for entry in entries for ref in entry.inputs}
    positions = {call: index for index, call in enumerate(program.calls)}
    added: dict[Call, list[Call]] = collections.defaultdict(list)
    for call in live_calls(program, entries):

        def pack(expr: Expr, call: Call = call) -> Expr | None:
            if not isinstance(expr, Seq) or len(expr.parts) < _SHORTEST_PACKED or not fed.isdisjoint(refs(expr)):
                return None
            sources = [slicer.producers.get(part) for part in expr.parts if isinstance(part, Ref)]
            if len(sources) < len(expr.parts) or None in sources or not late.isdisjoint(sources):
                return None
            path = common_path(source.path for source in sources if source)
            if path == call.path or call in late:
                return None
            if expr not in packs:
                last = max(filter(None, sources), key=positions.__getitem__)
                if last.path != path:
                    inside = (
                        other for other in program.calls if other.path[: len(path) + 1] == last.path[: len(path) + 1]
                    )
                    last = max(
                        (other for other in inside if positions[other] < positions[call]), key=positions.__getitem__
                    )
                packs[expr] = program.new_ref(Value("outputs", length=len(expr.parts)))
                added[last].append(Call(packs[expr], expr, last.site._replace(names=()), path))
            return packs[expr]

        if not any(blocks(call.expr)) or is_call_of(call.expr, "static_rnn"):
            call.expr = rewritten(call.expr, lambda each: each if isinstance(each, Block) else pack(each))
    program.calls[:] = [each for call in program.calls for each in (call, *added[call])]
    slicer.index()
