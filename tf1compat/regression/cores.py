"""Runs on fewer cores, which changes how a kernel shares out a long sum or the rows of a draw."""

import contextlib
import os
from collections.abc import Iterator

from tf1compat.regression.store.recording import Recording

_before_limits: list[int] = []


def op_threads() -> int:
    """As many ops as before may run at once, since a py_func that runs a session waits for others. 0 is the default."""
    return _before_limits[0] if _before_limits else 0


def count() -> int:
    """1 where they cannot be chosen."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1


def decide_draws(reference: str) -> bool:
    if count() == 1:
        return False
    with Recording(reference) as recording:
        seeds = (value for number in range(len(recording)) for value in recording._step(number).with_roles("seed"))
        return any(seed.facts.get("op") == "Multinomial" for seed in seeds)


@contextlib.contextmanager
def limited_to(number: int) -> Iterator[None]:
    """The processes that are started meanwhile inherit it."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(cores)[:number])
    _before_limits.append(len(cores))
    try:
        yield
    finally:
        _before_limits.pop()
        os.sched_setaffinity(0, cores)
