"""Follows the script's calls with `sys.settrace`, so that nothing is patched and nothing is added to its graph.

A handler is a generator for the calls of one library function. It gets the builder and the frame's arguments, which it
may replace, and its `yield` gives the call's result. It yields WHOLE if the calls inside need not be followed. Without
a handler, or when that raises `Unsupported`, those inner calls stand for the outer one, down to single ops.
"""

import contextlib
import dis
import os
import re
import sys
import traceback
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.migration.port.expressions import Obj, Ref, refs
from tf1compat.migration.port.program import Frame, Path, Site
from tf1compat.migration.port.tracing.builder import Builder, Unsupported
from tf1compat.migration.port.tracing.ops import add_op
from tf1compat.period.callers import is_old_file
from tf1compat.regression.probe.source import Sources

Handling = Generator[bool | None, Any, None]
Handler = Callable[[Builder, dict[str, Any]], Handling]
WHOLE = True
_MOST_IDLE_LINES = 5000  # After these, a function that builds nothing is no longer followed line by line.
_MOST_ITEMS = 64
_OBJECT_METHODS = ("__init__", "build", "__call__", "call", "_call")
_ASSIGNMENT = re.compile(r"""([\w.,\s()\[\]'"%]+?)\s*[-+*/]?=(?!=)""")
# Library functions that are large enough to be written as functions of their own.
_STRUCTURAL = re.compile(
    r"/tf_slim/|/tf1compat/changes/(contrib|rnn|core/(nn|images))|/python/feature_column/|/tf_keras/src/(losses|backend)"
    r"|/ops/(losses/|distributions/|(metrics|nn|image_ops)_impl|(embedding|functional)_ops)|learning_rate_decay"
)
# Those that only hand on, or that only repeat what the user asked for.
_RELAYS = """func_with_args call wrapper step advance padded_step repeatable_loop affine repeat stack lstm_update
stack_bidirectional_dynamic_rnn""".split()


@dataclass
class _Active:
    python: FrameType
    kind: str
    arguments: dict[str, Any]
    caller: tuple[str, int] | None
    frame: Frame | None = None  # Made once something is built inside it.
    is_builder: bool = False


