"""Prints a command's result."""

import os
import sys

from tf1compat.errors import Error, without_controls


def print_result(text: str) -> None:
    """Escapes what the terminal would obey or cannot show, and lets a reader such as `head` leave early."""
    if sys.stdout is None:
        raise Error("cannot write the result: standard output is closed")
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(without_controls(text).encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes again as it exits.
        if not isinstance(error, BrokenPipeError):
            raise Error(f"cannot write the result to standard output: {error.strerror}") from None
