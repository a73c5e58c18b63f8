"""Takes the runner's own frames out of a traceback."""

import os
from types import TracebackType

from tf1compat.period.callers import PACKAGE_FOLDER


def hide_runner_frames(error: BaseException) -> None:
    """Edits the tracebacks of an exception and of those chained to it."""
    pending, seen = [error], set()
    while pending:
        current = pending.pop()
        if id(current) not in seen:
            seen.add(id(current))
            current.__traceback__ = _without_runner(current.__traceback__)
            pending += [linked for linked in (current.__cause__, current.__context__) if linked is not None]


def _without_runner(traceback: TracebackType | None) -> TracebackType | None:
    entries = []
    while traceback is not None:
        if not _is_runner(traceback.tb_frame.f_code.co_filename):
            entries.append(traceback)
        traceback = traceback.tb_next
    for entry in reversed(entries):
        traceback = TracebackType(traceback, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    return traceback


def _is_runner(filename: str) -> bool:
    if filename.startswith(("<frozen importlib", "<frozen runpy")):
        return True
    return os.path.realpath(filename).startswith(PACKAGE_FOLDER + os.sep)
