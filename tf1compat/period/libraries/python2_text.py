"""Libraries that read or show text, and that did so in Python 2's strings."""

import ast
import configparser
import fileinput
import os
import pprint as todays_pprint
from typing import Any

from tf1compat.period.python2 import parsing
from tf1compat.period.python2.runtime import showing, strings
from tf1compat.period.python2.runtime.border import callee
from tf1compat.period.python2.runtime.files import File
from tf1compat.period.python2.runtime.strings import as_str

_py2_futures_ = ""  # Python 2 code calls these directly.


def literal_eval(node_or_string: Any) -> Any:
    if not isinstance(node_or_string, str):
        return ast.literal_eval(node_or_string)
    body = parsing.parse_as(strings.as_bytes(node_or_string.strip()), "<unknown>", python2=True).tree.body
    if len(body) != 1 or not isinstance(body[0], ast.Expr):
        raise SyntaxError("invalid syntax: not an expression")
    for node in ast.walk(body[0]):
        if isinstance(node, ast.Constant) and isinstance(node.value, str | bytes):
            node.value = strings.Unicode(node.value) if node.kind == "u" else as_str(node.value)
    return ast.literal_eval(body[0].value)


class PrettyPrinter(todays_pprint.PrettyPrinter):
    _dispatch = {kind.__repr__: todays_pprint.PrettyPrinter._dispatch[kind.__repr__] for kind in (dict, list, tuple)}  # type: ignore[attr-defined]

    def format(self, value: Any, *state: Any) -> tuple[str, bool, bool]:  # type: ignore[override]
        return (
            super().format(value, *state)
            if type(value).__repr__ in self._dispatch
            else (showing.repr(value), True, False)
        )


def pformat(object: Any, indent: int = 1, width: int = 80, depth: int | None = None) -> str:
    return PrettyPrinter(indent, width, depth).pformat(object)


def pprint(object: Any, stream: Any = None, indent: int = 1, width: int = 80, depth: int | None = None) -> None:
    PrettyPrinter(indent, width, depth, stream).pprint(object)


class RawConfigParser(configparser.RawConfigParser):
    """It took a repeated option, a comment after a value, and a value of any type."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **{"strict": False, "inline_comment_prefixes": (";",), **keywords})

    def read(self, filenames: Any, encoding: Any = None) -> list[Any]:  # type: ignore[override]
        found = [name for name in ([filenames] if isinstance(filenames, str) else filenames) if os.path.isfile(name)]
        for name in found:
            with File(name) as file:
                self.readfp(file, name)
        return found

    def readfp(self, fp: Any, filename: Any = None) -> None:  # type: ignore[override]
        lines = iter(fp.readline, fp.read(0)) if not hasattr(fp, "__iter__") else fp
        self.read_file((as_str(line) if isinstance(line, bytes) else line for line in lines), filename or "<???>")


class _Interpolation(configparser.BasicInterpolation):
    def before_set(self, parser: Any, section: str, option: str, value: Any) -> Any:
        return value


class ConfigParser(RawConfigParser):
    _DEFAULT_INTERPOLATION = _Interpolation()

    def get(self, section: str, option: str, raw: bool = False, vars: Any = None, **more: Any) -> Any:  # type: ignore[override]
        return super().get(section, option, raw=raw, vars=vars, **more)


def input_lines(files: Any = None, *arguments: Any, **keywords: Any) -> Any:
    if not (arguments or keywords.keys() & {"inplace", "openhook"}):
        keywords.update(encoding="ascii", errors="surrogateescape")
    return fileinput.input(files, *arguments, **keywords)


def popen(command: str, mode: str = "r", bufsize: int = -1) -> Any:
    pipe = os.popen(command, mode, bufsize or -1)
    pipe.reconfigure(encoding="ascii", errors="surrogateescape")  # type: ignore[attr-defined]
    return pipe


def _is_plain_file(fname: Any) -> bool:
    return isinstance(fname, str) and not fname.endswith((".gz", ".bz2", ".xz")) and "://" not in fname


def _on_a_file(name: str, mode: str) -> Any:
    def call(fname: Any, *arguments: Any, **keywords: Any) -> Any:
        import numpy

        function = callee(getattr(numpy, name))
        if not _is_plain_file(fname) or keywords.get("encoding"):
            return function(fname, *arguments, **keywords)
        with open(fname, mode, encoding="ascii", errors="surrogateescape") as file:
            return function(file, *arguments, **keywords)

    return call


loadtxt, genfromtxt, savetxt = _on_a_file("loadtxt", "r"), _on_a_file("genfromtxt", "r"), _on_a_file("savetxt", "w")
