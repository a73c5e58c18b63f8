"""The Python in a Jupyter notebook."""

import json
import re
from typing import Any, NamedTuple

from tf1compat.project.reading import LARGEST_FILE, Unreadable, read_file

LARGEST_NOTEBOOK = 100_000_000  # With its outputs; its code has the limit of any file.
_LONGEST_LINE = 5000  # That is searched at once, which keeps a line of stray quotes quick.
_MAGICS_WITH_PYTHON = ("time", "timeit", "capture", "prun")
_TARGETS = r"(?P<indent>\s*)(?P<targets>[\w., ()\[\]]+=\s*)?"
_TIMED = re.compile(_TARGETS + r"%(?:time|timeit|prun)\s+(?:-[nrlps]\s*\w+\s+|-[a-z]\s+)*(?=\S)")
_MAGIC = re.compile(_TARGETS + r"(?:%(?P<name>[A-Za-z]\w*)|!!?(?!=))\s*(?P<rest>.*)")
_HELP = re.compile(r"(\s*)(?:\?{1,2}[\w.]+|[\w.]+\?{1,2})\s*$")
_AUTOMAGIC = re.compile(
    r"(?:pip|conda|ls|cd|cat|mkdir|rm|cp|mv|matplotlib|load_ext|pylab|run) +[-\w./~][^=(]*(?:==.*)?$|(?:ls|pwd)\s*$"
)
_PIECE = re.compile(r"""#.*|'''|\"\"\"|"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|\\.|[][(){}]""")


class Cell(NamedTuple):
    number: int  # From 1, counting cells of every kind.
    start: int  # How many lines of code come before it.
    typed: str
    lines: list[str]  # Its Python, with IPython's own syntax blanked, and no line or column moved.

    @property
    def source(self) -> bytes:
        return "\n".join([*self.lines, ""]).encode(errors="replace")

    def runnable(self) -> dict[str, Any]:
        """With each magic as a call of the shell, on the same line."""
        magic, line, lines = _split_magic(self.typed)
        is_python = not magic or magic in _MAGICS_WITH_PYTHON
        body = "\n".join(_python(lines, as_calls=True)) if is_python else self.typed.lstrip().partition("\n")[2] + "\n"
        return {"number": self.number, "typed": self.typed, "magic": magic, "line": line, "body": body}


class Notebook(NamedTuple):
    cells: list[Cell]
    language: str
    major_version: str  # Of the Python that last ran it, or empty.

    def cell_at(self, line: int) -> Cell | None:
        return next((cell for cell in reversed(self.cells) if cell.start < line), None)


def read_notebook(path: str) -> Notebook:
    try:
        document = json.loads(read_file(path, LARGEST_NOTEBOOK))
    except json.JSONDecodeError as error:
        raise Unreadable(f"it is not valid JSON: {error.msg}", error.lineno, error.colno) from None
    except RecursionError:
        raise Unreadable("it is nested too deeply to parse") from None
    except ValueError as error:
        raise Unreadable(f"it is not valid JSON: {error}") from None
    try:
        return _notebook(document)
    except (AttributeError, KeyError, TypeError):
        raise Unreadable("it is JSON, but not a notebook of format 3 or 4") from None


def _notebook(document: Any) -> Notebook:
    if "worksheets" in document:
        cells = [cell for sheet in document["worksheets"] for cell in sheet["cells"]]
    else:
        cells = document["cells"]
    metadata = document.get("metadata") or {}
    kernel, about = metadata.get("kernelspec") or {}, metadata.get("language_info") or {}
    language = kernel.get("language") or about.get("name") or "python"
    if not language.lower().startswith("python"):
        return Notebook([], language, "")
    named = re.search(r"(?i)py(?:thon)? ?([23])", f"{kernel.get('name')} {kernel.get('display_name')}")
    major_version = str(about.get("version", ""))[:1] or (named[1] if named else "")
    texts = {
        number: "".join(cell["source"] if "source" in cell else cell["input"])
        for number, cell in enumerate(cells, 1)
        if cell["cell_type"] == "code"
    }
    if sum(map(len, texts.values())) > LARGEST_FILE:
        raise Unreadable(f"it is too large: the limit is {LARGEST_FILE:,} bytes of code")
    code_cells, start = [], 0
    for number, text in texts.items():
        typed = re.sub(r"\r\n?", "\n", text)
        magic, _, lines = _split_magic(typed)
        has_python = not magic or magic in _MAGICS_WITH_PYTHON or magic.startswith("python")
        code_cells.append(Cell(number, start, typed, _python(lines, as_calls=False) if has_python else [""]))
        start += len(code_cells[-1].lines)
    return Notebook(code_cells, "python", major_version)


def _split_magic(text: str) -> tuple[str, str, list[str]]:
    """The name and arguments of a cell's magic, if it has one, and its lines with that one blank."""
    magic = re.match(r"(\s*)%%(\w+)(.*)", text)
    if magic:
        return magic[2], magic[3].strip(), ("\n" * magic[1].count("\n") + text[magic.end() :]).split("\n")
    indent = re.match(r"(?:[ \t]*\n)*([ \t]*)", text)
    return "", "", [line.removeprefix(indent[1] if indent else "") for line in text.split("\n")]


def _python(lines: list[str], as_calls: bool) -> list[str]:
    lines, depth, quotes, is_continued = list(lines), 0, "", False
    for index in range(len(lines)):
        if not (depth or quotes or is_continued):
            while _MAGIC.match(lines[index]) and lines[index].endswith("\\") and any(lines[index + 1 :]):
                following = next(later for later in range(index + 1, len(lines)) if lines[later])
                lines[index], lines[following] = f"{lines[index][:-1]} {lines[following]}", ""
            lines[index] = _without_magic(lines[index], as_calls)
        line, position = lines[index], 0
        while (found := line.find(quotes, position) if quotes else 0) >= 0:
            position, quotes = found + 3 if quotes else position, ""
            if not (piece := _PIECE.search(line, position, position + _LONGEST_LINE)):
                break
            position, quotes = piece.end(), piece[0] if piece[0] in ("'''", '"""') else ""
            depth = max(0, depth + (piece[0] in ("(", "[", "{")) - (piece[0] in (")", "]", "}")))
        is_continued = line.endswith("\\") and "#" not in line
    return lines


def _without_magic(line: str, as_calls: bool) -> str:
    line = "%" + line if _AUTOMAGIC.match(line[:_LONGEST_LINE]) else line
    if "%" not in line and "!" not in line and "?" not in line:
        return line
    if timed := _TIMED.match(line):
        targets, code = timed["targets"] or "", line[timed.end() :]
        if as_calls:
            return f"{timed['indent']}with get_ipython().timed(): {targets}{code}"
        return (timed["indent"] + (targets or "0;")).ljust(timed.end()) + code
    if magic := _MAGIC.match(line):
        targets, rest = magic["targets"] or "", magic["rest"].rstrip()
        if not as_calls:
            return magic["indent"] + (f"{targets}..." if targets else "pass")
        if magic["name"]:
            return f"{magic['indent']}{targets}get_ipython().run_line_magic({magic['name']!r}, {rest!r})"
        return f"{magic['indent']}{targets}get_ipython().{'getoutput' if targets else 'system'}({rest!r})"
    asked = _HELP.match(line)
    return asked[1] + "pass" if asked else line
