"""Python 2's `re`: classes such as \\w were ASCII without re.UNICODE, and a pattern searched either kind of string."""

import functools
import re
from collections.abc import Iterator
from typing import Any

from tf1compat.period.libraries import old_regex
from tf1compat.period.python2.runtime.strings import Unicode, as_str, as_unicode, is_unicode, marked

_py2_futures_ = ""  # Python 2 code calls these directly.
_ESCAPE = re.compile(r"\\(x[89a-fA-F][\da-fA-F]|[23][0-7]{2}|.)|[\x80-\xff\udc80-\udcff]", re.DOTALL)
_KNOWN_LETTERS = "abfnrtvxAbBdDsSwWZ"


def _for_today(pattern: str, for_unicode: bool) -> str:
    """A byte in a pattern matched the character of that number, and an unknown escape matched its letter."""

    def respell(match: re.Match[str]) -> str:
        escaped = match[1] or match[0]
        if len(escaped) == 3:
            code = int(escaped[1:], 16) if escaped[0] == "x" else int(escaped, 8)
        elif "\x80" <= escaped <= "\xff" or "\udc80" <= escaped <= "\udcff":
            code = ord(escaped) & 0xFF
        else:
            return escaped if escaped.isalpha() and escaped not in _KNOWN_LETTERS else match[0]
        return chr(code if for_unicode else code + 0xDC00)

    return old_regex.with_flags_first(_ESCAPE.sub(respell, pattern))


class _UnicodeMatch:
    def __init__(self, match: re.Match[str]) -> None:
        self._match = match

    def __getattr__(self, name: str) -> Any:
        return getattr(self._match, name)

    def group(self, *groups: Any) -> Any:
        return marked(self._match.group(*groups))

    def groups(self, default: Any = None) -> Any:
        return marked(self._match.groups(default))

    def groupdict(self, default: Any = None) -> dict[str, Any]:
        return {name: marked(value) for name, value in self._match.groupdict(default).items()}


def _template(repl: Any) -> Any:
    """An unknown escape stayed as it was."""
    if isinstance(repl, str) and "\\" in repl:
        return re.sub(r"\\(.)", lambda m: "\\" + m[0] if m[1].isalpha() and m[1] not in "abfgnrtv" else m[0], repl)
    return repl


def _finding(name: str) -> Any:
    def find(self: "Pattern", string: Any, *bounds: int, **named: int) -> Any:
        if type(string) is str and string.isascii():
            return getattr(self._for_str, name)(string, *bounds, **named)
        compiled, string, is_text = self._for(string)
        match = getattr(compiled, name)(string, *bounds, **named)
        return _UnicodeMatch(match) if match and is_text else match

    return find


class Pattern:
    """Passes for a compiled pattern, also with a modern library."""

    __class__ = re.Pattern  # type: ignore[assignment]

    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self.flags = pattern, flags
        has_unicode_classes = flags & re.UNICODE or re.search(r"\(\?[a-zA-Z]*u[a-zA-Z]*\)", pattern)
        self._todays_flags = flags & ~re.LOCALE | (0 if has_unicode_classes else re.ASCII)
        self._for_unicode = re.compile(_for_today(pattern, True), self._todays_flags)
        try:
            self._for_str = re.compile(_for_today(pattern, False), self._todays_flags)
        except re.error:  # A range that runs from a byte to a character beyond.
            self._for_str = self._for_unicode
        self._is_simple = not old_regex.may_match_nothing(self._for_str)
        self.groups, self.groupindex = self._for_str.groups, self._for_str.groupindex

    def __reduce_ex__(self, protocol: Any) -> Any:
        return compile, (self.pattern, self.flags)

    def _for(self, string: Any) -> tuple[re.Pattern[str], Any, bool]:
        if isinstance(string, str) and is_unicode(string):
            return self._for_unicode, str.__str__(string), True
        return self._for_str, as_str(string), False

    match, search, fullmatch = map(_finding, ("match", "search", "fullmatch"))

    def finditer(self, string: Any, *bounds: int) -> Iterator[Any]:
        compiled, string, is_text = self._for(string)
        matches = compiled.finditer(string, *bounds)
        return map(_UnicodeMatch, matches) if is_text else matches

    def findall(self, string: Any, *bounds: int) -> list[Any]:
        compiled, string, is_text = self._for(string)
        found = old_regex.find_by(compiled, string, *bounds)
        return marked(found) if is_text else found

    def split(self, string: Any, maxsplit: int = 0) -> list[Any]:
        compiled, string, is_text = self._for(string)
        pieces = old_regex.split_by(compiled, string, maxsplit)
        return marked(pieces) if is_text else pieces

    def subn(self, repl: Any, string: Any, count: int = 0) -> tuple[str, int]:
        compiled, string, is_text = self._for(string)
        if is_text:
            given = repl
            repl = (lambda match: as_unicode(given(_UnicodeMatch(match)))) if callable(given) else as_unicode(given)
        text, made = old_regex.replace_by(compiled, _template(repl), string, count)
        return Unicode(as_unicode(text)) if is_text or (made and type(repl) is Unicode) else text, made

    def sub(self, repl: Any, string: Any, count: int = 0) -> str:
        if self._is_simple and type(string) is type(repl) is str and string.isascii() and "\\" not in repl:
            return self._for_str.sub(repl, string, count)
        return self.subn(repl, string, count)[0]


@functools.lru_cache(512)
def compile(pattern: Any, flags: int = 0) -> Any:
    return Pattern(pattern, int(flags)) if isinstance(pattern, str) else pattern


def match(pattern: Any, string: Any, flags: int = 0) -> Any:
    return compile(pattern, flags).match(string)


def search(pattern: Any, string: Any, flags: int = 0) -> Any:
    return compile(pattern, flags).search(string)


def findall(pattern: Any, string: Any, flags: int = 0) -> list[Any]:
    return compile(pattern, flags).findall(string)


def finditer(pattern: Any, string: Any, flags: int = 0) -> Iterator[Any]:
    return compile(pattern, flags).finditer(string)


def split(pattern: Any, string: Any, maxsplit: int = 0, flags: int = 0) -> list[Any]:
    return compile(pattern, flags).split(string, maxsplit)


def sub(pattern: Any, repl: Any, string: Any, count: int = 0, flags: int = 0) -> str:
    return compile(pattern, flags).sub(repl, string, count)


def subn(pattern: Any, repl: Any, string: Any, count: int = 0, flags: int = 0) -> tuple[str, int]:
    return compile(pattern, flags).subn(repl, string, count)


def escape(pattern: str) -> str:
    escaped = re.sub(r"[^a-zA-Z0-9]", lambda match: "\\000" if match[0] == "\0" else "\\" + match[0], pattern)
    return Unicode(escaped) if type(pattern) is Unicode else escaped
