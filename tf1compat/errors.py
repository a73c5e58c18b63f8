"""The error that users are meant to read, and the one-line notices."""

import re
import sys

_said: set[str] = set()


class Error(Exception):
    """Something that the user can put right. `tf1` prints its message and exits with status 2."""


def notice(message: str) -> None:
    """Says something on stderr, once per process. Stdout belongs to the script."""
    if message not in _said:
        _said.add(message)
        print(f"tf1: {without_controls(message)}", file=sys.stderr, flush=True)


def without_controls(text: str) -> str:
    """Spells out the characters that a terminal would obey. Lines stay lines."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", lambda match: f"\\x{ord(match[0]):02x}", text)
