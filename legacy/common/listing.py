"""Reads list files: one example a line, such as `image.jpg mask.png` or `image.jpg 7`."""

import csv
import os
from typing import Iterable, Iterator, List, Sequence, Tuple

from legacy.common.errors import BadInput
from legacy.common.files import open_image, read_text


def read_lines(path: str) -> Iterator[Tuple[str, str]]:
    """Yields `file:line` and the text of each line that is neither blank nor a comment."""
    for number, line in enumerate(read_text(path).splitlines(), 1):
        line = line.strip().strip("\ufeff\x1a")
        if line.strip(",; \t") and not line.startswith("#"):
            yield f"{path}:{number}", line


def read_list(path: str, columns: Sequence[str]) -> List[Tuple[str, List[str]]]:
    rows = [(where, _split(where, line, columns)) for where, line in read_lines(path)]
    if not rows:
        raise BadInput(f"{path} lists nothing; each line should be: {' '.join(columns)}")
    return rows


def _split(where: str, line: str, columns: Sequence[str]) -> List[str]:
    for fields in _readings(line):
        fields = [field.strip() for field in fields if field.strip()]
        if len(fields) == len(columns):
            return [field.rstrip(",;") for field in fields]
    raise BadInput(f"{where}: expected {' '.join(columns)}, found {line[:200]!r}; quote any path with a space")


def _readings(line: str) -> Iterator[List[str]]:
    """The ways to cut a line, likeliest first."""
    for delimiter in "\t ,;":
        text = " ".join(line.split()) if delimiter == " " and '"' not in line else line
        yield next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))


def locate(name: str, list_path: str, where: str) -> str:
    """A listed path counts from the current folder, or failing that from the list's own."""
    for spelling in name, name.replace("\\", "/"):
        for path in spelling, os.path.join(os.path.dirname(list_path), spelling.lstrip("/")):
            if os.path.isfile(path):
                return path
    raise BadInput(f"{where}: no such file: {name}")


def check_images(listed: Iterable[Tuple[str, str]], formats: Sequence[str]) -> None:
    """Raises for the first (place, path) that is damaged or, if none is, for the first in another format."""
    found = [(where, path, open_image(path, where).format) for where, path in listed]
    for where, path, kind in found:
        if kind not in formats:
            raise BadInput(f"{where}: {path} is {kind}, not {' or '.join(formats)}")
