"""Runs old bytecode. Such a function builds part of a graph, so it runs once or twice and need not be fast."""

import builtins
import contextlib
import inspect
import operator
import sys
from collections.abc import Generator, Sequence
from types import CellType
from typing import Any

from tf1compat.changes.saved_functions.instructions import decode
from tf1compat.changes.saved_functions.reading import Code, read_code

_COMPARISONS = [
    *(getattr(operator, name) for name in "lt le eq ne gt ge".split()),
    lambda a, b: a in b,
    lambda a, b: a not in b,
    operator.is_,
    operator.is_not,
]


def _listed(lazy: Any) -> Any:
    return lambda *values: list(lazy(*values))


_PYTHON_2_BUILTINS = {"xrange": range, "long": int, "unicode": str, "basestring": str} | {
    lazy.__name__: _listed(lazy) for lazy in (range, map, zip, filter)
}


def run_saved(data: bytes, arguments: list[Any], free: list[Any]) -> Any:
    """With the globals of its caller, which stands for the old function."""
    return _call(read_code(data), sys._getframe(1).f_globals, arguments, list(map(CellType, free)))


def _call(code: Code, scope: dict[str, Any], arguments: Sequence[Any], closure: Sequence[CellType]) -> Any:
    steps = _Frame(code, scope, arguments, closure).run()
    if code.is_generator:
        return steps
    try:
        next(steps)
    except StopIteration as end:
        return end.value


def _function(code: Code, scope: dict[str, Any], defaults: Sequence[Any], closure: Sequence[CellType]) -> Any:
    kinds: list[Any] = [inspect.Parameter.POSITIONAL_OR_KEYWORD] * code.argument_count
    kinds += [inspect.Parameter.VAR_POSITIONAL] * code.has_args + [inspect.Parameter.VAR_KEYWORD] * code.has_kwargs
    values = [inspect.Parameter.empty] * (code.argument_count - len(defaults)) + [*defaults]
    values += [inspect.Parameter.empty] * 2
    names = [name.replace(".", "_") for name in code.variables]
    signature = inspect.Signature([inspect.Parameter(n, k, default=v) for n, k, v in zip(names, kinds, values)])

    def function(*arguments: Any, **keywords: Any) -> Any:
        bound = signature.bind(*arguments, **keywords)
        bound.apply_defaults()
        return _call(code, scope, list(bound.arguments.values()), closure)

    vars(function)["__signature__"] = signature
    return function


def _divide(a: Any, b: Any) -> Any:
    """Python 2's, which tensors still have."""
    if isinstance(a, int) and isinstance(b, int):
        return a // b
    return a.__div__(b) if hasattr(a, "__div__") else b.__rdiv__(a) if hasattr(b, "__rdiv__") else a / b


