"""Makes the folder of an environment. It counts only once a link leads to it, so a killed build does no harm."""

import contextlib
import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tf1compat.install.environments import home

_PREFIX = "built-"


@contextlib.contextmanager
def building() -> Iterator[Path]:
    """A new folder, which stays where it is: a Python cannot be moved once it is installed."""
    home().mkdir(parents=True, exist_ok=True)
    with open(home() / "busy", "a") as busy:
        with contextlib.suppress(BlockingIOError):
            fcntl.flock(busy, fcntl.LOCK_EX | fcntl.LOCK_NB)
            _remove_unlinked()
        fcntl.flock(busy, fcntl.LOCK_SH)
        folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=home())).resolve()
        try:
            yield folder
        except BaseException:
            if folder not in _linked():
                shutil.rmtree(folder, ignore_errors=True)
            raise


def publish(folder: Path, link: Path) -> None:
    draft = link.with_suffix(f".{os.getpid()}")
    draft.unlink(missing_ok=True)
    draft.symlink_to(folder.name)
    draft.replace(link)


def _linked() -> set[Path]:
    return {path.resolve() for path in home().iterdir() if path.is_symlink()}


def _remove_unlinked() -> None:
    for folder in set(home().resolve().glob(f"{_PREFIX}*")) - _linked():
        with contextlib.suppress(OSError), contextlib.ExitStack() as held:
            held.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)  # A running program may still import from it.
            shutil.rmtree(folder, ignore_errors=True)
