"""Rewrites Python 2's numbers and strings so that Python 3 reads the same values."""

import codecs
import re
from collections.abc import Sequence

from tf1compat.period.python2.tokens import Token

_STRING = re.compile(r"""(\w*)('''|\"\"\"|'|")(.*)\2""", re.DOTALL)
_READS_OTHERWISE = re.compile(r"\\(?:[uUN]|x[89a-fA-F]|[2-7][0-7]{2})|[\udc80-\udcff]")


def rewrite_number(token: Token) -> None:
    digits = token.text.rstrip("lL")
    token.new = "0o" + digits[1:] if re.fullmatch(r"0\d+", digits) and digits.strip("0") else digits
    token.new += " " * (digits != token.text)  # Keeps `7L.bit_length()` from reading as a float.


def rewrite_strings(adjacent: Sequence[Token], unicode_literals: bool, encoding: str) -> None:
    """A plain literal held bytes in the file's encoding. In the tree, they are read as UTF-8."""
    parts = [(match[1].lower(), match[3]) for token in adjacent if (match := _STRING.fullmatch(token.text))]
    is_unicode = ["u" in prefix or (unicode_literals and "b" not in prefix) for prefix, _ in parts]
    as_bytes = not any(is_unicode) and any("b" in prefix for prefix, _ in parts)
    for token, (prefix, body), unicode in zip(adjacent, parts, is_unicode):
        try:
            value = None if "f" in prefix else _value(prefix, body, unicode, as_bytes, encoding)
        except ValueError:
            continue  # A bad escape, which the parser will report with its place.
        if value is not None:
            written = ascii(value)
            token.new = written[:-1] + "\\\n" * body.count("\n") + written[-1]
    if any("u" in prefix for prefix, _ in parts) and not adjacent[0].new.startswith("u"):
        adjacent[0].new = "u'' " + adjacent[0].new  # The tree has the prefix of the first part alone.


def _value(prefix: str, body: str, unicode: bool, as_bytes: bool, encoding: str) -> str | bytes | None:
    """None if Python 3 reads it correctly as it stands."""
    if unicode:
        has_stray_bytes = re.search("[\udc80-\udcff]", body)
        if prefix != "ur" and not has_stray_bytes:
            return None
        text = re.sub("[\udc80-\udcff]", lambda match: chr(ord(match[0]) - 0xDC00), body)
        return text.encode("raw_unicode_escape").decode("raw_unicode_escape" if "r" in prefix else "unicode_escape")
    is_utf8 = not as_bytes and codecs.lookup(encoding).name == "utf-8"
    if ("b" in prefix) == as_bytes and not _READS_OTHERWISE.search(body) and (body.isascii() or is_utf8):
        return None
    # The second byte of a character may be that of a backslash, and is no escape.
    data = b"".join(
        codecs.escape_decode(run + "\\" * (len(run) - len(run.rstrip("\\")) & 1))[0]  # type: ignore[misc]
        if run.isascii() and "r" not in prefix
        else run.encode(encoding, "surrogateescape")
        for run in re.split(r"([^\0-\x7f]+)", body)
    )
    return data if as_bytes else data.decode("utf-8", "surrogateescape")