class Tracer:
    def __init__(self, roots: list[str], find_handler: Callable[[CodeType], Handler | None]) -> None:
        self.builder = Builder(self._place)
        self.arcs: dict[CodeType, set[tuple[int, int]]] = {}
        self.builders: set[CodeType] = set()  # The user's functions that built something themselves.
        self._sources, self._find_handler = Sources(roots), find_handler
        self._roles: dict[CodeType, Any] = {}
        self._sites: dict[tuple[str, int], Site] = {}
        self._lines: dict[CodeType, int] = {}
        self._stack: list[_Active] = []
        self._objects: dict[int, tuple[Any, int]] = {}  # Each is kept, so that its id stays its own.
        self._muted = 0

    def start(self) -> None:
        """TensorFlow starts while the script imports it, so some of the script's frames are running already."""
        frame: FrameType | None = sys._getframe(1)
        running = []
        while frame is not None:
            running.append(frame)
            is_script = frame.f_code.co_name == "<module>" and frame.f_globals.get("__name__") == "__main__"
            frame = None if is_script else frame.f_back
        for frame in reversed(running):
            if self._role(frame.f_code) == "function":
                frame.f_trace = self._enter(frame, "function")
        sys.settrace(self._on_call)

    @contextlib.contextmanager
    def paused(self) -> Any:
        following = sys.gettrace()
        sys.settrace(None)
        try:
            yield
        finally:
            sys.settrace(following)

    def site(self, path: str, line: int) -> Site:
        if (path, line) not in self._sites:
            found = self._sources.site([(path, line)])
            first = self._sources._file(path).statement(line)[0]
            self._sites[path, line] = Site(found.file or os.path.basename(path), first, _assigned(found.code))
        return self._sites[path, line]

    def here(self) -> Site:
        where = self._where()
        return self.site(*where) if where else Site()

    def _where(self) -> tuple[str, int] | None:
        frame = next((each.python for each in reversed(self._stack) if each.kind == "function"), None)
        return frame and (frame.f_code.co_filename, frame.f_lineno or frame.f_code.co_firstlineno)

    def _role(self, code: CodeType) -> Any:
        path = code.co_filename
        if not path.startswith("<") and "__autograph" not in path and is_old_file(path):
            return "function"
        if code.co_qualname == "Graph._create_op_internal":
            return "op"
        if code.co_qualname in ("variable_scope.__enter__", "variable_scope.__exit__"):
            return code.co_name
        is_cell = "Cell" in code.co_qualname and code.co_name == "call"
        is_named = code.co_qualname.isidentifier() and code.co_name[0] != "_" and code.co_name not in _RELAYS
        if not _STRUCTURAL.search(path):
            return self._find_handler(code)
        return self._find_handler(code) or ("library" if is_cell or is_named else "helper")

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        try:
            role = self._roles[frame.f_code]
        except KeyError:
            role = self._roles[frame.f_code] = self._role(frame.f_code)
        if role is None or (self._muted and role != "op"):
            return None
        if role in ("function", "library"):
            return self._enter(frame, role)
        if self.builder.is_in_another_model():
            return None
        frame.f_trace_lines = False
        if role == "helper":
            return self._take_hints
        if role == "op":
            return self._follow_op(frame)
        if role in ("__enter__", "__exit__"):
            return self._note_scope(frame, role)
        return self._handle(frame, role)

    def _take_hints(self, frame: FrameType, event: str, argument: Any) -> Any:
        for name, value in frame.f_locals.items() if event == "return" else ():
            parts = value._asdict().items() if isinstance(value, tuple) and hasattr(value, "_asdict") else ()
            for hint, part in [(name, value), *parts]:
                if isinstance(ref := self.builder.known(part), Ref) and len(hint) > 2:
                    self.builder.program.values[ref].hint = self.builder.program.values[ref].hint or hint
        return self._take_hints

    def _follow_op(self, frame: FrameType) -> Any:
        inputs, start = list(frame.f_locals["inputs"]), self.builder.mark()

        def on_event(frame: FrameType, event: str, op: Any) -> Any:
            if event == "return" and op is not None:
                self.builder.ops.append(op)
                if not self._muted:
                    with _kept_from_the_script():
                        add_op(self.builder, op, inputs, start)
            return on_event

        return on_event

    def _handle(self, frame: FrameType, handler: Handler) -> Any:
        is_whole = None
        with _kept_from_the_script():
            handling = handler(self.builder, frame.f_locals)
            is_whole = bool(next(handling))
        if is_whole is None:
            return None
        self._muted += is_whole

        def on_event(frame: FrameType, event: str, result: Any) -> Any:
            if event == "return":
                self._muted -= is_whole
                with _kept_from_the_script():
                    # A frame that an exception leaves also gives None, but not from a return instruction.
                    handling.send(result) if _has_returned(frame) else handling.close()
            return on_event

        return on_event

    def _note_scope(self, frame: FrameType, role: str) -> None:
        top = self._stack[-1] if self._stack else None
        if top and top.python is frame.f_back and top.kind != "library":
            if role == "__enter__":
                self._stack.append(_Active(top.python, "scope", {}, self._where()))
            elif top.kind == "scope":
                self._stack.pop()

    def _enter(self, frame: FrameType, kind: str) -> Any:
        code = frame.f_code
        count = code.co_argcount + code.co_kwonlyargcount
        is_plain = count and not code.co_flags & 0x20 and code.co_name[0] != "<"  # Not a generator.
        arguments = {name: frame.f_locals.get(name) for name in code.co_varnames[:count]} if is_plain else {}
        active, depth = _Active(frame, kind, arguments, self._where()), len(self._stack)
        self._stack.append(active)
        arcs, last = self.arcs.setdefault(code, set()), code.co_firstlineno
        frame.f_trace_lines = kind == "function" and self._lines.get(code, 0) < _MOST_IDLE_LINES

        def on_event(frame: FrameType, event: str, result: Any) -> Any:
            nonlocal last
            if event == "line":
                arcs.add((last, frame.f_lineno))
                last = frame.f_lineno
                self._lines[code] = 0 if code in self.builders else self._lines.get(code, 0) + 1
                frame.f_trace_lines = self._lines[code] < _MOST_IDLE_LINES
            elif event == "return":
                arcs.add((last, 0))
                if active.frame:
                    self._leave(active.frame, frame.f_locals, result)
                if active.frame and kind == "library":
                    self._take_hints(frame, event, result)
                del self._stack[depth:]
            return on_event

        return on_event

    def _leave(self, frame: Frame, names: dict[str, Any], result: Any) -> None:
        for leaf in _leaves(result):
            frame.returned += refs(self.builder.known(leaf))
        self.name_values(names if frame.kind == "function" and frame.name[0] != "<" else {})
        for name, value in _literals(names).items():
            frame.literals.setdefault(name, value)

    def name_values(self, names: dict[str, Any], prevails: bool = False) -> None:
        for name, value in list(names.items()):
            is_small = type(value) is dict and len(value) <= _MOST_ITEMS
            for key, part in list(value.items()) if is_small else [(name, value)]:
                ref = self.builder.known(part[0] if is_small and type(part) is list and len(part) == 1 else part)
                if isinstance(ref, Obj) and isinstance(key, str):
                    thing = self.builder.program.things[ref.key]
                    thing.label = (
                        (f"{name}_{key}" if is_small else name) if prevails or not thing.label else thing.label
                    )
                elif isinstance(ref, Ref) and isinstance(key, str) and key.strip("_"):
                    value = self.builder.program.values[ref]
                    value.name = key if prevails or not value.name else value.name
        for name, value in list(names.items()):
            members = (
                [self.builder.known(part) for part in value]
                if type(value) is list and len(value) <= _MOST_ITEMS
                else []
            )
            things = [self.builder.program.things[each.key] for each in members if isinstance(each, Obj)]
            if len(things) > 1 and len({thing.site for thing in things}) == 1:  # One statement made them, in a loop.
                for index, thing in enumerate(things):
                    thing.label = f"{name}_{index}"

    def name_running_values(self) -> None:
        for active in self._stack:
            if active.kind == "function":
                self.name_values(dict(reversed(active.python.f_locals.items())), prevails=True)

    def _place(self) -> tuple[Site, Path]:
        for active in self._stack:
            active.frame = active.frame or self._frame(active)
        self.builders.update([each.python.f_code for each in self._stack if each.kind == "function"][-1:])
        return self.here(), tuple(each.frame for each in self._stack if each.frame and each.frame.name[0] != "<")

    def _frame(self, active: _Active) -> Frame:
        code, site = active.python.f_code, self.site(*active.caller) if active.caller else Site()
        if active.kind == "scope":
            name = "block" if code.co_name[0] in "<_" else f"{code.co_name}_block"
            return Frame("scope", name, site._replace(names=()), Site(*site[:2]))
        name, owner = code.co_name, active.arguments.get("self")
        is_whole_object = owner is not None and name in _OBJECT_METHODS
        name = type(owner).__name__ if is_whole_object else name
        is_own = active.kind == "function"
        definition = Site(*self.site(code.co_filename, code.co_firstlineno)[:2]) if is_own else Site()
        frame = Frame(active.kind, name, definition, site, literals=_literals(active.arguments))
        frame.class_name = type(owner).__name__ if owner is not None and is_own else ""
        if is_whole_object and is_own:
            frame.owner = self._objects.setdefault(id(owner), (owner, len(self._objects) + 1))[1]
        for parameter, value in active.arguments.items():
            if (known := self.builder.known(value)) is not None:
                frame.parameters.setdefault(known, parameter)
            elif type(value) in (list, tuple) and value and all(map(self.builder.known, value)):
                frame.parameters.setdefault(self.builder.encode(value, bare=False), parameter)
        if is_own:
            self.name_values(active.arguments)
        return frame


