"""The rest of the old world: Python 2, and the stdlib, NumPy, SciPy and h5py of the time."""

import ast
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any


def install(*, python2: bool, is_old_file: Callable[[str], bool]) -> list[Any]:
    """Prepares the process for old code, and returns the providers for `launch.routing`."""
    return []


def execute_main(source: bytes, path: str, namespace: dict[str, Any]) -> None:
    """Runs the main script."""
    exec(compile(source, path, "exec", dont_inherit=True), namespace)


def adopt_child(*, python2: bool) -> None:
    """Called at the start of a child interpreter, before it runs its own main script."""


def python2_evidence(files: Iterable[Path]) -> str | None:
    """Says why these files are a Python 2 project, as in "train.py:3 has a print statement"."""
    return None


def syntax_tree(source: bytes, path: str) -> ast.Module:
    """Parses either dialect for static analysis, with true line numbers. Raises SyntaxError."""
    return ast.parse(source, path)
