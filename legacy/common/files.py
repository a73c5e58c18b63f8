"""Reads text and images with errors that name the file, and writes without losing what was there."""

import codecs
import contextlib
import os
from pathlib import Path
from typing import Iterator

from PIL import Image

from legacy.common.errors import BadInput


def read_text(path: str) -> str:
    """Takes what editors, spreadsheets and PowerShell save: UTF-8 with or without a BOM, UTF-16, or Windows-1252."""
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if is_utf16 else ["utf-8-sig", "cp1252"]:
        with contextlib.suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return text
    raise BadInput(f"{path} is not a text file; save it as UTF-8")


def open_image(path: str, listed_at: str = "") -> Image.Image:
    """Decodes the whole picture, so that a truncated file fails here."""
    try:
        with open(path, "rb") as file:
            image = Image.open(file)
            image.load()
        return image
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        reason = "not an image" if "cannot identify" in str(error) else getattr(error, "strerror", None) or error
        raise BadInput(f"{listed_at}{': ' if listed_at else ''}cannot read {path}: {reason}") from None


@contextlib.contextmanager
def replacing(path: str) -> Iterator[str]:
    """Yields a hidden name beside `path`, which takes its place only if the block ends well."""
    folder, name = os.path.split(path)
    os.makedirs(folder or ".", exist_ok=True)
    partial = os.path.join(folder, f".{os.getpid()}.{name}")
    try:
        yield partial
        os.replace(partial, path)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.remove(partial)
