"""Opens an HDF5 file for reading, also one whose writer was killed."""

import contextlib
import io
import struct
import zlib
from collections.abc import Iterator
from typing import Any

import h5py

from tf1compat.errors import Error

# Signature, version, flags that say "open for writing", and the end of the file.
_SUPERBLOCK = struct.Struct("<8sB2xB16xQ")
_SIGNATURE = b"\x89HDF\r\n\x1a\n"
_SYMPTOMS = (OSError, RuntimeError, ValueError, KeyError, TypeError, IndexError, OverflowError, EOFError, zlib.error)


@contextlib.contextmanager
def reading(path: str, *more_symptoms: type[Exception]) -> Iterator[None]:
    """Turns the many ways in which a parser meets damage into one message."""
    symptoms: tuple[type[Exception], ...] = (*_SYMPTOMS, *more_symptoms)
    try:
        yield
    except symptoms as error:
        raise Error(f"{path} is damaged: {error}") from None


def open_hdf5(path: str, resources: contextlib.ExitStack) -> h5py.File:
    try:
        with open(path, "rb") as file:
            start = file.read(_SUPERBLOCK.size).ljust(_SUPERBLOCK.size, b"\0")
    except OSError as error:
        raise Error(f"cannot read {path}: {error.strerror}") from None
    if not h5py.is_hdf5(path):
        raise Error(f"{path} is not a recording")
    signature, version, flags, end = _SUPERBLOCK.unpack(start)
    with reading(path):
        if signature == _SIGNATURE and version == 3 and flags:
            # HDF5's own reader for such files retries a damaged block for hours.
            return resources.enter_context(h5py.File(resources.enter_context(_Unclosed(path, end)), "r"))
        return resources.enter_context(h5py.File(path, "r", locking=False))


class _Unclosed(io.FileIO):
    """A file that seems as long as its writer was about to make it."""

    def __init__(self, path: str, end: int) -> None:
        super().__init__(path)
        self._end = end

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = super().seek(offset, whence)
        return super().seek(max(position, self._end)) if whence == io.SEEK_END else position

    def readinto(self, buffer: Any) -> int:
        view = memoryview(buffer).cast("B")
        count = super().readinto(view) or 0
        view[count:] = bytes(len(view) - count)
        return len(view)
