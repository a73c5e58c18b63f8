"""The `name=value,name=[a,b],name[0]=c` notation of hyperparameters."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from tf1compat.backend.active import since
from tf1compat.changes.registry import provides

# Dots in names, and spaces after the comma, came after 1.4.
_NAME, _END = (r"[a-zA-Z][\w.]*", r",\s*") if since("1.5") else (r"[a-zA-Z]\w*", ",")
_ASSIGNMENT = re.compile(rf"({_NAME})(?:\[\s*(\d+)\s*\])?\s*=\s*(?:([^,\[]*)|\[([^\]]*)\])(?:$|{_END})")
_TRUTH = {"true": True, "True": True, "false": False, "False": False}


def _assignments(text: str) -> Iterator[tuple[Any, ...]]:
    position = 0
    while position < len(text):
        match = _ASSIGNMENT.match(text, position)
        if not match:
            raise ValueError(f"Malformed hyperparameter value: {text[position:]}")
        yield match.groups()
        position = match.end()


@provides("contrib.training.parse_values")
def parse_values(values: str, type_map: Mapping[str, type], ignore_unknown: bool = False) -> dict[str, Any]:
    """A name that is assigned by index gets a dictionary from indices to values."""

    def convert(name: str, word: str) -> Any:
        kind = type_map[name]
        try:
            if kind is bool:
                return _TRUTH[word] if word in _TRUTH else bool(int(word))
            return kind(word)
        except ValueError:
            raise ValueError(
                f"Could not parse hparam '{name}' of type '{kind.__name__}' with value '{word}' in {values}"
            ) from None

    def repeated(what: str) -> ValueError:
        return ValueError(f"Multiple assignments to variable '{what}' in {values}")

    parsed: dict[str, Any] = {}
    for name, index, single, several in _assignments(values):
        if name not in type_map:
            if ignore_unknown:
                continue
            raise ValueError(f"Unknown hyperparameter type for {name}")
        if several is None:
            value = convert(name, single)
        elif index is None:
            value = [convert(name, word) for word in re.findall("[^ ,]+", several)]
        else:
            raise ValueError("Assignment of a list to a list index.")
        if name in parsed and since("1.4") and (index is None or not isinstance(parsed[name], dict)):
            raise repeated(name)
        if index is None:
            parsed[name] = value
        elif int(index) in parsed.setdefault(name, {}):
            raise repeated(f"{name}[{int(index)}]")
        else:
            parsed[name][int(index)] = value
    return parsed
