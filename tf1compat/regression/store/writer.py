"""Appends records to a recording, so that whatever stops the process leaves the earlier ones readable."""

import collections
import contextlib
import datetime
import json
import os
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import h5py
import numpy as np

import tf1compat
from tf1compat.errors import Error
from tf1compat.regression.probe import wire
from tf1compat.regression.store import folding, layout
from tf1compat.regression.store.output import check_output, scratch_name

Packed = tuple[dict[str, Any], np.ndarray]  # A value's description and its bytes, as `wire.pack` gives them.

_REMEMBERED_BLOCKS = 8192
_SMALLEST_COMPRESSED = 64
# Compression gets this many CPU seconds, and this share of the run's time. A small recording is compressed whole.
_FREE_SECONDS, _TIME_SHARE = 0.3, 0.01


class Writer:
    """The file appears with the first step. One that it replaces stays until the new one is complete."""

    def __init__(self, path: str, about: Mapping[str, Any], overwrite: bool, compact: bool = False) -> None:
        check_output(path, overwrite)
        started = datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
        self.path, self.about = path, {**about, "tf1compat": tf1compat.__version__, "started": started}
        self.steps = 0
        self._target, self._overwrite = os.path.realpath(path), overwrite
        self.draft = self._target + ".part" if os.path.exists(self._target) else None
        self._compact = compact
        self._file: h5py.File | None = None
        self._notes: dict[str, bool] = {}
        self._known: collections.OrderedDict[bytes, layout.Block] = collections.OrderedDict()
        self._born, self._compressing = time.monotonic(), 0.0
        self._pending: list[np.ndarray] = []
        self._size = self._written = self._records = 0

    def add_step(self, header: Mapping[str, Any], values: Iterable[Packed]) -> None:
        with self._writing():
            if self._file is None:
                self._create()
            self._append({**header, "type": "step", "step": self.steps}, values)
        self.steps += 1

    def add_final(self, step: int, values: Iterable[Packed]) -> None:
        with self._writing():
            self._append({"type": "final", "step": step}, values)

    def add_note(self, text: str, gap: bool = False) -> None:
        if text not in self._notes:
            self._notes[text] = gap
            if self._file is not None:
                with self._writing():
                    self._append_note(text)

    def close(self, complete: bool, ending: str) -> None:
        if self._file is not None:
            with self._writing():
                try:
                    self._append({"type": "end", "complete": complete, "ending": ending, "records": self._records})
                finally:
                    file, self._file = self._file, None
                    file.close()
                if complete and self.draft:
                    os.replace(self.draft, self._target)
                    self.draft = None

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except (OSError, RuntimeError) as error:
            number = getattr(error, "errno", None)
            raise Error(f"cannot write {self.path}: {os.strerror(number) if number else error}") from None

    def _create(self) -> None:
        with scratch_name(self._target) as scratch:
            file = h5py.File(scratch, "w", libver=("v110", "v110"), locking=False, rdcc_nbytes=0)
            file.attrs["format"] = np.bytes_(layout.FORMAT)
            file.attrs["version"] = layout.VERSION
            file.attrs["about"] = np.bytes_(json.dumps(self.about))
            self._data = file.create_dataset("data", (0,), "u1", maxshape=(None,), chunks=(1 << 15,), fill_time="never")
            self._table = file.create_dataset("records", (0, 4), "<i8", maxshape=(None, 4), chunks=(64, 4))
            # HDF5 then orders its writes so that the file is valid between any two of them.
            file.swmr_mode = True
            check_output(self._target, self._overwrite)
            os.replace(scratch, self.draft or self._target)
        self._file = file
        for text in self._notes:
            self._append_note(text)

    def _append_note(self, text: str) -> None:
        self._append({"type": "note", "text": text, "gap": self._notes[text]})

    def _append(self, header: dict[str, Any], values: Iterable[Packed] = ()) -> None:
        assert self._file is not None
        values = map(folding.fold_result, values) if self._compact else values
        entries = [{**entry, "blocks": self._store(entry["dtype"], data)} for entry, data in values]
        text = zlib.compress(json.dumps({**header, "values": entries}, separators=(",", ":")).encode())
        row = layout.KINDS[header["type"]], header.get("step", layout.NO_STEP), self._put(text), len(text)
        self._write_pending()
        self._file.flush()
        self._table.id.set_extent((self._records + 1, 4))
        self._table[self._records] = row
        self._file.flush()
        self._records += 1

    def _store(self, dtype: str, data: np.ndarray) -> list[layout.Block]:
        width = 1 if dtype == "string" else wire.stored_dtype(dtype).itemsize
        starts = range(0, len(data), layout.BLOCK_BYTES)
        return [self._store_block(data[start : start + layout.BLOCK_BYTES], width) for start in starts]

    def _store_block(self, data: np.ndarray, width: int) -> layout.Block:
        """A block that was stored lately, such as a frozen variable, is not stored again."""
        digest = layout.digest(data)
        block = self._known.pop(digest, None)
        if block is None:
            smaller = self._compressed(data, width)
            stored = data if smaller is None else smaller
            block = layout.Block(self._put(stored), len(stored), width if smaller else 0, layout.checksum(digest))
        self._known[digest] = block
        if len(self._known) > _REMEMBERED_BLOCKS:
            self._known.popitem(last=False)
        return block

    def _compressed(self, data: np.ndarray, width: int) -> bytes | None:
        allowance = _FREE_SECONDS + _TIME_SHARE * (time.monotonic() - self._born)
        if len(data) < _SMALLEST_COMPRESSED or (self._compressing > allowance and not self._compact):
            return None
        before = time.thread_time()
        compressed = layout.compress(data, width)
        self._compressing += time.thread_time() - before
        return compressed if len(compressed) < len(data) else None

    def _put(self, data: bytes | np.ndarray) -> int:
        offset = self._size
        self._pending.append(np.frombuffer(data, np.uint8))
        self._size += len(data)
        if self._size - self._written >= layout.BLOCK_BYTES:
            self._write_pending()
        return offset

    def _write_pending(self) -> None:
        if self._pending:
            data = np.concatenate(self._pending)
            self._data.id.set_extent((self._written + len(data),))
            self._data[self._written :] = data
            self._pending, self._written = [], self._written + len(data)
            self._size = self._written
