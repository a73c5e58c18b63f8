"""Reads the small files beside a program: settings, requirements and name maps."""

import os

from tf1compat.errors import Error

MOST_BYTES = 1 << 20
DEEPEST = 100


def read(path: str | os.PathLike[str]) -> bytes:
    with open(path, "rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise Error(f"{path} is larger than {MOST_BYTES >> 20} MB, the limit for such a file")
    return data


def too_deep(path: str | os.PathLike[str]) -> Error:
    return Error(f"{path} is nested more than {DEEPEST} levels deep, the limit for such a file")
