"""Reads and parses one file of a project, within limits."""

import ast
import os
import stat

from tf1compat.period.python2 import parsing

LARGEST_FILE = 1_000_000


class Unreadable(Exception):
    def __init__(self, reason: str, line: int = 1, column: int = 1) -> None:
        super().__init__(reason)
        self.reason, self.line, self.column = reason, line, column


def read_file(path: str, limit: int = LARGEST_FILE) -> bytes:
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable("it is not a regular file")
        if status.st_size > limit:
            raise Unreadable(f"it is too large: {status.st_size:,} bytes, and the limit is {limit:,}")
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise Unreadable(f"it cannot be read: {error.strerror}") from None


def parse(source: bytes, path: str) -> ast.Module:
    if source.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise Unreadable("it is UTF-16, which Python does not read; save it as UTF-8")
    if b"\0" in source:
        raise Unreadable("it is not text: it has a null byte", source.count(b"\n", 0, source.index(b"\0")) + 1)
    try:
        return parsing.parse(source, path, python2=False).tree
    except SyntaxError as error:
        reason = f"it parses as neither Python 3 nor Python 2: {error.msg}"
        raise Unreadable(reason, max(error.lineno or 1, 1), max(error.offset or 1, 1)) from None
    except (RecursionError, MemoryError):
        raise Unreadable("it is nested too deeply to parse") from None
    except ValueError as error:
        raise Unreadable(f"it cannot be parsed: {error}") from None
