"""`re` before Python 3.7, when an empty match split nothing, and was not replaced right after another match."""

import functools
import re
from re import _parser  # type: ignore[attr-defined]
from typing import Any

from tf1compat.backend.active import before


@functools.lru_cache(512)
def may_match_nothing(pattern: re.Pattern[Any]) -> bool:
    return _parser.parse(pattern.pattern, pattern.flags).getwidth()[0] == 0


def _matches(pattern: re.Pattern[Any], string: Any) -> Any:
    """After an empty match, the search went on from the next character."""
    position = 0
    while position <= len(string) and (match := pattern.search(string, position)):
        yield match
        position = match.end() + (match.end() == match.start())


def split_by(pattern: re.Pattern[Any], string: Any, maxsplit: int = 0) -> list[Any]:
    if not may_match_nothing(pattern):
        return pattern.split(string, maxsplit)
    pieces: list[Any] = []
    end = count = 0
    for match in _matches(pattern, string):
        if match.end() > match.start() and (not maxsplit or count < maxsplit):
            pieces += string[end : match.start()], *match.groups()
            end, count = match.end(), count + 1
    return [*pieces, string[end:]]


def replace_by(pattern: re.Pattern[Any], repl: Any, string: Any, count: int = 0) -> tuple[Any, int]:
    if not may_match_nothing(pattern):
        return pattern.subn(repl, string, count)
    pieces: list[Any] = []
    end = made = 0
    for match in _matches(pattern, string):
        if not (made and match.start() == match.end() == end) and (not count or made < count):
            pieces += string[end : match.start()], repl(match) if callable(repl) else match.expand(repl)
            end, made = match.end(), made + 1
    return string[:0].join([*pieces, string[end:]]), made


def find_by(pattern: re.Pattern[Any], string: Any, *bounds: int) -> list[Any]:
    if bounds or not may_match_nothing(pattern):
        return pattern.findall(string, *bounds)
    found = [match.groups(string[:0]) or (match[0],) for match in _matches(pattern, string)]
    return found if pattern.groups > 1 else [groups[0] for groups in found]


class Pattern:
    """Passes for a compiled pattern, also with a modern library."""

    __class__ = re.Pattern  # type: ignore[assignment]

    def __init__(self, compiled: re.Pattern[Any]) -> None:
        self._compiled = compiled

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_compiled"), name)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return compile, (self.pattern, self.flags)

    def split(self, string: Any, maxsplit: int = 0) -> list[Any]:
        return split_by(self._compiled, string, maxsplit)

    def subn(self, repl: Any, string: Any, count: int = 0) -> tuple[Any, int]:
        return replace_by(self._compiled, repl, string, count)

    def sub(self, repl: Any, string: Any, count: int = 0) -> Any:
        return self.subn(repl, string, count)[0]

    def findall(self, string: Any, *bounds: int) -> list[Any]:
        return find_by(self._compiled, string, *bounds)


def with_flags_first(pattern: Any) -> Any:
    """Until Python 3.11, a flag such as `(?i)` could stand anywhere."""
    if not isinstance(pattern, str) or "(?" not in pattern[1:]:
        return pattern
    flag = re.compile(r"(?<!\\)\(\?[aiLmsux]+\)")
    return "".join(flag.findall(pattern)) + flag.sub("", pattern)


def compile(pattern: Any, flags: int = 0) -> Any:
    """TensorFlow 1.15 is taken to have run on Python 3.7, and the others on 3.6."""
    compiled = re.compile(with_flags_first(pattern), flags)
    return (
        Pattern(compiled)
        if type(compiled) is re.Pattern and before("1.15") and may_match_nothing(compiled)
        else compiled
    )


def split(pattern: Any, string: Any, maxsplit: int = 0, flags: int = 0) -> list[Any]:
    return compile(pattern, flags).split(string, maxsplit)


def sub(pattern: Any, repl: Any, string: Any, count: int = 0, flags: int = 0) -> Any:
    return compile(pattern, flags).sub(repl, string, count)


def subn(pattern: Any, repl: Any, string: Any, count: int = 0, flags: int = 0) -> Any:
    return compile(pattern, flags).subn(repl, string, count)


def findall(pattern: Any, string: Any, flags: int = 0) -> list[Any]:
    return compile(pattern, flags).findall(string)
