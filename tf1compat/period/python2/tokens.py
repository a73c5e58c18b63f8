"""Splits source into logical lines of tokens. Today's tokenizer refuses much of Python 2."""

import codecs
import re
from collections.abc import Iterator

_TOKEN = re.compile(
    r"""
      (?P<space>[ \t\f]+|\\\n)
    | (?P<comment>\#[^\n]*)
    | (?P<newline>\n)
    | (?P<string>(?i:[ubf]?r?|r[bf])
        (?:'''(?:[^'\\]++|\\.|'(?!''))*+'''|\"\"\"(?:[^"\\]++|\\.|"(?!""))*+\"\"\"
          |'(?!'')(?:[^'\\\n]++|\\.)*+'|"(?!"")(?:[^"\\\n]++|\\.)*+"))
    | (?P<number>(?i:0x[\da-f_]+l?|0[ob][\d_]+l?|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:e[-+]?\d+)?[jl]?))
    | (?P<name>\w+)
    | (?P<operator><>|>>=?|<<=?|\*\*=?|[-+*/%&|^<>=!]=|.)
    """,
    re.VERBOSE | re.DOTALL,
)
_CODING = re.compile(rb"(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)")
_OPENING, _CLOSING = frozenset("([{"), frozenset(")]}")


class Token:
    """Rules change `new`, which starts as the token's text. A bracket has the depth of what is around it."""

    __slots__ = ("kind", "text", "new", "start", "depth")

    def __init__(self, kind: str, text: str, start: int, depth: int) -> None:
        self.kind, self.text, self.new, self.start, self.depth = kind, text, text, start, depth


def declared_encoding(source: bytes) -> str:
    declared = _CODING.match(source)
    return re.sub(r"-(unix|dos|mac)$", "", declared[1].decode()) if declared else "utf-8"


def decode(source: bytes, path: str) -> str:
    """Bytes that the encoding does not explain, such as a stray Latin-1 comment, survive as lone surrogates."""
    source = source.removeprefix(codecs.BOM_UTF8)
    encoding = declared_encoding(source)
    try:
        text = source.decode(encoding, "surrogateescape")
    except (LookupError, ValueError) as error:
        raise SyntaxError(f"cannot read this as {encoding}: {error}", (path, 1, 1, None)) from None
    return text.replace("\r\n", "\n").replace("\r", "\n") + "\n"


def logical_lines(text: str, comments: list[Token]) -> Iterator[list[Token]]:
    """Each line starts with its indentation, which may be empty. Comments go to `comments`."""
    line: list[Token] = []
    depth = line_start = 0
    for match in _TOKEN.finditer(text):
        kind, word = match.lastgroup, match[0]
        if kind == "comment":
            comments.append(Token(kind, word, match.start(), depth))
        elif kind == "newline":
            if not depth:
                if line:
                    yield line
                line, line_start = [], match.end()
        elif kind != "space":
            if not line:
                line.append(Token("indent", text[line_start : match.start()].partition("\\")[0], line_start, 0))
            depth -= word in _CLOSING and depth > 0
            line.append(Token(str(kind), word, match.start(), depth))
            depth += word in _OPENING
            if word in ("'", '"'):
                break  # A string that never ends; the parser will say so.
    if line:
        yield line