class _Frame:
    def __init__(
        self, code: Code, scope: dict[str, Any], arguments: Sequence[Any], closure: Sequence[CellType]
    ) -> None:
        self.code, self.scope, self.stack = code, scope, list[Any]()
        self.locals = dict(zip(code.variables, arguments))
        self.cells = [*(CellType(self.locals.get(name)) for name in code.cells), *closure]
        # Each loop's end with the height of the stack, or what leaves a `with`.
        self.blocks: list[tuple[int, int] | contextlib.ExitStack] = []

    def pop(self, count: int) -> list[Any]:
        taken = self.stack[len(self.stack) - count :]
        del self.stack[len(self.stack) - count :]
        return taken

    def run(self) -> Generator[Any, Any, Any]:
        instructions, position, stack = decode(self.code), 0, self.stack
        with contextlib.ExitStack() as whole:
            while True:
                name, argument, position = instructions[position]
                match name:
                    case "RETURN":
                        return stack.pop()
                    case "YIELD":
                        stack.append((yield stack.pop()))
                    case "SETUP_WITH":
                        self.blocks.append(block := whole.enter_context(contextlib.ExitStack()))
                        stack.append(block.enter_context(stack.pop()))
                    case _:
                        target = self.jump(name, argument, position)
                        position = position if target is None else target

    def jump(self, name: str, argument: int, following: int) -> int | None:
        """Carries out an instruction, and says where to go on if that is not the next one."""
        stack = self.stack
        match name:
            case "JUMP" | "JUMP_FORWARD":
                return argument + following * (name != "JUMP")
            case "JUMP_IF_TRUE" | "JUMP_IF_FALSE":
                return argument if bool(stack.pop()) == (name == "JUMP_IF_TRUE") else None
            case "TRUE_OR_POP" | "FALSE_OR_POP":
                if bool(stack[-1]) == (name == "TRUE_OR_POP"):
                    return argument
                stack.pop()
            case "FOR_ITER":
                try:
                    stack.append(next(stack[-1]))
                except StopIteration:
                    stack.pop()
                    return following + argument
            case "SETUP_LOOP":
                self.blocks.append((following + argument, len(stack)))
            case "POP_BLOCK" | "BREAK":
                while isinstance(block := self.blocks.pop(), contextlib.ExitStack):
                    block.close()
                    if name == "POP_BLOCK":
                        return None
                del stack[block[1] :]
                return block[0] if name == "BREAK" else None
            case _:
                if not self.store(name, argument):
                    value = self.compute(name, argument)
                    stack.append(value)
        return None

    def store(self, name: str, argument: int) -> bool:
        """Carries out an instruction that makes no new value. Returns whether it is one."""
        stack, code = self.stack, self.code
        match name:
            case "NOP" | "END_WITH":
                pass
            case "POP" | "END_FINALLY":
                stack.pop()
            case "ROT_2" | "ROT_3" | "ROT_4":
                stack.insert(1 - int(name[-1]), stack.pop())
            case "DUP" | "DUP_2" | "DUP_MANY":
                stack += stack[-{"DUP": 1, "DUP_2": 2}.get(name, argument) :]
            case "STORE":
                self.locals[code.variables[argument]] = stack.pop()
            case "DELETE":
                del self.locals[code.variables[argument]]
            case "STORE_CELL":
                self.cells[argument].cell_contents = stack.pop()
            case "STORE_ATTR":
                setattr(stack.pop(), code.names[argument], stack.pop())
            case "STORE_ITEM":
                value, owner, key = self.pop(3)
                owner[key] = value
            case "STORE_MAP" | "MAP_ADD":
                value, key = self.pop(2)
                stack[-(argument or 1)][key] = value
            case "APPEND" | "SET_ADD":
                value = stack.pop()
                (stack[-argument].append if name == "APPEND" else stack[-argument].add)(value)
            case "UNPACK":
                if len(values := list(stack.pop())) != argument:
                    raise ValueError(f"expected {argument} values to unpack, got {len(values)}")
                stack += values[::-1]
            case "RAISE" if argument == 1:
                raise stack.pop()
            case _:
                return False
        return True

    def compute(self, name: str, argument: int) -> Any:
        stack, code, pop = self.stack, self.code, self.pop
        match name:
            case "CONST":
                return code.constants[argument]
            case "LOAD":
                return self.locals[code.variables[argument]]
            case "GLOBAL":
                for scope in self.scope, _PYTHON_2_BUILTINS if code.is_python2 else {}, vars(builtins):
                    if code.names[argument] in scope:
                        return scope[code.names[argument]]
                raise NameError(f"name {code.names[argument]!r} is not defined")
            case "CELL" | "LOAD_CELL":
                return self.cells[argument] if name == "CELL" else self.cells[argument].cell_contents
            case "ATTR":
                return getattr(stack.pop(), code.names[argument])
            case "IMPORT":
                # From its own globals, so that old code gets the old TensorFlow.
                return eval("lambda *words: __import__(*words)", self.scope)(
                    code.names[argument], None, None, pop(2)[1]
                )
            case "IMPORT_FROM":
                return getattr(stack[-1], code.names[argument])
            case "GET_ITER":
                return iter(stack.pop())
            case "COMPARE":
                return _COMPARISONS[argument](*pop(2))
            case "TUPLE" | "LIST" | "SET":
                return getattr(builtins, name.lower())(pop(argument))
            case "JOIN_TUPLE" | "JOIN_LIST":
                return getattr(builtins, name[5:].lower())(item for part in pop(argument) for item in part)
            case "JOIN_MAP":
                return {key: part[key] for part in pop(argument & 255) for key in part}
            case "JOIN_TEXT":
                return "".join(pop(argument))
            case "FORMAT":
                form = stack.pop() if argument & 4 else ""
                return format([lambda value: value, str, repr, ascii][argument & 3](stack.pop()), form)  # type: ignore[operator]
            case "MAP":
                # Before 3.5 the number is only a hint, and STORE_MAP adds the items.
                is_hint = code.is_python2 or any(one[0] == "STORE_MAP" for one in decode(code).values())
                items = pop(0 if is_hint else argument * 2)
                return dict(zip(items[::2], items[1::2]))
            case "KEYED_MAP":
                return dict(zip(stack.pop(), pop(argument)))
            case "SLICE":
                return slice(*pop(argument))
            case "SLICE_0" | "SLICE_1" | "SLICE_2" | "SLICE_3":
                end = stack.pop() if name[-1] in "23" else None
                start = stack.pop() if name[-1] in "13" else None
                return stack.pop()[start:end]
            case "pos" | "neg" | "not_" | "invert":
                return getattr(operator, name)(stack.pop())
            case "div" | "idiv":
                return _divide(*pop(2))
            case _ if hasattr(operator, name):
                return getattr(operator, name)(*pop(2))
            case _ if "CALL" in name:
                return self.call(name, argument)
            case "FUNCTION" if not argument & 6 and not stack[-2].keyword_only_count:
                inner, closure = pop(2)[0], stack.pop() if argument & 8 else ()
                return _function(inner, self.scope, stack.pop() if argument & 1 else (), closure)
            case "OLD_FUNCTION" | "OLD_CLOSURE" if argument < 256:
                inner, closure = pop(2 - code.is_python2)[0], stack.pop() if name == "OLD_CLOSURE" else ()
                return _function(inner, self.scope, pop(argument), closure)
        raise NotImplementedError(
            f"{code.name} of {code.file} was saved as the bytecode of an old Python, and has an instruction ({name}) "
            "that tf1compat cannot run. Build the model in code, and load the file with load_weights"
        )

    def call(self, name: str, argument: int) -> Any:
        stack, pop = self.stack, self.pop
        if name == "CALL_SPREAD":
            keywords, arguments = stack.pop() if argument & 1 else {}, stack.pop()
        elif name.startswith("OLD"):
            more, spread = stack.pop() if "NAMED" in name else {}, stack.pop() if "STAR" in name else ()
            pairs = pop(argument >> 8 << 1)
            keywords, arguments = dict(zip(pairs[::2], pairs[1::2]), **more), [*pop(argument & 255), *spread]
        else:
            keys = stack.pop() if name == "CALL_NAMED" else ()
            keywords, arguments = dict(zip(keys, pop(len(keys)))), pop(argument - len(keys))
        return stack.pop()(*arguments, **keywords)
