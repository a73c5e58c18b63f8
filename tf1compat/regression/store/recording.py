"""Reads a recording."""

import contextlib
import functools
import json
import math
import os
import zlib
from collections.abc import Iterator
from typing import Any, Self

import h5py
import numpy as np

from tf1compat.errors import Error
from tf1compat.regression.probe import wire
from tf1compat.regression.store import layout
from tf1compat.regression.store.hdf5 import open_hdf5, reading
from tf1compat.regression.values import DETAILS, GROUPS, OWN, Step, Value


def is_recording(file: h5py.File) -> bool:
    mark = file.attrs.get("format")
    return isinstance(mark, bytes) and mark == layout.FORMAT.encode()


class Recording:
    """A file that `tf1 record` or `Recorder` wrote. `len()` is its number of steps."""

    about: dict[str, Any]
    """The versions, the command and the options."""
    complete: bool
    """False if the run crashed, was interrupted or is still going."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = os.fspath(path)
        with contextlib.ExitStack() as resources, reading(self.path):
            file = open_hdf5(self.path, resources)
            if not is_recording(file):
                raise Error(f"{self.path} is an HDF5 file, but not a recording")
            self._version = int(file.attrs["version"])
            if not 1 <= self._version <= layout.VERSION:
                raise Error(
                    f"{self.path} is in version {self._version} of the format, "
                    f"and this tf1compat reads versions up to {layout.VERSION}: upgrade it"
                )
            self.about = json.loads(file.attrs["about"])
            self._data = file["data"]
            self._data_size = len(self._data)
            self._read_table(file["records"], was_closed=file.driver != "fileobj")
            self._resources = resources.pop_all()

    def __len__(self) -> int:
        return len(self._steps)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._resources.close()

    def values(self, step: int, *roles: str) -> dict[str, np.ndarray]:
        """The arrays of one step by name, for all roles or some. Of a variable's values, the latest is given."""
        for role in roles:
            if role not in GROUPS and role not in (OWN, *DETAILS):
                raise Error(f"{role!r} is not a role; the roles are {', '.join(GROUPS)}")
        if not -len(self) <= step < len(self):
            raise IndexError(f"{self.path} has {len(self)} steps, so no step {step}")
        if not self._data:
            raise Error(f"{self.path} has been closed")
        return {value.name: value.read() for value in self._step(step % len(self)).with_roles(*roles or GROUPS)}

    def _step(self, number: int) -> Step:
        with reading(self.path):
            header = self._record(self._steps[number])
            entries = header.pop("values")
            for row in self._finals.get(number, ()):
                entries += self._record(row)["values"]
            return Step([self._value(entry, number) for entry in entries], header)

    def _final_values(self) -> list[Value]:
        """The last value of every variable, across sessions."""
        steps = (self._step(number) for number in sorted(self._finals))
        return list({value.name: value for step in steps for value in step.with_roles("final")}.values())

    def _read_table(self, table: h5py.Dataset, was_closed: bool) -> None:
        try:
            rows = table[:]
        except OSError:
            if was_closed:
                raise
            rows = table[:-1]  # Killed while it made room for this row.
        if not was_closed and len(rows) and not rows[-1].any():
            rows = rows[:-1]
        by_kind = {name: rows[rows[:, 0] == kind] for name, kind in layout.KINDS.items()}
        self._steps = by_kind["step"]
        if sum(map(len, by_kind.values())) != len(rows) or (self._steps[:, 1] != np.arange(len(self))).any():
            raise ValueError("its table of records is out of order")
        self._finals: dict[int, list[np.ndarray]] = {}
        for row in by_kind["final"]:
            self._finals.setdefault(self._record(row)["step"], []).append(row)
        self._notes = [self._record(row) for row in by_kind["note"]]
        self.complete, self._ending = False, "the recorder was killed or is still running"
        for row in by_kind["end"]:
            end = self._record(row)
            if end["records"] != len(rows) - 1:
                raise ValueError("records are missing from it")
            self.complete, self._ending = end["complete"], end["ending"]

    def _record(self, row: np.ndarray) -> dict[str, Any]:
        kind, step, offset, size = row.tolist()
        record = json.loads(zlib.decompress(self._bytes(offset, size).data))
        if (layout.KINDS[record["type"]], record.get("step", layout.NO_STEP)) != (kind, step):
            raise ValueError("a record does not match its row")
        return record

    def _bytes(self, offset: int, size: int) -> np.ndarray:
        if not 0 <= offset <= offset + size <= self._data_size:
            raise ValueError("a record points outside the file")
        return self._data[offset : offset + size]

    def _value(self, entry: dict[str, Any], step: int) -> Value:
        blocks = functools.partial(self._elements, entry, step)
        return Value(entry["name"], entry["role"], entry["dtype"], tuple(entry["shape"]), blocks, entry)

    def _elements(self, entry: dict[str, Any], step: int) -> Iterator[np.ndarray]:
        with reading(self.path):
            what = f"{entry['name']} of step {step}"
            parts = (self._block(layout.Block(*block), what) for block in entry["blocks"])
            size = math.prod(entry["shape"])
            if entry["dtype"] == "string":
                yield wire.unpack("string", [size], np.concatenate([np.empty(0, np.uint8), *parts]))
                return
            for part in parts:
                elements = wire.unpack(entry["dtype"], [-1], part)
                size -= len(elements)
                yield elements
            if size:
                raise ValueError(f"{what} does not fill its shape")

    def _block(self, block: layout.Block, what: str) -> np.ndarray:
        data = self._bytes(block.offset, block.size)
        if block.width:
            data = layout.decompress(data, block.width)
        if layout.checksum(layout.digest(data, self._version)) != block.checksum:
            raise ValueError(f"{what} fails its checksum")
        return data
