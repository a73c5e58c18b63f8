"""Makes a function's statements, one for each call so far, read as a person would write them."""

import collections
from dataclasses import replace

from tf1compat.migration.port.expressions import (
    Block,
    Code,
    Expr,
    Lit,
    Node,
    Ref,
    Seq,
    blocks,
    is_call_of,
    item,
    refs,
    rewritten,
    substituted,
    walk,
)
from tf1compat.migration.port.program import GRADIENT, Call, Program, Value, every_call
from tf1compat.migration.port.writing.loops import LOOP, Roller, Shorten
from tf1compat.migration.port.writing.merging import Function

_WIDTH = 92
COMPREHENSION = "comprehension"


def tidy(program: Program, function: Function, shorten: Shorten) -> None:
    calls = Roller(program, shorten).roll([*function.calls, Call(None, function.result or Seq(()), kind="return")])
    calls = _Tidier(program, calls).calls
    function.calls, function.result = calls[:-1], function.result and calls[-1].expr


def width(expr: Expr) -> int:
    if isinstance(expr, (Lit, Code)):
        return len(expr.text)
    if isinstance(expr, Node):
        return len(expr.form) + sum(width(part) - 2 for part in expr.parts)
    if isinstance(expr, Block):
        return 10 if expr.calls and expr.name != LOOP else 16 + width(expr.result)
    return sum(width(part) + 2 for part in expr.parts) if isinstance(expr, Seq) else 7


