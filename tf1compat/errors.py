"""The error that users are meant to read, and the one-line notices."""

import sys

_said: set[str] = set()


class Error(Exception):
    """Something that the user can put right. `tf1` prints its message and exits with status 2."""


def notice(message: str) -> None:
    """Says something on stderr, once per process. Stdout belongs to the script."""
    if message not in _said:
        _said.add(message)
        print(f"tf1: {message}", file=sys.stderr, flush=True)
