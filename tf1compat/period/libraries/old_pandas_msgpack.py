"""The MessagePack files of pandas 0.17 to 0.25, with tables, series and arrays of plain types."""

import zlib
from pathlib import Path
from typing import Any

import msgpack
import numpy as np
import pandas as pd

from tf1compat.errors import Error

_BLOCKS = {"f": "FloatBlock", "i": "IntBlock", "u": "IntBlock", "b": "BoolBlock", "M": "DatetimeBlock"}
_INDEXES = {"i": "Int64Index", "f": "Float64Index"}


def _refusal(what: object) -> Error:
    return Error(f"pandas no longer has msgpack, and tf1compat does not restore it for {what}: use to_pickle")


def _packed(values: Any, compress: str | None) -> dict[str, Any]:
    dtype = np.dtype(object) if isinstance(values.dtype, pd.StringDtype) else values.dtype
    if not isinstance(dtype, np.dtype) or dtype.kind not in (*_BLOCKS, "O"):
        raise _refusal(f"the type {dtype}")
    array = np.asarray(values, "datetime64[ns]" if dtype.kind == "M" else dtype).ravel()
    if dtype.kind == "O":
        data = array.tolist()
    else:
        data = msgpack.ExtType(0, zlib.compress(array.tobytes()) if compress else array.tobytes())
    return {"dtype": array.dtype.name, "data": data, "compress": compress}


def _encoded(value: Any, compress: str | None) -> Any:
    if isinstance(value, pd.DataFrame):
        blocks = []
        for place in range(value.shape[1]):
            block = _packed(value.iloc[:, place], compress)
            block.update(values=block.pop("data"), locs=np.array([place]), shape=[1, len(value)])
            blocks.append(block | {"klass": _BLOCKS.get(np.dtype(block["dtype"]).kind, "ObjectBlock")})
        return {"typ": "block_manager", "klass": "DataFrame", "axes": [value.columns, value.index], "blocks": blocks}
    if isinstance(value, pd.Series):
        facts = {"typ": "series", "klass": "Series", "name": value.name, "index": value.index}
    elif isinstance(value, pd.MultiIndex):
        facts = {"typ": "multi_index", "klass": "MultiIndex", "names": list(value.names)}
    elif isinstance(value, pd.DatetimeIndex):
        facts = {"typ": "datetime_index", "klass": "DatetimeIndex", "name": value.name, "freq": value.freqstr}
        facts["tz"] = None
    elif isinstance(value, pd.Index):
        facts = {"typ": "index", "klass": _INDEXES.get(value.dtype.kind, "Index"), "name": value.name}
    elif isinstance(value, np.ndarray):
        facts = {"typ": "ndarray", "shape": value.shape, "ndim": value.ndim}
    elif isinstance(value, np.integer | np.floating):
        return {"typ": "np_scalar", "dtype": value.dtype.name, "data": str(value)}
    else:
        raise _refusal(type(value).__name__)
    return facts | _packed(value, compress)


def _unpacked(data: Any, facts: dict[str, Any]) -> np.ndarray:
    if facts["dtype"] == "object":
        return np.fromiter(data, object)
    if not isinstance(data, msgpack.ExtType) or facts.get("tz") or "," in facts["dtype"]:
        raise _refusal(f"the type {facts['dtype']} of this file")
    if facts.get("compress") not in (None, "zlib"):
        raise _refusal(facts["compress"])
    return np.frombuffer(zlib.decompress(data.data) if facts.get("compress") else data.data, facts["dtype"]).copy()


def _decoded(facts: dict[str, Any]) -> Any:
    match facts.get("typ"):
        case None:
            return facts
        case "block_manager" if facts["klass"] == "DataFrame":
            names, index = facts["axes"]
            columns: dict[int, np.ndarray] = {}
            for block in facts["blocks"]:
                columns.update(zip(block["locs"], _unpacked(block["values"], block).reshape(block["shape"])))
            return pd.DataFrame(dict(sorted(columns.items())), index).set_axis(names, axis=1)
        case "series":
            return pd.Series(_unpacked(facts["data"], facts), facts["index"], name=facts["name"])
        case "range_index":
            return pd.RangeIndex(facts["start"], facts["stop"], facts["step"], name=facts["name"])
        case "multi_index":
            return pd.MultiIndex.from_tuples(facts["data"], names=facts["names"])
        case "datetime_index":
            return pd.DatetimeIndex(_unpacked(facts["data"], facts), facts["freq"], name=facts["name"])
        case "index":
            return pd.Index(_unpacked(facts["data"], facts), name=facts["name"])
        case "ndarray":
            return _unpacked(facts["data"], facts).reshape(facts["shape"])
        case "np_scalar":
            return np.dtype(facts["dtype"]).type(facts["data"])
    raise _refusal(f"the {facts['typ']} of this file")


def to_msgpack(path_or_buf: Any, *values: Any, append: bool = False, compress: str | None = None) -> bytes | None:
    if compress not in (None, "zlib"):
        raise _refusal(compress)
    data = b"".join(msgpack.packb(value, default=lambda part: _encoded(part, compress)) for value in values)
    if path_or_buf is None:
        return data
    if hasattr(path_or_buf, "write"):
        path_or_buf.write(data)
    else:
        with open(path_or_buf, "ab" if append else "wb") as file:
            file.write(data)
    return None


def member_to_msgpack(table: Any, path_or_buf: Any = None, **options: Any) -> bytes | None:
    return to_msgpack(path_or_buf, table, **options)


def read_msgpack(path_or_buf: Any) -> Any:
    if not isinstance(data := path_or_buf, bytes):
        data = path_or_buf.read() if hasattr(path_or_buf, "read") else Path(path_or_buf).read_bytes()
    reader = msgpack.Unpacker(object_hook=_decoded, use_list=False, strict_map_key=False, max_buffer_size=len(data))
    reader.feed(data)
    values = list(reader)
    if reader.tell() < len(data):
        raise Error(f"this msgpack file is cut off after {len(values)} whole values")
    return values[0] if len(values) == 1 else values
