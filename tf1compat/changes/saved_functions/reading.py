"""Reads the marshal format of Python 2.7 and of 3.4 to 3.7."""

import functools
import io
import struct
from dataclasses import dataclass
from typing import Any

_RETURN_VALUE = 83


class NotOldCode(Exception):
    pass


@dataclass(frozen=True)
class Code:
    is_python2: bool
    argument_count: int
    keyword_only_count: int
    flags: int
    instructions: bytes
    constants: tuple[Any, ...]
    names: tuple[str, ...]
    variables: tuple[str, ...]
    free: tuple[str, ...]
    cells: tuple[str, ...]
    file: str
    name: str

    has_args = property(lambda self: bool(self.flags & 4))
    has_kwargs = property(lambda self: bool(self.flags & 8))
    is_generator = property(lambda self: bool(self.flags & 32))
    parameter_count = property(
        lambda self: self.argument_count + self.keyword_only_count + self.has_args + self.has_kwargs
    )
    # From 3.6 on, each instruction has two bytes.
    has_words = property(lambda self: not self.is_python2 and self.instructions[-1] != _RETURN_VALUE)


@functools.cache
def read_code(data: bytes) -> Code:
    # Before its instructions, a code object has four numbers in Python 2 and five in Python 3.
    for is_python2 in False, True:
        try:
            code = _Reader(data, is_python2).value() if data[:1] in (b"c", b"\xe3") else None
        except (NotOldCode, struct.error, IndexError, ValueError, TypeError):
            continue
        if code:
            return code
    raise NotOldCode


class _Reader:
    def __init__(self, data: bytes, is_python2: bool) -> None:
        self._stream, self._is_python2 = io.BytesIO(data), is_python2
        self._shared: list[Any] = []

    def _number(self, form: str = "<i") -> Any:
        return struct.unpack(form, self._stream.read(struct.calcsize(form)))[0]

    def value(self) -> Any:
        tag, place = self._number("B"), len(self._shared)
        kind = chr(tag & 127)
        is_shared = kind == "t" if self._is_python2 else tag > 127
        self._shared += [None] * is_shared
        value = self._content(kind)
        if is_shared:
            self._shared[place] = value
        return value

    def _content(self, kind: str) -> Any:
        match kind:
            case "N" | "T" | "F" | ".":
                return {"N": None, "T": True, "F": False, ".": ...}[kind]
            case "i" | "I" | "g":
                return self._number({"i": "<i", "I": "<q", "g": "<d"}[kind])
            case "y":
                return complex(self._number("<d"), self._number("<d"))
            case "l":
                size = self._number()
                return sum(self._number("<H") << 15 * index for index in range(abs(size))) * (-1 if size < 0 else 1)
            case "s" | "t" | "u" | "a" | "A" | "z" | "Z":
                data = self._stream.read(self._number("B" if kind in "zZ" else "<i"))
                if self._is_python2 and kind != "u":
                    return data.decode("latin-1")
                return data if kind == "s" else data.decode("utf-8", "surrogatepass")
            case "(" | ")" | ">":
                items = tuple(self.value() for _ in range(self._number("B" if kind == ")" else "<i")))
                return frozenset(items) if kind == ">" else items
            case "r" | "R":
                return self._shared[self._number()]
            case "c":
                return self._code()
        raise NotOldCode

    def _code(self) -> Code:
        count, only_named = self._number(), 0 if self._is_python2 else self._number()
        _, _, flags = self._number(), self._number(), self._number()
        instructions, constants, names, variables, free, cells, file, name = (self.value() for _ in range(8))
        if not all(isinstance(one, tuple) for one in (constants, names, variables, free, cells)):
            raise NotOldCode
        if not all(one.removeprefix(".").replace("_", "a").isalnum() for one in (*variables, *free)):
            raise NotOldCode
        self._number(), self.value()  # Its line numbers.
        instructions = instructions.encode("latin-1") if self._is_python2 else instructions
        return Code(
            self._is_python2,
            count,
            only_named,
            flags,
            instructions,
            constants,
            names,
            variables,
            free,
            cells,
            file,
            name,
        )
