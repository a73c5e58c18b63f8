"""Messages between the probe and `tf1 record`: a JSON header, then the raw bytes of each value."""

import json
import struct
import sys

import numpy as np

MYPY = False
if MYPY:
    from typing import Any, Iterable, Sequence  # noqa: F401

# A golden keeps this many numbers of a tensor that has more than LARGE. A prime shares no factor with a shape.
PERIOD = 4099
LARGE = 4 * PERIOD
_LENGTH = struct.Struct("<Q")


def pack(value):
    # type: (Any) -> tuple[dict[str, Any], Any]
    """The dtype and shape of a value, and its little-endian bytes as a flat uint8 array."""
    # A bare string must not become a fixed-width array, which drops trailing zero bytes.
    array = np.asarray(value, dtype=object if isinstance(value, (bytes, str)) else None)
    if array.dtype.names and len(array.dtype.names) == 1:  # Quantized types.
        array = array[array.dtype.names[0]]
    if array.dtype.kind in "OSUT":
        items = [_as_bytes(item) for item in array.ravel().tolist()]
        lengths = np.array([len(item) for item in items], "<i8").tobytes()
        return {"dtype": "string", "shape": list(array.shape)}, np.frombuffer(lengths + b"".join(items), np.uint8)
    stored = np.asarray(array, stored_dtype(array.dtype.name), order="C")
    return {"dtype": array.dtype.name, "shape": list(array.shape)}, stored.reshape(-1).view(np.uint8)


def unpack(dtype, shape, data):
    # type: (str, Sequence[int], Any) -> Any
    if dtype != "string":
        return data.view(stored_dtype(dtype)).reshape(shape)
    strings = np.empty(int(np.prod(shape, dtype=np.int64)), object)
    start = 8 * len(strings)
    for index, length in enumerate(data[:start].view("<i8").tolist()):
        strings[index] = data[start : start + length].tobytes()
        start += length
    return strings.reshape(shape)


def stored_dtype(name):
    # type: (str) -> Any
    """The floats that NumPy lacks are widened, which loses nothing."""
    return np.dtype("float32" if name.startswith(("bfloat", "float8")) else name).newbyteorder("<")


def _as_bytes(item):
    # type: (Any) -> bytes
    if isinstance(item, (bytes, bytearray)):
        return bytes(item)
    if not hasattr(item, "encode"):
        raise TypeError("%s is neither a number nor a string" % type(item).__name__)
    return item.encode("utf-8", "surrogateescape" if sys.version_info[0] > 2 else "strict")


class Channel(object):
    def __init__(self, reader, writer):
        # type: (Any, Any) -> None
        """Takes unbuffered files, so that a forked child has nothing to flush."""
        self._reader, self._writer = reader, writer

    def send(self, header, values=()):
        # type: (dict[str, Any], Iterable[tuple[dict[str, Any], Any]]) -> None
        """Each value is its description and its packed bytes."""
        values = list(values)
        text = json.dumps([header, [[entry, len(data)] for entry, data in values]]).encode("ascii")
        for data in [_LENGTH.pack(len(text)) + text] + [data for _, data in values]:
            view = memoryview(data)
            while len(view):
                view = view[self._writer.write(view) :]

    def receive(self):
        # type: () -> tuple[dict[str, Any], list[tuple[dict[str, Any], Any]]]
        """Raises EOFError when the other side has gone, even in the middle of a message."""
        (length,) = _LENGTH.unpack(self._read(_LENGTH.size).tobytes())
        header, entries = json.loads(self._read(length).tobytes().decode("ascii"))
        return header, [(entry, self._read(size)) for entry, size in entries]

    def _read(self, size):
        # type: (int) -> Any
        data = np.empty(size, np.uint8)  # type: Any
        done = 0
        while done < size:
            count = self._reader.readinto(data[done:])
            if not count:
                raise EOFError
            done += count
        return data
