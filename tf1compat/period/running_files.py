"""Translates the files that are already running when one of them calls `activate()`.

Python has compiled them as they are. So their functions get translated code, and at a file's next top-level statement
a trace function runs the rest of it translated.
"""

import __future__

import ast
import collections
import gc
import itertools
import os
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FrameType, FunctionType
from typing import Any

from tf1compat.period import callers, loading

Position = tuple[int, int]
_waiting: set[FrameType] = set()


def translate(innermost: FrameType) -> None:
    for frame, _ in traceback.walk_stack(innermost):
        source = _source(frame)
        if loading.needs_translation(source):
            file = _RunningFile(frame, source)
            file.translate_functions()
            if frame.f_code.co_name == "<module>":
                file.wait_for_next_statement()


def _source(frame: FrameType) -> bytes:
    path = frame.f_code.co_filename
    if path == frame.f_globals.get("__file__") and os.path.isfile(path) and callers.is_old_file(path):
        return Path(path).read_bytes()
    if frame.f_back is None and sys.argv[0] == "-c":
        return os.fsencode(sys.orig_argv[-len(sys.argv)].removeprefix("-c"))
    return b""


def _start(statement: ast.stmt) -> Position:
    first = [*getattr(statement, "decorator_list", ()), statement][0]
    return first.lineno, statement.col_offset


def _position(frame: FrameType) -> Position:
    line, _, column, _ = next(itertools.islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
    return line or 0, column or 0


def _nested(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)


def _identity(code: CodeType) -> tuple[str, int, tuple[str, ...]]:
    return code.co_qualname, code.co_firstlineno, code.co_freevars


def _idle(*event: Any) -> None:
    """A frame's own trace function is called only while the thread has one too."""


class _RunningFile:
    def __init__(self, frame: FrameType, source: bytes) -> None:
        self._frame, self._path = frame, frame.f_code.co_filename
        is_test = type(frame.f_globals.get("__loader__")).__module__ == loading.PYTEST_ASSERTS
        self._statements = loading.translated_tree(source, self._path, False, with_asserts=is_test).body
        self._later = [start for start in map(_start, ast.parse(source).body) if start > _position(frame)]
        self._trace = frame.f_trace

    def _compiled(self, statements: list[ast.stmt]) -> CodeType:
        # A text that came first would become the docstring.
        tree = ast.Module([ast.Pass(lineno=1, col_offset=0), *statements], [])
        futures = self._frame.f_code.co_flags & __future__.annotations.compiler_flag
        return loading.compile_tree(tree, self._path, futures)

    def translate_functions(self) -> None:
        codes = collections.defaultdict(set)
        for code in _nested(self._compiled([one for one in self._statements if not _is_future(one)])):
            codes[_identity(code)].add(code)
        for function in gc.get_referrers(self._frame.f_globals):
            if type(function) is FunctionType and function.__code__.co_filename == self._path:
                # Two lambdas of one line cannot be told apart.
                if len(found := codes[_identity(function.__code__)]) == 1:
                    (function.__code__,) = found

    def wait_for_next_statement(self) -> None:
        if self._later:
            _waiting.add(self._frame)
            self._frame.f_trace, self._frame.f_trace_opcodes = self._watch, True
            sys.settrace(sys.gettrace() or _idle)

    def _watch(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "return":
            self._stop_watching()
            self.translate_functions()
        elif frame.f_trace_opcodes and event != "exception" and _position(frame) >= self._later[0]:
            frame.f_trace_opcodes = False
            self._take_over(may_jump=event == "line")
        return frame.f_trace

    def _stop_watching(self) -> None:
        self._frame.f_trace = self._trace
        _waiting.discard(self._frame)
        if not _waiting and sys.gettrace() is _idle:
            sys.settrace(None)

    def _take_over(self, may_jump: bool) -> None:
        """Only a program can be ended early. An imported file must run its last statement as Python compiled it."""
        frame, last = self._frame, self._later[-1]
        if _is_the_program(frame):
            self._stop_watching()
            sys.exit(self._finish_program())
        if may_jump and last > self._later[0] and last[1] == 0:
            self._run([one for one in self._statements if _start(one) < last])
            lines = (line for _, _, line in frame.f_code.co_lines() if line and line >= last[0])
            frame.f_lineno = next(lines)  # type: ignore[misc]  # A trace function may jump.

    def _finish_program(self) -> int:
        try:
            self._run(self._statements)
        except Exception as error:  # Shown as Python would, without the statement at which we took over.
            own = error.__traceback__
            while own and own.tb_frame.f_globals is globals():
                own = own.tb_next
            sys.excepthook(type(error), error.with_traceback(own), own)
            return 1
        return 0

    def _run(self, statements: list[ast.stmt]) -> None:
        code = self._compiled([one for one in statements if _start(one) >= self._later[0]])
        sys.call_tracing(exec, (code, self._frame.f_globals, self._frame.f_locals))


def _is_future(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and statement.module == "__future__"


def _is_the_program(frame: FrameType) -> bool:
    outer = [one.f_globals.get("__name__") for one, _ in traceback.walk_stack(frame)][1:]
    return set(outer) <= {"runpy"} and not sys.flags.inspect
