"""The Python in a Jupyter notebook."""

import json
import re
import textwrap
from typing import Any, NamedTuple

from tf1compat.project.sources import LARGEST_FILE, Unreadable, read_file

LARGEST_NOTEBOOK = 100_000_000  # With its outputs; its code has the limit of any file.
_MAGICS_WITH_PYTHON = ("time", "timeit", "capture", "prun", "debug", "python", "python2", "python3")
_TIMED = re.compile(r"(\s*)%(?:time|timeit|prun)\s+(?=[A-Za-z_])")
_MAGIC = re.compile(r"(\s*)(?:[\w, ]+=\s*)?(?:%[A-Za-z]|!(?!=))|(\s*)(?:\?{1,2}[\w.]+|[\w.]+\?{1,2})\s*$")
_AUTOMAGIC = re.compile(r"(?:pip|conda|ls|cd|cat|mkdir|rm|cp|mv|matplotlib|load_ext) +[-\w./~][^=(]*(?:==.*)?$")
_NOT_CODE = re.compile(r"""#.*|"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'""")


class Cell(NamedTuple):
    number: int  # From 1, counting cells of every kind.
    lines: list[str]


class Notebook(NamedTuple):
    cells: list[Cell]
    is_python2: bool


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
    kernel = (document.get("metadata") or {}).get("kernelspec") or {}
    if not kernel.get("language", "python").lower().startswith("python"):
        return Notebook([], False)
    texts = {
        number: "".join(cell["source"] if "source" in cell else cell["input"])
        for number, cell in enumerate(cells, 1)
        if cell["cell_type"] == "code"
    }
    if sum(map(len, texts.values())) > LARGEST_FILE:
        raise Unreadable(f"it is too large: the limit is {LARGEST_FILE:,} bytes of code")
    return Notebook([Cell(number, _python(text)) for number, text in texts.items()], kernel.get("name") == "python2")


def _python(text: str) -> list[str]:
    """Blanks IPython's own syntax, and moves no line."""
    lines = re.split(r"\r\n?|\n", text)
    first = next((line for line in lines if line.strip()), "")
    if first.lstrip().startswith("%%"):
        if re.split(r"\W", first.strip()[2:])[0] not in _MAGICS_WITH_PYTHON:
            return []
        lines[lines.index(first)] = ""
    elif first[:1].isspace():
        lines = textwrap.dedent("\n".join(lines)).split("\n")
    depth, is_continued = 0, False
    for index, line in enumerate(lines):
        timed, magic = _TIMED.match(line), _MAGIC.match(line)
        if is_continued:
            lines[index], is_continued = "", line.endswith("\\")
        elif depth <= 0 and timed:
            lines[index] = timed[1] + "0;".ljust(timed.end() - len(timed[1])) + line[timed.end() :]
        elif depth <= 0 and (magic or _AUTOMAGIC.match(line)):
            lines[index], is_continued = line[: len(line) - len(line.lstrip())] + "pass", line.endswith("\\")
        code = _NOT_CODE.sub("", lines[index][:2000])
        depth = max(0, depth + sum(map(code.count, "([{")) - sum(map(code.count, ")]}")))
    return lines
