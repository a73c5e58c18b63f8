"""Gives each variable and layer to the function call that made it, which becomes a `tf.Module`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from tf1compat.migration.port.expressions import (
    NONE,
    Code,
    Expr,
    Lit,
    Node,
    Obj,
    Ref,
    Seq,
    apply,
    blocks,
    item,
    lit,
    objects,
    refs,
    rewritten,
    substituted,
)
from tf1compat.migration.port.program import Call, Frame, Program, Site, Thing, common_path
from tf1compat.migration.port.writing import member_lists, merging
from tf1compat.migration.port.writing.merging import Body, Function
from tf1compat.migration.port.writing.names import RESERVED, RESERVED_MEMBERS, camel, snake, unique

_AUTOMATIC = re.compile(r"(?i)(\w+cell|dense|conv[123]d|conv|fully_connected|rnn)(_\d+)?")
_HOLDER = "optimizer"
_UNNAMED = re.compile(r"Variable(_\d+)?")


@dataclass(eq=False)
class Class:
    name: str
    init: Function
    members: list[str]
    methods: list[Function] = field(default_factory=list)


@dataclass(eq=False)
class Module:
    key: str
    frame: Frame
    parent: "Module | None"
    children: list[str] = field(default_factory=list)  # The keys of things and modules.
    body: Body = field(init=False)
    kind: Class = field(init=False)

    def ancestry(self) -> tuple["Module", ...]:
        return (*self.parent.ancestry(), self) if self.parent else (self,)


class Modules:
    def __init__(self, program: Program, used: list[Obj], reserved: set[str], entry_names: set[str]) -> None:
        self.program, self.things, self.reserved = program, program.things, reserved
        self.root = Module("module", Frame("shared", "Model", Site(), Site()), None)
        self.classes: list[Class] = []
        self.unknown_starts: list[Thing] = []
        self.of_frame: dict[Frame, Module] = {}
        self.modules, self.owners = {self.root.key: self.root}, dict[str, Module]()
        self._producers = {ref: call for call in program.made for ref in refs(call.target)}
        self._entry_names = entry_names
        self.live = self._closure(used)
        held = [key for key in self.things if key in self.live and not self.things[key].home]
        for key in sorted(held, key=lambda key: self.things[key].kind == "optimizer"):
            self._adopt(key, self._module_for(self.things[key].path))
        self._write_classes()

    def _closure(self, used: list[Obj]) -> set[str]:
        live: set[str] = set()
        pending = [each.key for each in used]
        while pending:
            key = pending.pop()
            if key not in live:
                live.add(key)
                pending += [*self.things[key].members, *(each.key for each in objects(self.things[key].home))]
        slots = [key for key, thing in self.things.items() if thing.home]
        return live | {key for key in slots if live.issuperset(each.key for each in objects(self.things[key].home))}

    def _module_for(self, path: tuple[Frame, ...]) -> Module:
        if not path:
            return self.root
        twin = next((frame for frame in self.of_frame if frame.owner and frame.owner == path[-1].owner), None)
        if twin:
            return self.of_frame.setdefault(path[-1], self.of_frame[twin])
        if path[-1] not in self.of_frame:
            parent = self._module_for(path[:-1])
            module = Module(f"module {len(self.modules)}", path[-1], parent)
            self.of_frame[path[-1]] = self.modules[module.key] = module
            self._adopt(module.key, parent)
        return self.of_frame[path[-1]]

    def _adopt(self, key: str, owner: Module) -> None:
        owner.children.append(key)
        self.owners[key] = owner

    def housed(self, expr: Expr) -> Expr:
        """With each variable that a layer or an optimizer holds reached through that."""

        def change(each: Expr) -> Expr | None:
            home = self.things[each.key].home if isinstance(each, Obj) and each.key in self.things else None
            return home and self.housed(home)

        return rewritten(expr, change)

    def seen_from(self, owner: Module | None, expr: Expr, root: str = "self") -> Expr:
        """With attribute paths for what the owner holds."""

        def path(key: str) -> str | None:
            if owner is None or key == owner.key:
                return root if owner else None
            holder = self.owners.get(key)
            above = path(holder.key) if holder else None
            return f"{above}.{holder.kind.members[holder.children.index(key)]}" if holder and above else None

        def change(each: Expr) -> Expr | None:
            if isinstance(each, Obj):
                return Code(text) if (text := path(each.key)) else None
            if isinstance(each, Node) and not each.name and each.form.startswith("{}.") and objects(each):
                parts = [rewritten(part, change) for part in each.parts]
                texts = [part.text for part in parts if isinstance(part, Code)]
                return Code(each.form.format(*texts)) if len(texts) == len(parts) else None
            return None

        return rewritten(self.housed(expr), change)

    def variables(self, key: str) -> Iterator[str]:
        if key in self.modules:
            for child in self.modules[key].children:
                yield from self.variables(child)
        elif self.things[key].kind != "optimizer":
            yield from self.things[key].members or [key]

    def as_list(self, keys: list[str]) -> Expr:
        """Names whole modules where the list has all of their trainable variables, in order."""
        parts: list[Expr] = []
        rest = keys
        while rest:
            thing = self.things[rest[0]]
            holder = next((each.key for each in objects(thing.home)), rest[0])
            above = [module.key for module in self.owners[holder].ancestry()] if holder in self.owners else []
            for key in [*above, holder, rest[0]]:
                own = [name for name in self.variables(key) if self.things[name].trainable]
                if own and own == rest[: len(own)]:
                    parts.append(Obj(key))
                    rest = rest[len(own) :]
                    break
            else:
                return Seq(tuple(map(Obj, keys)))
        for whole, items in self._lists():
            if items[0] in parts and parts[(at := parts.index(items[0])) : at + len(items)] == items:
                parts[at : at + len(items)] = [Node("*{}", (whole,))]
        return apply("trainable", *parts) if len(parts) < len(keys) else Seq(tuple(map(Obj, keys)))

    def _lists(self) -> Iterator[tuple[Expr, list[Expr]]]:
        """Each list of members, with its items."""
        for module in (module for module in self.modules.values() if hasattr(module, "kind")):
            for name, places in member_lists.places(module.kind.members).items():
                yield Node("{}." + name, (Obj(module.key),)), [Obj(module.children[place]) for place in places]

    def shortened(self, owner: Module | None, paths: tuple[Expr, ...]) -> Expr | None:
        """A short way for the owner's methods to write this list of its variables or layers."""
        for whole, items in self._lists():
            seen_items = tuple(self.seen_from(owner, each) for each in items)
            if paths[0] in seen_items and seen_items[(at := seen_items.index(paths[0])) : at + len(paths)] == paths:
                end = at + len(paths)
                part = "" if paths == seen_items else f"[{at or ''}:{end if end < len(items) else ''}]"
                return self.seen_from(owner, Node("{}" + part, (whole,), "slice"))
        held = self.variables(owner.key) if owner else ()
        by_path = {self.seen_from(owner, Obj(key)): key for key in held}
        if not by_path.keys() >= set(paths):
            return None
        keys = [by_path[path] for path in paths]
        optimizers = [key for key in sorted(self.live) if self.things[key].kind == "optimizer" and owner is self.root]
        found = [Node("{}.trained", (Obj(key),)) for key in optimizers if self.things[key].members == keys]
        for key in self.modules:
            weights = [self.things[name] for name in self.variables(key)]
            if [each.name for each in weights if each.trainable and len(each.shape) > 1] == keys:
                found.append(apply("kernels", Obj(key)))
        short = found[0] if found else self.as_list(keys)
        seen = self.seen_from(owner, short)
        return None if isinstance(short, Seq) or objects(seen) else seen

    def _write_classes(self) -> None:
        heights: dict[Module, int] = {}
        for module in reversed(self.modules.values()):
            heights[module] = 1 + max(
                (heights[self.modules[key]] for key in module.children if key in self.modules), default=0
            )
        taken = {"Model", *RESERVED, *self.reserved}
        for height in sorted(set(heights.values())):
            groups: dict[Any, list[Module]] = {}
            for module in (module for module in self.modules.values() if heights[module] == height):
                module.body = Body(module.frame, module, [self._making(key) for key in module.children])
                groups.setdefault((module.frame.code, merging.outline(module.body.calls)[0]), []).append(module)
            for group in groups.values():
                self._write_class(group, taken)

    def _write_class(self, group: list[Module], taken: set[str]) -> None:
        first = group[0]
        used = set(RESERVED_MEMBERS | (self._entry_names if first is self.root else set()))
        members = []
        for keys in zip(*(module.children for module in group)):
            names = {self._member_name(key, module) for key, module in zip(keys, group)}
            name, plain = names.pop() if len(names) == 1 else "", self._plain_name(keys[0])
            members.append(unique(f"{name}_{plain}" if name in used and plain not in name else name or plain, used))
            used.add(members[-1])
        members = member_lists.listed(members, first.body.calls, used)
        name = "Network" if first.frame.name.lower() == "model" else camel(first.frame.name)
        name = "Model" if first is self.root else unique(name + "Block" * (name in self.reserved), taken, joiner="")
        taken.add(name)
        kind = Class(name, Function(first.frame, "", {}, []), members)
        for module in group:
            module.kind = kind
        for module in group:
            for call, member in zip(module.body.calls, members):
                call.target, call.expr = Code(f"self.{member}"), self.seen_from(module, self._with_list(call.expr))
        kind.init = merging.merge(self.program, [module.body for module in group], self.reserved)
        kind.init.name, kind.init.calls = "__init__", member_lists.made_whole(kind.init.calls)
        self.classes.append(kind)

    def _with_list(self, making: Expr) -> Expr:
        """An optimizer can name what it trains only once the members have their names."""
        if not (isinstance(making, Node) and making.name == _HOLDER):
            return making
        trained = self.as_list([each.key for each in objects(making.parts[0])])
        return replace(making, parts=(trained, *making.parts[1:]))

    def _making(self, key: str) -> Call:
        if key in self.modules:
            module = self.modules[key]
            arguments, keywords = merging.arguments_of(module.body)
            return Call(None, apply(module.kind.name, *arguments, **keywords), module.frame.site)
        thing = self.things[key]
        if thing.kind == "variable":
            frozen = {} if thing.trainable else {"trainable": lit(False)}
            return Call(None, apply("tf.Variable", self._start(thing), **frozen), thing.site)
        assert isinstance(thing.expr, Node)
        if thing.kind == "layer":
            starts = {Obj(member): self._start(self.things[member]) for member in thing.members}
            return Call(None, substituted(thing.expr, starts), thing.site)
        form = thing.expr.form.replace("(", "({}" + ", " * bool(thing.expr.parts), 1)
        return Call(None, Node(form, (Seq(tuple(map(Obj, thing.members))), *thing.expr.parts), _HOLDER), thing.site)

    def _start(self, variable: Thing) -> Expr:
        """Its initial value as one expression, or zeros if that depends on data or on a variable out of reach."""
        budget = iter(range(40))
        reachable = set(list(self.things)[: list(self.things).index(variable.name)]) & self.live

        def change(each: Expr) -> Expr | None:
            if isinstance(each, Obj) and not (each.key in reachable and not variable.path):
                raise LookupError
            if isinstance(each, Lit) and isinstance(each.value, float) and each.hint in ("stddev", "minval", "maxval"):
                return lit(float(f"{each.value:.6g}"), each.hint)
            if not isinstance(each, Ref):
                return None
            call = self._producers[each]
            if call.gap or call.kind == "input" or any(blocks(call.expr)) or next(budget, None) is None:
                raise LookupError
            expr = rewritten(call.expr, change)
            return item(expr, call.target.parts.index(each)) if isinstance(call.target, Seq) else expr

        try:
            start = rewritten(variable.expr, change)
            if start != NONE:
                return start
        except (LookupError, ValueError):
            pass
        self.unknown_starts.append(variable)
        return apply("tf.zeros", Seq(tuple(map(lit, variable.shape))), Lit(f"tf.{variable.dtype}"))

    def _scope(self, key: str) -> tuple[str, ...]:
        return common_path(tuple(name.split("/")[:-1]) for name in self.variables(key))

    def _member_name(self, key: str, owner: Module) -> str:
        thing = self.things.get(key)
        if thing and thing.kind == "variable":
            last = thing.name.rpartition("/")[2]
            is_alone = sum(other.site == thing.site for other in self.things.values() if not other.home) == 1
            said = thing.site.names[0] if len(thing.site.names) == 1 and is_alone else thing.label
            said = said or (*thing.site.names, "")[0]
            inner = thing.name.split("/")[len(self._scope(owner.key)) :]
            said = said or ("weights" if len(thing.shape) > 1 else "")
            inner = [*inner[:-1], said] if said and _UNNAMED.fullmatch(last) else inner
            lasts = [other.rpartition("/")[2] for other in owner.children if other in self.things]
            is_clear = len(inner[-1]) > 3 and lasts.count(last) == 1
            return snake("_".join(inner[-1 if is_clear else -2 :]), "variable")
        if thing and thing.kind == "optimizer":
            others = [
                each
                for each in self.live
                if self.things[each].kind == "optimizer" and each.startswith("averages ") == key.startswith("averages ")
            ]
            if key.startswith("averages "):
                return "averages"
            if sum(self.things[other].site == thing.site for other in others) > 1:
                return self._plain_name(key)
            name = snake(thing.site.names[-1]) if len(others) > 1 and thing.site.names else "optimizer"
            return name if re.search("optim|solver", name) else f"{name.removesuffix('_op')}_optimizer"
        inner = list(self._scope(key)[len(self._scope(owner.key)) :])
        siblings = [self._scope(other)[len(self._scope(owner.key)) :][-1:] for other in owner.children]
        count = 2 if siblings.count(tuple(inner[-1:])) > 1 else 1
        firsts = [self._scope(other)[len(self._scope(owner.key)) :][:1] for other in owner.children]
        inner = inner[:1] if firsts.count(tuple(inner[:1])) == 1 else inner
        if key in self.modules and len(inner) == 1 and _AUTOMATIC.fullmatch(inner[0]):
            inner = []
        return snake("_".join(inner[-count:]), "layer") if inner else self._plain_name(key)

    def _plain_name(self, key: str) -> str:
        if key in self.modules:
            return snake(self.modules[key].frame.name)
        thing = self.things[key]
        if isinstance(thing.expr, Node) and thing.kind != "variable":
            return snake(thing.expr.name)
        return snake(thing.site.names[0] if len(thing.site.names) == 1 else "weights")
