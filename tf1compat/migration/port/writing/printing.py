"""Names the values of a function, and writes it as text."""

import ast
import re
from collections.abc import Iterator

from tf1compat.migration.port.expressions import Block, Code, Expr, Lit, Node, Ref, Seq, is_call_of, refs, walk
from tf1compat.migration.port.program import GRADIENT, Call, Program, Site, Value
from tf1compat.migration.port.writing.loops import LOOP
from tf1compat.migration.port.writing.merging import Function
from tf1compat.migration.port.writing.names import RESERVED, snake, unique
from tf1compat.migration.port.writing.tidying import COMPREHENSION

_INDENT = "    "
WIDTH = 120
_KINDS = {"entropy": "losses", "loss": "loss", "reduce_sum": "total", "reduce_mean": "mean", "mask": "mask"}
_RESULT_NAMES = {GRADIENT: "gradients", "tf.gradients": "gradient", "tf.zeros": "zeros", "tf.shape": "shape"}
_RESULT_NAMES |= dict.fromkeys(
    ["exponential_decay", "inverse_time_decay", "polynomial_decay", "cosine_decay", "piecewise_constant"],
    "learning_rate",
)


def printable(text: object) -> str:
    """For a comment or a docstring."""
    return re.sub(r'[^\x20-\x7e\w]|["\\]', "?", str(text))


