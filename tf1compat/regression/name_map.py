"""The user's statement of which names mean the same tensor."""

import codecs
import json
import os
import re
import reprlib
from collections.abc import Iterable, Mapping

from tf1compat import side_files
from tf1compat.errors import Error

Names = Mapping[str, str] | str | os.PathLike[str] | None
_ARROW = re.compile(r"(?<!-)-+>|=>|→")
_QUOTES = "\"'“”‘’`"


class NameMap:
    def __init__(self, names: Names = None) -> None:
        self._rules: dict[str, str] = {}
        self._used: set[str] = set()
        self._cache: dict[str, list[str]] = {}
        if isinstance(names, Mapping):
            rows: Iterable[tuple[str, object, object]] = (("the name map", *pair) for pair in names.items())
        else:
            rows = () if names is None else _read(os.fspath(names))
        for where, left, right in rows:
            self._add(where, left, right)

    def targets(self, name: str) -> list[str]:
        """What the map calls a name of the reference, with and without `:0`. Whole names go before patterns."""
        if name not in self._cache:
            self._cache[name] = []
            for left in sorted(self._rules, key=lambda left: "*" in left):
                pattern = "(.*)".join(map(re.escape, left.split("*")))
                match = re.fullmatch(pattern, name) or re.fullmatch(pattern, name.removesuffix(":0"))
                if match:
                    pieces = zip(self._rules[left].split("*"), [*match.groups(), ""])
                    target = "".join(fixed + carried for fixed, carried in pieces)
                    self._cache[name] = [target, target.removesuffix(":0") if target.endswith(":0") else f"{target}:0"]
                    self._used.add(left)
                    break
        return self._cache[name]

    def unused(self) -> list[str]:
        return [left for left in self._rules if left not in self._used]

    def _add(self, where: str, left: object, right: object) -> None:
        if not (isinstance(left, str) and isinstance(right, str) and left and right):
            raise Error(f"{where}: {reprlib.repr(left)} -> {reprlib.repr(right)} needs a name on each side")
        if left.count("*") != right.count("*"):
            raise Error(f"{where}: {left} -> {right} needs as many * on the right as on the left")
        if self._rules.setdefault(left, right) != right:
            raise Error(f"{where}: {left} is mapped to both {self._rules[left]} and {right}")


def _read(path: str) -> Iterable[tuple[str, object, object]]:
    try:
        data = side_files.read(path)
        text = data.decode("utf-16" if data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig")
    except OSError as error:
        raise Error(f"cannot read the name map {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise Error(f"the name map {path} is not UTF-8 text") from None
    text = text.rstrip("\x1a")
    if text.lstrip().startswith("{"):
        try:
            yield from ((path, left, right) for left, right in json.loads(text, object_pairs_hook=list))
        except RecursionError:
            raise side_files.too_deep(path) from None
        except json.JSONDecodeError as error:
            raise Error(f"{path}:{error.lineno}: not valid JSON: {error.msg}") from None
        return
    for number, line in enumerate(text.splitlines(), 1):
        line = re.sub(r"(^|\s)#.*", "", line).strip()
        if line:
            sides = [side.strip() for side in _ARROW.split(line)]
            if len(sides) != 2:
                raise Error(f"{path}:{number}: expected REFERENCE_NAME -> CANDIDATE_NAME, not {line[:80]!r}")
            yield f"{path}:{number}", sides[0].strip(_QUOTES), sides[1].strip(_QUOTES)
