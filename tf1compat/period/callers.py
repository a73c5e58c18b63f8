"""Tells whether old code or a modern library is asking."""

from collections.abc import Callable
from types import FrameType

_judge: Callable[[str], bool] | None = None


def configure(is_old_file: Callable[[str], bool]) -> None:
    global _judge
    _judge = is_old_file


def is_old_file(path: str) -> bool:
    return _judge is not None and _judge(path)


def is_old_caller(frame: FrameType | None, through: tuple[str, ...] = ()) -> bool:
    """Frames of this package, of `exec` text and of the modules in `through` act for whoever called them."""
    while frame is not None:
        name, path = frame.f_globals.get("__name__"), frame.f_globals.get("__file__")
        if not (isinstance(name, str) and name.startswith(("tf1compat.period", *through))):
            if isinstance(path, str):
                return is_old_file(path)
            if name == "__main__":
                return True
        frame = frame.f_back
    return False
