"""Writes model.py, and the part of the library that it needs."""

import ast
import functools
import pathlib
import re
from dataclasses import dataclass

from tf1compat.migration.port.expressions import Code, Expr, Obj
from tf1compat.migration.port.program import Program, Site
from tf1compat.migration.port.writing import batches, grouping
from tf1compat.migration.port.writing.entries import Entry, Recorded, Slicer
from tf1compat.migration.port.writing.lowering import Lowering
from tf1compat.migration.port.writing.merging import Function
from tf1compat.migration.port.writing.printing import Printer, printable
from tf1compat.migration.port.writing.tidying import tidy

LIBRARY = pathlib.Path(__file__).parents[1] / "library"
_LIBRARY_FILES = ("functions.py", "layers.py", "recurrent.py", "optimizers.py")
_LONGEST_IMPORT = 88  # Formatters disagree about how to fold a longer one.
_BLOCKS_HEAD = '''"""The layers, optimizers and functions that model.py uses, with the maths of TensorFlow {}."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import tensorflow as tf
'''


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
    return {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)} & set(library())


@dataclass
class Source:
    program: Program
    slicer: Slicer
    entries: list[Entry]
    variables: dict[str, str]  # The code that reaches each, from `model`.
    unknown_starts: list[Site]
    branches: list[tuple[Site, str]]
    imported: set[str]
    model: str

    def blocks(self) -> str | None:
        names = set(self.imported)
        while not (more := {name for known in names for name in _names_in(library()[known])}) <= names:
            names |= more
        parts = [source for name, source in library().items() if name in names]
        return "\n\n".join([_BLOCKS_HEAD.format(self.program.release), *parts]) + "\n" if parts else None


def write(program: Program, recorded: Recorded, script: str, fixed: set[str] | None) -> Source:
    """`fixed` names the functions whose batch size is to stay as it was; None leaves every size alone."""
    slicer = Slicer(program, recorded)
    entries = slicer.entries()
    if fixed is not None:
        batches.free_batch_size(slicer, entries, fixed)
    sites = {call.site[:2] for entry in entries for call in entry.calls}
    builders = {frame.definition for entry in entries for call in entry.calls for frame in call.path}
    lowering = Lowering(program, grouping.arrange(slicer, entries), {*library(), "CONSTANTS"})
    modules, reserved = lowering.modules, {*library(), *(function.name for function in lowering.functions)}
    lists: dict[tuple[Expr, ...], Expr] = {}
    for key in sorted(modules.live):
        if program.things[key].kind == "optimizer":
            members = tuple(modules.seen_from(modules.root, Obj(member)) for member in program.things[key].members)
            lists[members] = Code(f"{_text(modules.seen_from(modules.root, Obj(key)))}.trained")
    files = {file for file, _ in sites}
    branches = [row for row in program.branches if row[0] in builders or (row[0].line <= 1 and row[0].file in files)]
    ends = {file: max(line for own, line in sites if own == file) for file in files}
    branches = [row for row in branches if row[0].line > 1 or row[1].line < ends.get(row[0].file, 0)]
    waiting = list(branches)

    def text(function: Function, is_method: bool = False) -> list[str]:
        frame = function.frame
        tidy(program, function, lists if frame.kind == "step" else {})
        own = [row for row in waiting if row[0] == frame.definition and function.name != "__init__"]
        waiting[:] = [row for row in waiting if row not in own]
        remarks = [row[1:] for row in own]
        lines = Printer(program, function, reserved, remarks).lines(is_method)
        waiting.extend((frame.definition, *remark) for remark in remarks)
        return ["    " * is_method + line for line in lines]

    lines = []
    for function in lowering.functions:
        function.summary = _origin(function)
        lines += text(function)
    for entry, function in lowering.entries.items():
        function.summary, function.decorator = _describe(entry), _decorator(program, entry)
    for kind in modules.classes:
        is_root = kind is modules.root.kind
        lines += [f"class {kind.name}(tf.Module):", *([] if is_root else [f'    """{_origin(kind.init)}"""'])]
        lines += text(kind.init, True)
        for function in kind.methods:
            function.summary = "" if function.name == "__call__" else _origin(function)
        for function in [*kind.methods, *(lowering.entries.values() if is_root else ())]:
            lines += text(function, True)
    body = "\n".join(lines)
    head = [f'"""The model of {printable(script)}, ported from TensorFlow {program.release}."""', ""]
    if "CONSTANTS[" in body:
        head += ["import pathlib", "import numpy as np"]
    imported = _names_in(body)
    importing = f"from blocks import {', '.join(sorted(imported))}"
    if len(importing) > _LONGEST_IMPORT:
        importing, body = "import blocks", _qualified(body, imported)
    head += ["import tensorflow as tf", *[importing] * bool(imported)]
    if "CONSTANTS[" in body:
        head.append('CONSTANTS = dict(np.load(pathlib.Path(__file__).with_name("constants.npz")))')
    head[1:1] = [f"# NOT PORTED: {printable(site)}: {why}." for site, why in slicer.gaps.items()]
    variables = {
        key: _text(modules.seen_from(modules.root, Obj(key), "model"))
        for key, thing in program.things.items()
        if key in modules.live and thing.kind == "variable"
    }
    unknown = list(dict.fromkeys(thing.site for thing in modules.unknown_starts))
    return Source(
        program,
        slicer,
        entries,
        variables,
        unknown,
        [row[1:] for row in branches],
        imported,
        "\n".join([*head, body, ""]),
    )


def _qualified(source: str, names: set[str]) -> str:
    lines = [line.encode() for line in source.splitlines()]
    uses = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name) and node.id in names]
    for row, column in sorted(((node.lineno - 1, node.col_offset) for node in uses), reverse=True):
        lines[row] = lines[row][:column] + b"blocks." + lines[row][column:]
    return "\n".join((re.sub(rb"  # line \d+$", b"", line) if len(line) > 120 else line).decode() for line in lines)


def _text(expr: Expr) -> str:
    return expr.text if isinstance(expr, Code) else expr.form.format(*map(_text, expr.parts))  # type: ignore[union-attr]


def _origin(function: Function) -> str:
    frame = function.frame
    if frame.kind == "library":
        return f"What TensorFlow's {frame.name} did at {printable(frame.site)}."
    if frame.kind == "function":
        return f"From {printable(frame.name)} at {printable(frame.definition)}."
    return f"From {printable(frame.definition)}."


def _describe(entry: Entry) -> str:
    site = printable(entry.runs[0].site)
    return (
        f"What the model computes, without the labels, in the run at {site}."
        if entry.is_derived
        else f"The run at {site}."
    )


def _decorator(program: Program, entry: Entry) -> str:
    def spec(ref: Expr) -> str:
        dtype = program.values[ref].dtype  # type: ignore[index]
        return f"tf.TensorSpec({list(entry.shapes[ref])}{'' if dtype == 'float32' else f', tf.{dtype}'})"  # type: ignore[index]

    return f"@tf.function(input_signature=[{', '.join(map(spec, entry.inputs))}])"
