"""The constants of the recording format, and how one block of bytes is stored. See docs/recording-format.md."""

import hashlib
import zlib
from typing import NamedTuple

import numpy as np
import xxhash

FORMAT = "tf1compat-recording"
VERSION = 2
BLOCK_BYTES = 4 << 20
KINDS = {"step": 1, "final": 2, "note": 3, "end": 4}
NO_STEP = -1


class Block(NamedTuple):
    offset: int
    size: int
    width: int  # 0 for plain bytes, or else the item size by which they were shuffled before zlib.
    checksum: str


def digest(data: np.ndarray, version: int = VERSION) -> bytes:
    return hashlib.sha256(data.data).digest() if version == 1 else xxhash.xxh3_128_digest(data.data)


def checksum(full_digest: bytes) -> str:
    return full_digest[:4].hex()


def compress(data: np.ndarray, width: int) -> bytes:
    """Like bytes are put side by side first: the exponents of floats repeat, though the floats do not."""
    return zlib.compress(data.reshape(-1, width).T.tobytes(), 6 if len(data) < 1 << 18 else 1)


def decompress(stored: np.ndarray, width: int) -> np.ndarray:
    shuffled = zlib.decompressobj().decompress(stored.data, BLOCK_BYTES)
    return np.frombuffer(shuffled, np.uint8).reshape(width, -1).T.flatten()
