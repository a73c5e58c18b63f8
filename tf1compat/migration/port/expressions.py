"""The expressions of a traced program, and of the code that is written for it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tf1compat.migration.port.program import Call


@dataclass(frozen=True)
class Lit:
    text: str
    value: Any = field(default=None, compare=False)
    hint: str = field(default="", compare=False)  # A name for it, should it become a parameter.


@dataclass(frozen=True)
class Ref:
    """A result of a call, or a parameter."""

    number: int


@dataclass(frozen=True)
class Obj:
    """A variable, a layer, an optimizer or a module, by its key."""

    key: str


@dataclass(frozen=True)
class Code:
    """Text that is the same wherever its function is called, such as `self.dense`."""

    text: str


@dataclass(frozen=True)
class Node:
    form: str  # Python, with {} for each part.
    parts: tuple["Expr", ...]
    name: str = ""  # What it calls.


@dataclass(frozen=True)
class Seq:
    parts: tuple["Expr", ...]
    is_tuple: bool = False
    hint: str = field(default="", compare=False)


@dataclass(eq=False)
class Block:
    """A function that is passed to a call: a branch, a loop's body or a cell."""

    name: str
    params: Seq
    calls: list["Call"]
    result: "Expr"


Expr = Lit | Ref | Obj | Code | Node | Seq | Block
NONE = Lit("None")


def lit(value: Any, hint: str = "") -> Lit:
    is_odd = isinstance(value, float) and not math.isfinite(value)
    return Lit(f'float("{value}")' if is_odd else repr(value), value, hint)


def apply(function: str | Expr, /, *arguments: Expr, **keywords: Expr) -> Node:
    slots = ", ".join(["{}"] * len(arguments) + [f"{keyword}={{}}" for keyword in keywords])
    parts = (*arguments, *(hinted(value, keyword) for keyword, value in keywords.items()))
    if isinstance(function, str):
        return Node(f"{function}({slots})", parts, function)
    return Node(f"{{}}({slots})", (function, *parts), "layer")


def method(owner: Expr, name: str, /, *arguments: Expr, **keywords: Expr) -> Node:
    call = apply(name, *arguments, **keywords)
    return Node("{}." + call.form, (owner, *call.parts), "." + name)


def item(whole: Expr, index: int) -> Node:
    return Node("{}[{}]", (whole, lit(index, "index")), "item")


def hinted(expr: Expr, hint: str) -> Expr:
    if isinstance(expr, Seq):
        sizes = ["size"] * len(expr.parts) + ["depth"] if hint.endswith("shape") else [hint] * len(expr.parts)
        return Seq(tuple(map(hinted, expr.parts, sizes[len(sizes) - len(expr.parts) :])), expr.is_tuple, hint)
    return replace(expr, hint=hint) if isinstance(expr, Lit) else expr


def is_call_of(expr: Expr | None, *names: str) -> bool:
    return isinstance(expr, Node) and expr.name in names


def walk(expr: Expr | None) -> Iterator[Expr]:
    """Everything that it evaluates, in order, also inside blocks."""
    if expr is not None:
        yield expr
    if isinstance(expr, (Node, Seq)):
        for part in expr.parts:
            yield from walk(part)
    elif isinstance(expr, Block):
        for call in expr.calls:
            yield from walk(call.expr)
        yield from walk(expr.result)


def refs(expr: Expr | None) -> list[Ref]:
    return [each for each in walk(expr) if isinstance(each, Ref)]


def objects(expr: Expr | None) -> list[Obj]:
    return [each for each in walk(expr) if isinstance(each, Obj)]


def blocks(expr: Expr) -> Iterator[Block]:
    """The outermost ones."""
    if isinstance(expr, Block):
        yield expr
    elif isinstance(expr, (Node, Seq)):
        for part in expr.parts:
            yield from blocks(part)


def free_refs(expr: Expr) -> list[Ref]:
    bound: set[Ref] = set()
    for block in walk(expr):
        if isinstance(block, Block):
            bound.update(refs(block.params), *(refs(call.target) for call in block.calls))
    return [ref for ref in dict.fromkeys(refs(expr)) if ref not in bound]


def rewritten(expr: Expr, change: Callable[[Expr], Expr | None]) -> Expr:
    """`change` is asked about each expression, outermost first, and gives a replacement or None."""
    changed = change(expr)
    if changed is not None:
        return changed
    if isinstance(expr, (Node, Seq)):
        return replace(expr, parts=tuple(rewritten(part, change) for part in expr.parts))
    if isinstance(expr, Block):
        calls = [replace(call, expr=rewritten(call.expr, change)) for call in expr.calls]
        return replace(expr, calls=calls, result=rewritten(expr.result, change))
    return expr


def substituted(expr: Expr, values: dict[Any, Any]) -> Expr:
    return rewritten(expr, lambda each: values.get(each) if isinstance(each, (Ref, Obj)) else None)