class _Tidier:
    def __init__(self, program: Program, calls: list[Call]) -> None:
        self._program = program
        self.calls = [replace(call, expr=rewritten(call.expr, self._joined)) for call in calls]
        while self._repack():
            pass
        self._uses = collections.Counter(ref for call in self.calls for ref in refs(call.expr))
        self._mutable = {ref for call in every_call(self.calls) if call.kind == "mutable" for ref in refs(call.target)}
        self.calls = self._inlined(self.calls)

    def _joined(self, expr: Expr) -> Expr | None:
        """Writes a run of a list's items as the list."""
        if not isinstance(expr, Seq):
            return None
        parts: list[Expr] = []
        rest = [rewritten(part, self._joined) for part in expr.parts]
        while rest:
            count = 1
            if isinstance(first := rest[0], Node) and first.name == "item" and isinstance(first.parts[1], Lit):
                whole, start = first.parts[0], first.parts[1].value
                while rest[count : count + 1] == [item(whole, start + count)]:
                    count += 1
                is_all = isinstance(whole, Ref) and count == self._program.values[whole].length
                if is_all or count > 2:
                    run = whole if is_all else Node(f"{{}}[{start or ''}:{start + count}]", (whole,), "slice")
                    if count == len(expr.parts) and not expr.is_tuple:
                        return run
                    rest[:count], count = [Node("*{}", (run,))], 1
            parts += rest[:count]
            rest = rest[count:]
        return replace(expr, parts=tuple(parts))

    def _repack(self) -> bool:
        """Leaves packed a tuple whose parts are only ever packed again."""
        everything = [each for call in self.calls for each in walk(call.expr)]
        uses = collections.Counter(each for each in everything if isinstance(each, Ref))
        packed = collections.Counter(
            each.parts for each in everything if isinstance(each, Seq) and all(isinstance(p, Ref) for p in each.parts)
        )
        calls = list(every_call(self.calls))
        patterns = [call.target for call in calls]
        patterns += [part for each in everything if isinstance(each, Block) for part in each.params.parts]
        assigned = collections.Counter(ref for pattern in patterns for ref in refs(pattern))
        wholes: dict[tuple[Expr, ...], Ref] = {}
        for seq in (each for pattern in patterns for each in walk(pattern) if isinstance(each, Seq) and each.parts):
            if all(isinstance(p, Ref) and uses[p] == packed[seq.parts] and assigned[p] == 1 for p in seq.parts):
                hints = {self._program.values[ref].hint for ref in refs(seq)}
                wholes[seq.parts] = self._program.new_ref(Value(hint=hints.pop() if len(hints) == 1 else ""))

        def change(expr: Expr) -> Expr | None:
            if isinstance(expr, Block):
                params = Seq(tuple(rewritten(part, change) for part in expr.params.parts), True)
                return Block(expr.name, params, list(map(repacked, expr.calls)), rewritten(expr.result, change))
            return wholes.get(expr.parts) if isinstance(expr, Seq) else None

        def repacked(call: Call) -> Call:
            return replace(
                call, target=call.target and rewritten(call.target, change), expr=rewritten(call.expr, change)
            )

        self.calls = list(map(repacked, self.calls))
        return bool(wholes)

    def _in_block(self, expr: Expr) -> Expr | None:
        if not isinstance(expr, Block):
            return None
        if expr.name == LOOP:  # Its statements come from several turns, so they need not keep to the old lines.
            expr = replace(expr, calls=[replace(call, site=call.site._replace(line=0)) for call in expr.calls])
        *calls, last = self._inlined([*expr.calls, Call(None, expr.result, kind="return")])
        given = tuple(expr.params.parts)
        if not calls and isinstance(last.expr, Node) and last.expr.name == "layer" and given:
            if last.expr.parts[1:] == given and "=" not in last.expr.form:
                return last.expr.parts[0]
        return replace(expr, calls=calls, result=last.expr)

    def _inlined(self, calls: list[Call]) -> list[Call]:
        done: list[Call] = []
        for call in calls:
            call = self._as_comprehension(replace(call, expr=rewritten(call.expr, self._in_block)), done)
            outside = rewritten(call.expr, lambda each: Seq(()) if isinstance(each, Block) else None)
            wanted, has_effect = set(refs(outside)), False
            for index in reversed(range(max(len(done) - 40, 0), len(done))):
                source = done[index]
                if source.target in wanted and self._fits(source, call, done[index + 1 :], has_effect):
                    has_effect |= bool(source.writes or source.draws)
                    call.expr = substituted(call.expr, {source.target: source.expr})
                    call.writes, call.draws = call.writes | source.writes, call.draws + source.draws
                    del done[index]
            done.append(call)
        return done

    def _as_comprehension(self, call: Call, done: list[Call]) -> Call:
        if isinstance(call.expr, Node) and call.expr.name == LOOP:
            iterable, block = call.expr.parts
            assert isinstance(block, Block)
            if len(block.calls) == 1 and block.calls[0].kind == "append":
                whole, element = block.calls[0].expr.parts  # type: ignore[union-attr]
                done.pop()
                self._uses[whole] -= 1  # type: ignore[index]
                self._mutable.discard(whole)  # type: ignore[arg-type]
                expr = Node("{}{}", (iterable, replace(block, calls=[], result=element)), COMPREHENSION)
                return replace(call, target=whole, expr=expr)
        return call

    def _fits(self, source: Call, call: Call, between: list[Call], has_effect: bool) -> bool:
        """Whether to write the source's expression into the one call that uses it."""
        target = source.target
        if not isinstance(target, Ref) or self._uses[target] != 1 or target in self._mutable:
            return False
        if any(other.writes or other.kind == "mutable" or is_call_of(other.expr, LOOP) for other in between):
            if any(isinstance(each, Code) or each in self._mutable for each in walk(source.expr)) or source.writes:
                return False
        if (source.writes or source.draws) and (has_effect or any(other.draws or other.writes for other in between)):
            return False
        if is_call_of(call.expr, "option") or is_call_of(source.expr, "option") and call.kind != "return":
            return False
        if any(is_call_of(each, GRADIENT) for expr in (call.expr, source.expr) for each in walk(expr)):
            return False
        if call.kind in ("return", "append") and (call.expr == target or call.kind == "append"):
            return call.kind == "return" or not any(blocks(source.expr))
        is_one_statement = source.site[:2] == call.site[:2] or not source.site.names
        is_trivial = width(source.expr) < 22 and (call.kind == "return" or not refs(source.expr))
        return (is_one_statement or is_trivial) and width(source.expr) + width(call.expr) - 7 <= _WIDTH
