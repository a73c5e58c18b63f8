"""Guards the files that the commands write."""

import contextlib
import os
import secrets
from collections.abc import Iterable, Iterator

from tf1compat.errors import Error


def check_output(path: str, overwrite: bool, inputs: Iterable[str | os.PathLike[str] | None] = ()) -> None:
    """Fails now, not after a long run, if the file may not or cannot be written."""
    folder = os.path.dirname(os.path.realpath(path))
    if os.path.exists(path):
        if not os.path.isfile(path):
            raise Error(f"cannot write {path}: it is {'a folder' if os.path.isdir(path) else 'not a regular file'}")
        if any(other and os.path.exists(other) and os.path.samefile(path, other) for other in inputs):
            raise Error(f"will not write {path}: it is also an input")
        if not overwrite:
            raise Error(f"{path} exists; to replace it, pass --force (overwrite=True in Python)")
    if not os.path.basename(path):
        raise Error(f"cannot write {path!r}: give a file name")
    if not os.path.isdir(folder):
        raise Error(f"cannot write {path}: there is no folder {folder}")
    if not os.access(folder, os.W_OK | os.X_OK):
        raise Error(f"cannot write {path}: no permission to write in {folder}")


@contextlib.contextmanager
def scratch_name(target: str) -> Iterator[str]:
    """A free name beside the target. Whatever has not been renamed by the end is removed."""
    name = os.path.join(os.path.dirname(target), f".tf1-{secrets.token_hex(6)}.part")
    try:
        yield name
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(name)


def write_atomically(path: str, content: bytes) -> None:
    check_output(path, overwrite=True)
    target = os.path.realpath(path)
    try:
        with scratch_name(target) as scratch:
            with open(scratch, "wb") as file:
                file.write(content)
            os.replace(scratch, target)
    except OSError as error:
        raise Error(f"cannot write {path}: {error.strerror}") from None
