"""Parses old source into today's syntax tree, with the lines and columns of the original."""

import ast
import collections
import warnings
from collections.abc import Iterable
from typing import NamedTuple

from tf1compat.period.python2 import syntax
from tf1compat.period.python2.tokens import Token, declared_encoding, decode

_ONLY_IN_3 = {
    ast.JoinedStr: "an f-string",
    ast.AnnAssign: "an annotation",
    ast.Nonlocal: "a nonlocal statement",
    ast.YieldFrom: "yield from",
    ast.MatMult: "the @ operator",
    ast.NamedExpr: "the := operator",
    ast.AsyncFunctionDef: "an async function",
    ast.Match: "a match statement",
}


class Parsed(NamedTuple):
    tree: ast.Module
    is_python2: bool
    futures: set[str] = set()
    sign: tuple[int, str] | None = None  # A line, and what it has that Python 3 does not.


def parse(source: bytes | str, path: str, *, python2: bool, futures: Iterable[str] = ()) -> Parsed:
    """Tries the other dialect if the one asked for fails. The error is that of the one that read further."""
    errors: list[SyntaxError] = []
    for as_python2 in python2, not python2:
        try:
            return parse_as(source, path, python2=as_python2, futures=futures)
        except SyntaxError as error:
            errors.append(error)
    raise max(errors, key=lambda error: error.lineno or 0) from None


def parse_as(source: bytes | str, path: str, *, python2: bool, futures: Iterable[str] = ()) -> Parsed:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        if not python2:
            try:
                return Parsed(ast.parse(source, path), False)
            except (SyntaxError, ValueError):
                pass
        text = decode(source, path) if isinstance(source, bytes) else source + "\n"
        encoding = declared_encoding(source) if isinstance(source, bytes) else "utf-8"
        rewriter = syntax.Rewriter(text, python2, futures, encoding)
        tree = _parse_edited(text, rewriter.edited, path)
    if rewriter.patterns or any(token.new.startswith(syntax.KEYWORD_PREFIX) for token in rewriter.edited):
        _resolve_stand_ins(tree, rewriter.patterns, path)
    sign = rewriter.first_sign and (text.count("\n", 0, rewriter.first_sign[0]) + 1, rewriter.first_sign[1])
    if python2 and not sign and (newer := python3_sign(tree)):
        raise SyntaxError(f"Python 2 does not have {newer[1]}", (path, newer[0], 1, None))
    return Parsed(tree, python2, rewriter.futures, sign)


def python3_sign(tree: ast.Module) -> tuple[int, str] | None:
    """A line, and what it has that Python 2 does not."""
    for node in ast.walk(tree):
        what = _ONLY_IN_3.get(type(node.op if isinstance(node, ast.BinOp) else node))
        if isinstance(node, ast.FunctionDef):
            if node.returns or node.args.kwonlyargs or any(argument.annotation for argument in node.args.args):
                what = "annotations or keyword-only parameters"
        elif isinstance(node, ast.ClassDef) and node.keywords:
            what = "class keywords"
        elif isinstance(node, ast.List | ast.Tuple) and any(isinstance(item, ast.Starred) for item in node.elts):
            what = "a starred element"
        elif isinstance(node, ast.Dict) and None in node.keys:
            what = "** in a dict"
        elif isinstance(node, ast.Call) and getattr(node.func, "id", None) == "super" and not node.args:
            what = "super() without arguments"
        if what:
            return getattr(node, "lineno", 1), what
    return None


def _parse_edited(text: str, edited: list[Token], path: str) -> ast.Module:
    pieces: list[str] = []
    position, line = 0, 1
    # For each edited line: where each edit ends in the new text, and how far the line has shifted by then.
    shifts: dict[int, list[tuple[int, int]]] = collections.defaultdict(list)
    for token in edited:
        between = text[position : token.start]
        pieces += between, token.new
        line += between.count("\n") + token.text.count("\n")
        position = token.start + len(token.text)
        shift = (shifts[line][-1][1] if shifts[line] else 0) + _width(token.new) - _width(token.text)
        shifts[line].append((_width(text[text.rfind("\n", 0, position) + 1 : position]) + shift, shift))
    try:
        tree = ast.parse("".join([*pieces, text[position:]]), path)
    except SyntaxError as error:
        lines, line = text.split("\n"), error.lineno or 1
        column = _original_column(shifts.get(line, []), error.offset or 1)
        shown = lines[min(line, len(lines)) - 1].encode("utf-8", "replace").decode()
        raise type(error)(error.msg, (path, line, max(column, 1), shown)) from None
    except ValueError as error:
        place = getattr(error, "start", max(text.find("\0"), 0))
        raise SyntaxError("this is not source text", (path, text.count("\n", 0, place) + 1, 1, None)) from None
    for node in ast.walk(tree) if shifts else ():
        if isinstance(node, ast.expr | ast.stmt | ast.arg | ast.keyword | ast.alias | ast.excepthandler):
            if node.lineno in shifts or node.end_lineno in shifts:
                node.col_offset = _original_column(shifts.get(node.lineno, []), node.col_offset)
                end = _original_column(shifts.get(node.end_lineno or 0, []), node.end_col_offset or 0)
                node.end_col_offset = max(end, node.col_offset) if node.lineno == node.end_lineno else end
    return tree


def _width(text: str) -> int:
    """Of the last line, in the UTF-8 bytes that a tree's columns count."""
    return len(text.rpartition("\n")[2].encode("utf-8", "replace"))


def _original_column(shifts: list[tuple[int, int]], column: int) -> int:
    return max(column - next((shift for end, shift in reversed(shifts) if end <= column), 0), 0)


def _resolve_stand_ins(tree: ast.Module, patterns: dict[str, str], path: str) -> None:
    def unpacking(name: str, place: ast.AST) -> ast.Assign:
        try:
            (statement,) = ast.parse(f"{patterns[name]} = {name}").body
        except (SyntaxError, ValueError):
            raise SyntaxError("cannot assign to this", (path, getattr(place, "lineno", 1), 1, None)) from None
        for part in ast.walk(statement):
            ast.copy_location(part, place)
        return statement  # type: ignore[return-value]

    for node in list(ast.walk(tree)):
        if isinstance(node, ast.ExceptHandler) and node.name in patterns:
            node.body.insert(0, unpacking(node.name, node))
        elif isinstance(node, ast.FunctionDef | ast.Lambda):
            steps = [unpacking(argument.arg, argument) for argument in node.args.args if argument.arg in patterns]
            if isinstance(node, ast.FunctionDef):
                start = ast.get_docstring(node) is not None
                node.body[start:start] = steps
            elif steps:
                loops = [
                    ast.comprehension(step.targets[0], ast.List([step.value], ast.Load()), [], 0) for step in steps
                ]
                node.body = ast.Subscript(ast.ListComp(node.body, loops), ast.Constant(0), ast.Load())
    for node in ast.walk(tree):
        for field, value in () if isinstance(node, ast.Constant) else ast.iter_fields(node):
            if isinstance(value, str):
                setattr(node, field, value.replace(syntax.KEYWORD_PREFIX, ""))
            elif isinstance(node, ast.Global):
                node.names = [name.removeprefix(syntax.KEYWORD_PREFIX) for name in value]
    ast.fix_missing_locations(tree)
