"""Writes model.py, and the part of the library that it needs."""

import ast
import functools
import pathlib
import re
from dataclasses import dataclass

from tf1compat.migration.port.expressions import Code, Expr, Node, Obj, Ref
from tf1compat.migration.port.program import Program, Site
from tf1compat.migration.port.writing import batches, grouping
from tf1compat.migration.port.writing.entries import Entry, Recorded, Slicer
from tf1compat.migration.port.writing.lowering import Lowering
from tf1compat.migration.port.writing.merging import Function
from tf1compat.migration.port.writing.modules import Class, Module
from tf1compat.migration.port.writing.names import unique
from tf1compat.migration.port.writing.printing import WIDTH, Printer, printable
from tf1compat.migration.port.writing.tidying import tidy

LIBRARY = pathlib.Path(__file__).parents[1] / "library"
_LIBRARY_FILES = ("functions.py", "layers.py", "recurrent.py", "optimizers.py")
_LONGEST_IMPORT = 88  # Formatters disagree about how to fold a longer one.
_BLOCKS_HEAD = '''"""The layers, optimizers and functions that model.py uses, with the maths of TensorFlow {}."""

import itertools
import math
import pathlib
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import tensorflow as tf
'''
_Branch = tuple[Site, Site, str]


@functools.cache
def library() -> dict[str, str]:
    """The source of each definition, by name."""
    found = {}
    for file in _LIBRARY_FILES:
        text = (LIBRARY / file).read_text(encoding="utf-8")
        for node in ast.parse(text).body:
            name = ast.unparse(node.targets[0]) if isinstance(node, ast.Assign) else getattr(node, "name", None)
            if name:
                lines = text.splitlines()[node.lineno - 1 : node.end_lineno]
                found[name] = re.sub(r"  # type: ignore\S*", "", "\n".join(lines))
    return found


def _names_in(source: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}


@dataclass
class Source:
    program: Program
    slicer: Slicer
    entries: list[Entry]
    variables: dict[str, str]  # The code that reaches each, from `model`.
    unknown_starts: list[Site]
    branches: list[tuple[Site, str]]
    spelled_out: dict[str, str]  # The source of what TensorFlow's own functions did, by name.
    imported: set[str]
    model: str

    def blocks(self) -> str | None:
        available, names = library() | self.spelled_out, set(self.imported)
        while more := {name for known in names for name in _names_in(available[known]) & available.keys()} - names:
            names |= more
        parts = [source for name, source in available.items() if name in names]
        return "\n\n".join([_BLOCKS_HEAD.format(self.program.release), *parts]) + "\n" if parts else None


def write(program: Program, recorded: Recorded, script: str, fixed: set[str] | None) -> Source:
    """`fixed` names the functions whose batch size is to stay as it was; None leaves every size alone."""
    slicer = Slicer(program, recorded)
    entries = slicer.entries()
    if fixed is not None:
        batches.free_batch_size(slicer, entries, fixed)
    branches = _branches_in(program, entries)
    lowering = Lowering(program, grouping.arrange(slicer, entries), set(library()))
    specs = _decorate(program, lowering)
    definitions = _Definitions(program, lowering, branches)
    spelled_out = definitions.of_tensorflow()
    body = "\n".join([*specs, *(text for name, text in definitions.texts.items() if name not in spelled_out)])
    imported = _names_in(body) & {*library(), *spelled_out}
    importing = f"from blocks import {', '.join(sorted(imported))}"
    if len(importing) > _LONGEST_IMPORT:
        importing, body = "import blocks", _qualified(body, imported)
    head = [f'"""The model of {printable(script)}, ported from TensorFlow {program.release}."""']
    head += [f"# NOT PORTED: {printable(site)}: {why}." for site, why in slicer.gaps.items()]
    head += ["", "import tensorflow as tf", importing if imported else ""]
    modules = lowering.modules
    variables = {
        key: _text(modules.seen_from(modules.root, Obj(key), "model"))
        for key, thing in program.things.items()
        if key in modules.live and thing.kind == "variable"
    }
    unknown = list(dict.fromkeys(thing.site for thing in modules.unknown_starts))
    remarks, model = [row[1:] for row in branches], "\n".join([*head, body, ""])
    return Source(program, slicer, entries, variables, unknown, remarks, spelled_out, imported, model)


def _branches_in(program: Program, entries: list[Entry]) -> list[_Branch]:
    """The one-way branches of the functions that the port has, and those of a script before its last ported line."""
    calls = [call for entry in entries for call in entry.calls]
    functions = {frame.definition for call in calls for frame in call.path}
    ends = {site.file: site.line for site in sorted(call.site for call in calls)}
    return [
        (function, site, text)
        for function, site, text in program.branches
        if (function in functions if function.line > 1 else site.line < ends.get(function.file, 0))
    ]