class Printer:
    def __init__(self, program: Program, function: Function, reserved: set[str], remarks: list[tuple[Site, str]]):
        self._values, self._function, self._remarks = program.values, function, remarks
        self._reserved, self._new_ref = RESERVED | reserved, program.new_ref
        self._names = dict(function.params)
        self._holders = {name: ref for ref, name in function.params.items()}
        self._calls = [*function.calls, *([Call(None, function.result, kind="return")] if function.result else [])]
        self._uses = {ref for call in self._calls for ref in refs(call.expr)}
        self._later: list[set[Ref]] = []  # For each open list of statements, what must keep its name.
        self._site: tuple[str, int] = function.frame.definition[:2]
        self._defs: set[str] = set()

    def lines(self, is_method: bool) -> list[str]:
        function, depth = self._function, 1 + is_method
        head = [*filter(None, [function.decorator])]
        head.append(f"def {function.name}({', '.join(['self'] * is_method + list(function.params.values()))}):")
        body = [f'"""{function.summary}"""'] * bool(function.summary)
        body += ["super().__init__()"] * (function.name == "__init__")
        statements = self._statements(self._calls, depth, set())
        gradients = [index for index, call in enumerate(self._calls) if _count_gradients(call)]
        if gradients:
            wanted = {ref for index in gradients for ref in refs(self._calls[index].expr)}
            makers = [i for i, call in enumerate(self._calls[: gradients[0]]) if wanted & _assigned(call)]
            end = max(makers, default=-1) + 1
            is_single = len(gradients) == 1 and is_call_of(self._calls[gradients[0]].expr, GRADIENT)
            taped = [_INDENT + line for lines in statements[:end] for line in lines]
            statements[:end] = [[f"with tf.GradientTape({'' if is_single else 'persistent=True'}) as tape:", *taped]]
        body += [line for lines in statements for line in lines]
        return [*head, *(_INDENT + line for line in _fitted(body, depth))]

    def _statements(self, calls: list[Call], depth: int, kept: set[Ref]) -> list[list[str]]:
        needed, after = set(kept), []
        for call in reversed(calls):
            after.append(set(needed))
            needed.update(refs(call.expr))
        written = []
        for call, later, following in zip(calls, reversed(after), [*calls[1:], None]):
            self._later.append(later)
            written.append(list(self._statement(call, depth, following)))
            self._later.pop()
        return written

    def _statement(self, call: Call, depth: int, following: Call | None) -> Iterator[str]:
        while (
            self._remarks and call.site.file == self._remarks[0][0].file and call.site.line >= self._remarks[0][0].line
        ):
            site, text = self._remarks.pop(0)
            yield f"# {printable(site)}: {printable(text)}."
        comment = self._comment(call.site)
        during = {*refs(call.expr)}
        if isinstance(call.expr, Node) and call.expr.name == LOOP:
            iterable, block = call.expr.parts
            assert isinstance(block, Block)
            source = self._text(iterable, [], depth)
            self._later.append(
                during - {ref for inner in block.calls if inner.kind != "mutable" for ref in refs(inner.target)}
            )
            yield f"for {self._pattern(block.params, '', ()).strip('(),')} in {_plain(source)}:{comment}"
            yield from (_INDENT + line for lines in self._statements(block.calls, depth + 1, set()) for line in lines)
            self._later.pop()
            return
        definitions: list[str] = []
        self._later.append(during - _inner_targets(call.expr))
        text = _plain(self._text(call.expr, definitions, depth))
        self._later.pop()
        yield from definitions
        if call.kind == "return":
            is_bracketed = isinstance(call.expr, Seq) and call.expr.is_tuple and len(call.expr.parts) > 1
            yield from [f"return {text[1:-1] if is_bracketed else text}"] * (text != "None")
        elif isinstance(call.target, Code) or not self._uses.isdisjoint(refs(call.target)):
            assert call.target is not None
            is_last = following is None or following.site[:2] != call.site[:2] or following.kind == "append"
            target = self._pattern(call.target, self._fallback(call), call.site.names if is_last else ())
            is_bracketed = isinstance(call.target, Seq) and len(call.target.parts) > 1
            if target != text:
                yield f"{target[1:-1] if is_bracketed else target} = {text}{comment}"
        else:
            yield text + comment

    def _comment(self, site: Site) -> str:
        if not site.line or site[:2] == self._site or self._function.name == "__init__":
            return ""
        where = f"line {site.line}" if site.file == self._site[0] else printable(site)
        self._site = site[:2]
        return f"\0  # {where}"

    def _fallback(self, call: Call) -> str:
        """A name for a result that the old code did not name."""
        if isinstance(call.expr, Ref) and call.expr in self._names:
            return self._names[call.expr]
        if isinstance(call.expr, Node) and call.expr.name in _RESULT_NAMES:
            return _RESULT_NAMES[call.expr.name]
        if is_call_of(call.expr, "tf.stack", "batch_size") or any(
            self._values[r].dtype == "int32" and self._values[r].shape == () for r in refs(call.target)
        ):
            return "size"
        if any(self._values[ref].dtype == "bool" for ref in refs(call.target)):
            return "condition"
        if any(is_call_of(each, "tf.nn.l2_loss") for each in walk(call.expr)):
            return "penalty"
        if len(call.site.names) == 1 and snake(call.site.names[0]) not in self._reserved:
            return call.site.names[0]
        return next((name for word, name in _KINDS.items() if word in getattr(call.expr, "name", "")), "x")

    def _pattern(self, target: Expr, fallback: str, names: tuple[str, ...]) -> str:
        if isinstance(target, Seq):
            given = [(name,) for name in names] if len(names) == len(target.parts) else [()] * len(target.parts)
            self._later.append(set(refs(target)))
            texts = [self._pattern(part, fallback, name) for part, name in zip(target.parts, given)]
            self._later.pop()
            return f"({', '.join(texts)}{',' * (len(texts) == 1)})"
        if isinstance(target, Code):
            return target.text
        assert isinstance(target, Ref)
        if target not in self._uses:
            return "_"
        if target not in self._names:
            said = names[0] if len(names) == 1 and names[0].strip("_") else ""
            value = self._values[target]
            is_vague = fallback in ("x", "size", "condition")
            wish = said or value.name or (is_vague and value.hint) or fallback
            if fallback == "gradients" or (fallback == "learning_rate" and re.search("opt|train", wish)):
                wish = fallback  # The statement named its optimizer.
            taken = {name for name, ref in self._holders.items() if any(ref in later for later in self._later)}
            self._names[target] = unique(snake(wish), taken, self._reserved, self._defs)
            self._holders[self._names[target]] = target
        return self._names[target]

    def _text(self, expr: Expr, definitions: list[str], depth: int) -> str:
        if isinstance(expr, (Lit, Code)):
            return expr.text
        if isinstance(expr, Ref):
            return self._names[expr]
        if isinstance(expr, Block):
            return self._block(expr, definitions, depth)
        assert isinstance(expr, (Node, Seq)), expr
        if isinstance(expr, Node) and expr.name == COMPREHENSION:
            iterable, block = expr.parts
            assert isinstance(block, Block)
            source, holders = self._text(iterable, definitions, depth), dict(self._holders)
            variables = self._pattern(block.params, "item", ()).strip("(),")
            text = f"[{self._text(block.result, definitions, depth)} for {variables} in {source}]"
            self._holders = holders
            return text
        texts = [self._text(part, definitions, depth) for part in expr.parts]
        if isinstance(expr, Node):
            is_operator = expr.form.startswith("(")
            return expr.form.format(*(f"({text})" if is_operator and text[0] == "-" else text for text in texts))
        return f"({', '.join(texts)}{',' * (len(texts) == 1)})" if expr.is_tuple else f"[{', '.join(texts)}]"

    def _block(self, block: Block, definitions: list[str], depth: int) -> str:
        holders = dict(self._holders)
        wishes = {"cell": ("x", "state"), "accumulate": ("total", "x")}.get(block.name, ())
        wholes = [part if isinstance(part, Ref) else self._new_ref(Value("state")) for part in block.params.parts]
        self._uses.update(wholes)
        self._later.append(set(wholes))
        params = [self._pattern(whole, "x", wishes[index : index + 1]) for index, whole in enumerate(wholes)]
        self._later.pop()
        unpacking = [Call(part, whole) for part, whole in zip(block.params.parts, wholes) if part != whole]
        if (
            not block.calls
            and not unpacking
            and not any(isinstance(each, Block) and each.calls for each in walk(block.result))
        ):
            self._later.append(set(wholes))
            text = f"(lambda {', '.join(params)}: {self._text(block.result, definitions, depth)})"
            self._later.pop()
        else:
            text = unique(block.name, self._holders, self._reserved, self._defs)
            self._defs.add(text)
            body = self._statements(
                [*unpacking, *block.calls, Call(None, block.result, kind="return")], depth + 1, set()
            )
            definitions += [f"def {text}({', '.join(params)}):", *(_INDENT + line for lines in body for line in lines)]
        self._holders = holders
        return text


def _plain(text: str) -> str:
    """Without needless brackets."""
    return ast.unparse(ast.parse(text, mode="eval"))


def _fitted(lines: list[str], depth: int) -> Iterator[str]:
    """A pointer to the old line is dropped where it would make a statement fold."""
    for line in lines:
        code, _, comment = line.partition("\0")
        yield code + comment if len(code + comment) + (depth + 1) * len(_INDENT) <= WIDTH else code


def _count_gradients(call: Call) -> int:
    return sum(is_call_of(each, GRADIENT) for each in walk(call.expr))


def _inner_targets(expr: Expr) -> set[Ref]:
    inner = [each for each in walk(expr) if isinstance(each, Block)]
    return {ref for block in inner for part in [block.params, *(c.target for c in block.calls)] for ref in refs(part)}


def _assigned(call: Call) -> set[Ref]:
    """A loop also fills the lists that it appends to."""
    return {*refs(call.target), *_inner_targets(call.expr), *(refs(call.expr) if is_call_of(call.expr, LOOP) else ())}
