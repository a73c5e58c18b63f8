"""Turns the tree of pieces into functions and methods."""

import collections
from dataclasses import dataclass, replace
from typing import Any

from tf1compat.migration.port.expressions import (
    Block,
    Expr,
    Node,
    Obj,
    Ref,
    Seq,
    apply,
    is_call_of,
    method,
    objects,
    refs,
    rewritten,
    substituted,
)
from tf1compat.migration.port.program import GRADIENT, Call, Frame, Program, Site, common_path, every_call
from tf1compat.migration.port.writing import merging
from tf1compat.migration.port.writing.entries import Entry, live_calls
from tf1compat.migration.port.writing.grouping import Piece, flat, nested
from tf1compat.migration.port.writing.merging import Body, Function
from tf1compat.migration.port.writing.modules import Module, Modules
from tf1compat.migration.port.writing.names import RESERVED, RESERVED_MEMBERS, snake, unique
from tf1compat.migration.port.writing.options import add_switches

_MOST_PASSED = 2  # A function that uses more variables than these, and is not given them, becomes a method.


@dataclass(frozen=True)
class _Invocation(Node):
    """Stands for the call of a body until that has its function."""

    body: Any = None


class Lowering:
    def __init__(self, program: Program, arranged: dict[Entry, list[Call | Piece]], reserved: set[str]) -> None:
        self._program, self._reserved = program, set(reserved)
        calls = live_calls(program, arranged)
        outputs = [expr for entry in arranged for expr in entry.outputs.values()]
        exprs = [*(call.expr for call in calls), *outputs]
        self._entry_names = {entry.name for entry in arranged}
        self.modules = Modules(program, [o for expr in exprs for o in objects(expr)], reserved, self._entry_names)
        self.functions: list[Function] = []
        self._uses = collections.Counter(ref for expr in exprs for ref in refs(expr))
        self._bodies: dict[Piece, Body] = {}
        statements = {entry: self._statements(items) for entry, items in arranged.items()}
        self._reserved |= {snake(body.frame.name) for body in self._bodies.values() if not body.owner}
        self._level_heights()
        for height in sorted({body.height for body in self._bodies.values()}):
            self._merge([body for body in self._bodies.values() if body.height == height])
        self.entries = {entry: self._entry(entry, calls) for entry, calls in statements.items()}

    def _level_heights(self) -> None:
        """All calls of a function are merged together, after those that they make. Recursion does not allow that."""
        heights = {body: body.height for body in self._bodies.values()}
        for _ in range(len({body.frame.code for body in heights}) + 1):
            tallest: dict[Any, int] = collections.defaultdict(int)
            for body in heights:
                below = [heights[c.expr.body] for c in every_call(body.calls) if isinstance(c.expr, _Invocation)]
                tallest[body.frame.code] = max(tallest[body.frame.code], max(below, default=0) + 1)
            if all(height == tallest[body.frame.code] for body, height in heights.items()):
                for body, height in heights.items():
                    body.height = height
                return
            heights = {body: tallest[body.frame.code] for body in heights}

    def _statements(self, items: list[Call | Piece]) -> list[Call]:
        return [self._invocation(each) if isinstance(each, Piece) else self._statement(each) for each in items]

    def _statement(self, call: Call) -> Call:
        def change(expr: Expr) -> Expr | None:
            if isinstance(expr, Block):
                items = nested(expr.calls, set(call.path))
                if len(items) == 1 and isinstance(only := items[0], Piece) and only.frame not in self.modules.of_frame:
                    if only.frame.kind == "function":
                        return replace(expr, name=snake(only.frame.name), calls=self._statements(only.items))
                return replace(expr, calls=self._statements(items))
            return self._variable_list(call, expr) if isinstance(expr, Seq) else None

        expr = rewritten(call.expr, change)
        if isinstance(expr, Node) and call.kind == "update" and is_call_of(expr, ".apply"):
            optimizer, gradients, variables, *rate = expr.parts
            if variables == Node("{}.trained", (optimizer,)):
                expr = method(optimizer, "apply", gradients, **dict(zip(["learning_rate"], rate)))
        return replace(call, expr=expr)

    def _variable_list(self, call: Call, parts: Seq) -> Expr | None:
        keys = [part.key for part in parts.parts if isinstance(part, Obj)]
        if not (call.kind == "update" or is_call_of(call.expr, GRADIENT)) or len(keys) < max(len(parts.parts), 1):
            return None
        things = self._program.things
        for key in [each.key for each in objects(call.expr)[:1]] + sorted(self.modules.live):
            if things[key].kind == "optimizer" and things[key].members == keys:
                return Node("{}.trained", (Obj(key),))
        return self.modules.as_list(keys)

    def _invocation(self, piece: Piece) -> Call:
        inner = list(flat(piece.items))
        if piece not in self._bodies:
            calls = self._statements(piece.items)
            own = collections.Counter(ref for call in inner for ref in refs(call.expr))
            needed = {ref for call in inner for ref in refs(call.target) if self._uses[ref] > own[ref]}
            below = [call.expr.body.height for call in every_call(calls) if isinstance(call.expr, _Invocation)]
            self._bodies[piece] = Body(piece.frame, self._owner(piece, inner), calls, needed, max(below, default=0) + 1)
        writes = frozenset().union(*(call.writes for call in inner))
        draws = tuple(draw for call in every_call(inner) for draw in call.draws)
        site = piece.frame.site if piece.frame.site.line else Site(*inner[0].site[:2])
        return Call(None, _Invocation("", (), body=self._bodies[piece]), site, writes=writes, draws=draws)

    def _owner(self, piece: Piece, calls: list[Call]) -> Module | None:
        modules, frame = self.modules, piece.frame
        if frame.kind == "turn":
            return None
        if frame.kind == "shared" or frame in modules.of_frame:
            return modules.of_frame.get(frame, modules.root)
        used = {each for call in calls for each in objects(call.expr) if each not in frame.parameters}
        holders = {each.key for variable in used for each in objects(modules.housed(variable))}
        shared = common_path(modules.owners[key].ancestry() for key in holders)
        maker = next((module for module in reversed(shared) if _is_made_by(module, frame)), None)
        return maker or (shared[-1] if len(holders) > _MOST_PASSED else None)

    def _expanded(self, owner: Module | None, calls: list[Call], is_housed: bool = True) -> list[Call]:
        """Unless `is_housed`, each variable is a parameter itself, whatever holds it."""

        def expand(call: Call) -> Call:
            if not isinstance(call.expr, _Invocation):
                return replace(call, expr=rewritten(call.expr, in_blocks))
            body = call.expr.body
            (arguments, keywords), name = merging.arguments_of(body), body.function.name
            if body.owner is None:
                expr = apply(name, *arguments, **keywords)
            elif name == "__call__":
                expr = apply(Obj(body.owner.key), *arguments, **keywords)
            else:
                expr = method(Obj(body.owner.key), name, *arguments, **keywords)
            site = call.site
            if body.frame.returned != body.results or len(body.results) != len(site.names):
                site = site._replace(names=tuple(self._program.values[ref].name for ref in body.results))
            return replace(call, target=merging.one_or_many(body.results), expr=expr, site=site)

        def in_blocks(expr: Expr) -> Expr | None:
            return replace(expr, calls=[expand(call) for call in expr.calls]) if isinstance(expr, Block) else None

        seen = self.modules.seen_from if is_housed else lambda owner, expr: expr
        return [replace(call, expr=seen(owner, call.expr)) for call in map(expand, calls)]

    def _merge(self, bodies: list[Body]) -> None:
        groups: dict[Any, list[Body]] = {}
        kin = collections.defaultdict(list)
        for body in bodies:
            body.calls = self._expanded(body.owner, body.calls, body.frame.kind != "turn")
            kin[body.owner and body.owner.kind, body.frame.code].append(body)
        for alike in kin.values():
            add_switches(self._program, alike)
        for body in bodies:
            key = body.owner and body.owner.kind, body.frame.code, merging.outline(body.calls)[0]
            groups.setdefault(key, []).append(body)
        for group in groups.values():
            function, owner = merging.merge(self._program, group, self._reserved), group[0].owner
            siblings = owner.kind.methods if owner else self.functions
            function.name = self._name(group, siblings)
            self._reserved |= set() if owner else {function.name}
            siblings.append(function)

    def _name(self, group: list[Body], siblings: list[Function]) -> str:
        first, owner, taken = group[0], group[0].owner, {each.name for each in siblings}
        if owner and owner.frame.name == first.frame.name and "__call__" not in taken:
            rivals = [b for b in self._bodies.values() if b.owner and b.owner.kind is owner.kind]
            sizes = {body: len(body.calls) for body in rivals if body.frame.name == first.frame.name}
            if 2 * len(first.calls) > max(sizes.values()):
                return "__call__"
        name = snake(first.frame.name)
        if owner:
            taken |= {*RESERVED_MEMBERS, *owner.kind.members, *(self._entry_names if not owner.parent else ())}
        else:
            taken |= {*RESERVED, *self.modules.reserved}
        twin = next((each for each in siblings if each.frame.code == first.frame.code), None)
        if twin and first.frame.kind != "shared" and (trait := _trait(first.calls, twin.calls)):
            return unique(trait if twin.name == "__call__" else f"{name}_{trait}", taken)
        result = next((snake(said) for ref in first.results if (said := self._program.values[ref].name)), name)
        largest = max((len(body.calls) for body in self._bodies.values() if body.frame.kind == "shared"), default=0)
        is_rest = first.frame.kind == "shared" and (name in taken or len(first.calls) < largest)
        is_rest = is_rest or bool(owner and owner.frame.name == first.frame.name)
        if (is_rest or name in taken) and result != name:
            name = f"{'compute' if is_rest else name}_{result}"
        return unique(name, taken)

    def _entry(self, entry: Entry, calls: list[Call]) -> Function:
        root = self.modules.root
        calls = [replace(call, expr=substituted(call.expr, entry.flags)) for call in self._expanded(root, calls)]
        outputs = {entry.labels[name]: expr for name, expr in entry.outputs.items()}
        form = "{{" + ", ".join(f"{label!r}: {{}}" for label in outputs) + "}}"
        result = self.modules.seen_from(root, Node(form, tuple(outputs.values()), "outputs"))
        params: dict[Ref, str] = {}
        for ref in entry.inputs:
            params[ref] = entry.labels[ref] = unique(entry.labels[ref], self._reserved, params.values())
        frame = Frame("step", entry.name, entry.runs[0].site, Site())
        return Function(frame, entry.name, params, calls, result if entry.outputs else None)


def _is_made_by(module: Module, frame: Frame) -> bool:
    """By the same function, or by the constructor of the class whose method that is."""
    return module.frame.code == frame.code or module.frame.name == module.frame.class_name == frame.class_name


def _trait(calls: list[Call], others: list[Call]) -> str | None:
    """What sets one way through a function apart from another, if they are mostly alike."""
    own, theirs = (
        dict.fromkeys(
            snake(call.expr.name.rpartition(".")[2]) for call in each if isinstance(call.expr, Node) and call.expr.name
        )
        for each in (calls, others)
    )
    traits = [f"with_{name}" for name in own if name not in theirs] + [
        f"without_{name}" for name in theirs if name not in own
    ]
    traits = [trait for trait in traits if trait.count("_") < 3 and trait.count("with") < 2 and "layer" not in trait]
    return traits[0] if traits and len(traits) <= 2 * len(own.keys() & theirs.keys()) else None