class _Definitions:
    """The text of each function and class."""

    def __init__(self, program: Program, lowering: Lowering, branches: list[_Branch]) -> None:
        self._program, self._lowering, self._waiting = program, lowering, list(branches)
        self._reserved = {*library(), *(function.name for function in lowering.functions)}
        self.texts: dict[str, str] = {}
        for function in lowering.functions:
            function.summary = _origin(function)
            self.texts[function.name] = "\n".join(self._lines(function, None))
        for kind in lowering.modules.classes:
            self.texts[kind.name] = "\n".join(self._class(kind))

    def of_tensorflow(self) -> dict[str, str]:
        """Those that spell out a function of TensorFlow, and call nothing of the user's."""
        functions = {function.name: function for function in self._lowering.functions}
        functions |= {kind.name: kind.init for kind in self._lowering.modules.classes}
        own = {name for name, function in functions.items() if function.frame.kind != "library"}
        while more := {name for name, text in self.texts.items() if _names_in(text) & own} - own:
            own |= more
        return {name: text for name, text in self.texts.items() if name not in own}

    def _class(self, kind: Class) -> list[str]:
        modules = self._lowering.modules
        owner = next(module for module in modules.modules.values() if module.kind is kind)
        lines = [f"class {kind.name}(tf.Module):"]
        lines += [] if owner is modules.root else [f'    """{_origin(kind.init)}"""']
        for function in kind.methods:
            function.summary = "" if function.name == "__call__" else _origin(function)
        steps = self._lowering.entries.values() if owner is modules.root else ()
        for function in [kind.init, *kind.methods, *steps]:
            lines += ["    " + line for line in self._lines(function, owner)]
        return lines

    def _lines(self, function: Function, owner: Module | None) -> list[str]:
        definition = function.frame.definition
        tidy(self._program, function, functools.partial(self._lowering.modules.shortened, owner))
        own = [row for row in self._waiting if row[0] == definition and function.name != "__init__"]
        self._waiting = [row for row in self._waiting if row not in own]
        remarks = [row[1:] for row in own]
        lines = Printer(self._program, function, self._reserved, remarks).lines(owner is not None)
        self._waiting += [(definition, *remark) for remark in remarks]
        return lines


def _decorate(program: Program, lowering: Lowering) -> list[str]:
    """Makes each step a `tf.function`. Where a signature would fold, returns constants for the specs of all."""

    def spec(entry: Entry, ref: Ref) -> str:
        dtype = program.values[ref].dtype
        return f"tf.TensorSpec({list(entry.shapes[ref])}{'' if dtype == 'float32' else f', tf.{dtype}'})"

    def decorator(specs: list[str]) -> str:
        return f"@tf.function(input_signature=[{', '.join(specs)}])"

    signatures = {entry: [spec(entry, ref) for ref in entry.inputs] for entry in lowering.entries}
    constants: dict[tuple[str, str], str] = {}
    if any(len(decorator(specs)) + 4 > WIDTH for specs in signatures.values()):
        classes = {kind.name for kind in lowering.modules.classes}
        for entry, specs in signatures.items():
            for index, ref in enumerate(entry.inputs):
                stem = re.sub(r"_\d*$", "", entry.labels[ref]).upper()
                name = unique(stem if len(stem) > 1 else f"{stem}_SPEC", constants.values(), classes)
                specs[index] = constants.setdefault((stem, specs[index]), name)
    for entry, function in lowering.entries.items():
        function.summary, function.decorator = _describe(entry), decorator(signatures[entry])
    return [f"{name} = {text}" for (_, text), name in constants.items()]


def _qualified(source: str, names: set[str]) -> str:
    lines = [line.encode() for line in source.splitlines()]
    uses = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name) and node.id in names]
    for row, column in sorted(((node.lineno - 1, node.col_offset) for node in uses), reverse=True):
        lines[row] = lines[row][:column] + b"blocks." + lines[row][column:]
    return "\n".join((re.sub(rb"  # line \d+$", b"", line) if len(line) > WIDTH else line).decode() for line in lines)


def _text(expr: Expr) -> str:
    if isinstance(expr, Code):
        return expr.text
    assert isinstance(expr, Node)
    return expr.form.format(*map(_text, expr.parts))


def _origin(function: Function) -> str:
    frame = function.frame
    if frame.kind == "library":
        return f"What TensorFlow's {frame.name} did at {printable(frame.site)}."
    if frame.kind == "function":
        return f"From {printable(frame.name)} at {printable(frame.definition)}."
    return f"From {printable(frame.definition)}."


def _describe(entry: Entry) -> str:
    site = printable(entry.runs[0].site)
    if entry.is_derived:
        return f"What the model computes, without the labels, in the run at {site}."
    return f"The run at {site}."