@contextlib.contextmanager
def _kept_from_the_script() -> Iterator[None]:
    """An error in a trace function would end the script. The inner calls stand in, and the proof judges them."""
    try:
        yield
    except (Unsupported, StopIteration):
        pass
    except (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError):
        traceback.print_exc()  # `--verbose` shows it.


def _has_returned(frame: FrameType) -> bool:
    return dis.opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN")


def _assigned(statement: str) -> tuple[str, ...]:
    """The last word of each target: `self.loss` gives loss, and `weights["h1"]` gives h1."""
    match = _ASSIGNMENT.match(statement)
    if match is None or match[1].count("(") != match[1].count(")") or re.match(r"(if|for|with|return)\b", statement):
        return ()
    targets = [re.sub(r"\[[^'\"]*\]", "", target) for target in match[1].split(",")]
    return tuple(words[-1] for target in targets if (words := re.findall(r"[^\W\d]\w*", target)))


def _literals(names: dict[str, Any]) -> dict[str, Any]:
    plain = {name: value.value if isinstance(value, tf.Dimension) else value for name, value in names.items()}
    return {name: value for name, value in plain.items() if type(value) in (bool, int, float, str)}


def _leaves(value: Any) -> list[Any]:
    if isinstance(value, (list, tuple, dict)) and len(value) <= _MOST_ITEMS:
        return [leaf for part in (value.values() if isinstance(value, dict) else value) for leaf in _leaves(part)]
    return [value]
