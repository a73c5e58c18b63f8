"""Turns bad input into one line on stderr and a non-zero exit."""

import contextlib
import signal
import sys
from typing import Callable, Iterator, Type


class BadInput(Exception):
    """Something that the user can put right. The message names the cause and the place."""


@contextlib.contextmanager
def reported() -> Iterator[None]:
    """Wraps a whole program. SIGTERM unwinds it as Ctrl-C does, so threads end and partial files go."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except (BadInput, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        sys.exit(130)


@contextlib.contextmanager
def explained(kind: Type[Exception], find_cause: Callable[[], None]) -> Iterator[None]:
    """TensorFlow's decoders don't say which file they choked on. After a failure, `find_cause` raises with its name."""
    try:
        yield
    except kind:
        find_cause()
        raise
