"""Finds the user's own line in a stack that is mostly library code."""

import collections
import io
import itertools
import linecache
import os
import re
import sys
import tokenize
import zlib

MYPY = False
if MYPY:
    from typing import Any, Iterable  # noqa: F401

_PACKAGE = os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__)))) + os.sep
_STANDARD_LIBRARY = os.path.dirname(os.path.realpath(os.__file__)) + os.sep
_INSTALLED = re.compile(r"/(?:site|dist)-packages/([^/]*)")
_FRAMEWORKS = ("tensorflow", "tf_keras", "tf_slim", "keras", "absl", "six")
_TRACING_FILES = ("framework/func_graph.py", "eager/function.py")
_LONGEST_CODE = 200
FRAMEWORK, LIBRARY, USER = 0, 1, 2

# `statement` stands for the text of the whole statement, and `call` for the chain of statements that led to it.
# Neither depends on which line of a long statement a version of Python blames.
Site = collections.namedtuple("Site", "file line code statement call")
NOWHERE = Site("", 0, "", "", "")


def digest(*parts):
    # type: (*Any) -> str
    text = " ".join("%s" % (part,) for part in parts)
    return "%08x" % (zlib.crc32(text if isinstance(text, bytes) else text.encode("utf-8", "replace")) & 0xFFFFFFFF)


def as_text(text):
    # type: (Any) -> str
    return text.decode("utf-8", "replace") if isinstance(text, bytes) else text


def live_stack():
    # type: () -> list[tuple[str, int, str]]
    """The file, line and function of each frame, outermost first."""
    frames = []
    frame = sys._getframe(1)  # type: Any
    while frame is not None:
        frames.append((frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name))
        frame = frame.f_back
    return frames[::-1]


def untraced_stack():
    # type: () -> list[tuple[str, int, str]]
    """Without the inside of a function that is being traced, where each release runs its own rewriting of the code."""
    return list(itertools.takewhile(lambda frame: not frame[0].endswith(_TRACING_FILES), live_stack()))


class Sources(object):
    def __init__(self, roots):
        # type: (Iterable[str]) -> None
        """Files under one of `roots` are named relative to it."""
        self._roots = [os.path.join(os.path.realpath(root), "") for root in roots]
        self._owners = {}  # type: dict[str, int]
        self._files = {}  # type: dict[str, _File]
        self._sites = {}  # type: dict[Any, Site]

    def owner(self, path):
        # type: (str) -> int
        if path not in self._owners:
            real = os.path.realpath(path)
            installed = _INSTALLED.search(path) or _INSTALLED.search(real)
            if real.startswith(_PACKAGE) or (path.startswith("<") and path != "<stdin>"):
                self._owners[path] = FRAMEWORK
            elif installed:
                self._owners[path] = FRAMEWORK if installed.group(1).startswith(_FRAMEWORKS) else LIBRARY
            else:
                self._owners[path] = FRAMEWORK if real.startswith(_STANDARD_LIBRARY) else USER
        return self._owners[path]

    def site(self, stack):
        # type: (Any) -> Site
        """The innermost frame of the user's code, or failing that of a library other than TensorFlow."""
        frames = [(frame[0], frame[1]) for frame in stack or ()]
        for owner in USER, LIBRARY:
            own = tuple(frame for frame in frames if self.owner(frame[0]) == owner)
            if own:
                if own not in self._sites:
                    self._sites[own] = self._describe(own)
                return self._sites[own]
        return NOWHERE

    def _describe(self, frames):
        # type: (tuple[tuple[str, int], ...]) -> Site
        chain = ["%s:%d" % (self._file(path).digest, self._file(path).statement(line)[0]) for path, line in frames]
        path, line = frames[-1]
        source = self._file(path)
        first, last = source.statement(line)
        text = " ".join(" ".join(source.lines[first - 1 : last]).split())
        real = os.path.realpath(path) if os.path.exists(path.partition("#")[0]) else path
        shown = next((real[len(root) :] for root in self._roots if real.startswith(root)), real)
        return Site(as_text(shown), line, text[:_LONGEST_CODE], digest(text), digest(*chain))

    def _file(self, path):
        # type: (str) -> _File
        if path not in self._files:
            self._files[path] = _File(path)
        return self._files[path]


class _File(object):
    def __init__(self, path):
        # type: (str) -> None
        self.lines = []  # type: list[str]
        if os.path.isfile(path):
            with io.open(path, encoding="utf-8-sig", errors="replace") as source:
                self.lines = source.readlines()
        elif ".ipynb#" in path.lower():
            self.lines = list(map(as_text, linecache.getlines(path)))
        self.digest = digest("".join(self.lines))
        self._statements = {}  # type: dict[int, tuple[int, int]]
        lines, first = iter(self.lines), 0
        try:
            for kind, text, start, _, _ in tokenize.generate_tokens(lambda: next(lines, "")):
                if kind == tokenize.NEWLINE and first:
                    self._statements.update((line, (first, start[0])) for line in range(first, start[0] + 1))
                    first = 0
                elif not first and kind != tokenize.COMMENT and text.strip():
                    first = start[0]
        except (tokenize.TokenError, SyntaxError):
            pass  # Python 2 that today's tokenizer refuses: from there on, each line is a statement.

    def statement(self, line):
        # type: (int) -> tuple[int, int]
        return self._statements.get(line, (line, line))
