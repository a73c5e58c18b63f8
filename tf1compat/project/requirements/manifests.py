"""Reads the requirements in setup.py, setup.cfg, pyproject.toml, Pipfile and environment.yml."""

import ast
import configparser
import re
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import yaml

from tf1compat.errors import Error
from tf1compat.project.pins import read_text
from tf1compat.project.reading import Unreadable, parse, read_file
from tf1compat.project.requirements import text
from tf1compat.project.requirements.listing import Listing


def _read_setup_py(file: Path, listing: Listing) -> None:
    try:
        tree = parse(read_file(str(file)), str(file))
    except Unreadable as problem:
        raise Error(f"{listing.shown(file)}:{problem.line}: {problem.reason}") from None
    listing.opens(file)
    listing.add_folder(file.parent)
    values: dict[str, list[ast.AST]] = {}
    for node in ast.walk(tree):
        for name, value in _bindings(node):
            values.setdefault(name, []).append(value)
    for string in _strings(values.pop("install_requires", []), values):
        for line in string.value.splitlines():  # type: ignore[union-attr]
            place = f"{listing.shown(file)}:{string.lineno}"
            text.read_line(str(line).partition(" #")[0], place, file.parent, listing)


def _bindings(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """What may flow into each variable, keyword or key."""
    match node:
        case ast.Assign(targets=[ast.Name(id=name) | ast.Subscript(slice=ast.Constant(value=str(name))), *_]):
            yield name, node.value
        case ast.AugAssign(target=ast.Name(id=name)) | ast.keyword(arg="install_requires" as name):
            yield name, node.value
        case ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr="append" | "extend"), args=[value]):
            yield name, value
        case ast.Dict():
            for key, value in zip(node.keys, node.values):
                if isinstance(key, ast.Constant) and key.value == "install_requires":
                    yield "install_requires", value


def _strings(pending: list[ast.AST], values: dict[str, list[ast.AST]]) -> Iterator[ast.Constant]:
    """A list that is read from a file gives none; that file is read for itself."""
    for node in pending:
        match node:
            case ast.Constant(value=str()):
                yield node
            case ast.List() | ast.Tuple() | ast.Set():
                pending += node.elts
            case ast.BinOp(op=ast.Add()) if not isinstance(node.left, ast.Constant):
                pending += [node.left, node.right]
            case ast.IfExp():
                pending += [node.body, node.orelse]
            case ast.Name():
                pending += values.pop(node.id, [])


def _read_setup_cfg(file: Path, listing: Listing) -> None:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    _parsed(file, listing, parser.read_string)
    for line in parser.get("options", "install_requires", fallback="").splitlines():
        if not line.startswith("file:"):
            text.read_line(line.partition("#")[0], listing.shown(file), file.parent, listing)


def _read_pyproject(file: Path, listing: Listing) -> None:
    if "dependencies" in read_text(file):
        content = _parsed(file, listing, tomllib.loads)
        for line in _member(content, list, "project", "dependencies"):
            text.read_line(str(line), listing.shown(file), file.parent, listing)
        _read_table(_member(content, dict, "tool", "poetry", "dependencies"), file, listing)


def _read_pipfile(file: Path, listing: Listing) -> None:
    _read_table(_member(_parsed(file, listing, tomllib.loads), dict, "packages"), file, listing)


def _read_table(packages: dict[str, Any], file: Path, listing: Listing) -> None:
    for name, value in packages.items():
        details = value if isinstance(value, dict) else {"version": value}
        version = str(details.get("version", "")).strip().removeprefix("*")
        if caret := re.fullmatch(r"\^((0\.)?\d+)[\d.]*", version):
            version = f">={version[1:]},=={caret[1]}.*"
        version = re.sub(r"^~(?=\d)", "~=", "==" * version[:1].isdigit() + version)
        extras = ",".join(map(str, _member(details, list, "extras")))
        line = f"{name}{f'[{extras}]' * bool(extras)}{version}"
        line += f"; {details['markers']}" if "markers" in details else ""
        if "git" in details:
            line = f"git+{details['git']}{'@' * ('ref' in details)}{details.get('ref', '')}#egg={name}"
        line = str(details.get("path") or details.get("file") or line)
        text.read_line(line, listing.shown(file), file.parent, listing)


def _read_environment(file: Path, listing: Listing) -> None:
    content = _parsed(file, listing, lambda source: yaml.load(source, yaml.BaseLoader))
    for item in _member(content, list, "dependencies"):
        if isinstance(item, str):
            line = re.sub(r"(?<=[\w.*])=[A-Za-z]\w*$", "", item.rpartition("::")[2])
            # Conda has packages whose names and versions pip would refuse, and none of them is of use here.
            if re.match(r"[A-Za-z][\w.-]*\s*($|[<>=!~ ]+\d[^|]*$)", line):
                text.read_line(line, listing.shown(file), file.parent, listing, is_conda=True)
        for line in _member(item, list, "pip"):
            if isinstance(line, str):
                text.read_line(line.replace("-r file:", "-r "), listing.shown(file), file.parent, listing)


def _parsed(file: Path, listing: Listing, load: Callable[[str], Any]) -> Any:
    listing.opens(file)
    try:
        return load(read_text(file))
    except (ValueError, RecursionError, yaml.YAMLError, configparser.Error) as error:
        raise Error(f"{listing.shown(file)} cannot be read: {' '.join(str(error).split())[:300]}") from None


def _member(value: Any, kind: type, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, kind) else kind()


# By a file's name, or else its suffix.
READERS: dict[str, Callable[[Path, Listing], None]] = {
    "setup.py": _read_setup_py,
    "setup.cfg": _read_setup_cfg,
    "pyproject.toml": _read_pyproject,
    "Pipfile": _read_pipfile,
    ".yml": _read_environment,
    ".yaml": _read_environment,
}
