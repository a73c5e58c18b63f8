"""Runs a notebook as a program, and translates the cells of a running Jupyter."""

import os
import sys
from typing import Any

from tf1compat import period
from tf1compat.backend.active import options
from tf1compat.errors import Error
from tf1compat.launch.notebook_shell import Shell


def runnable_cells(path: str) -> list[dict[str, Any]]:
    """In the form that the shell takes, which is also valid as JSON."""
    from tf1compat.project.notebooks import read_notebook
    from tf1compat.project.reading import Unreadable

    try:
        notebook = read_notebook(path)
    except Unreadable as problem:
        place = f"{path}:{problem.line}:{problem.column}" if (problem.line, problem.column) != (1, 1) else path
        raise Error(f"{place}: {problem.reason}") from None
    if notebook.language != "python":
        raise Error(f"{path}: its language is {notebook.language}, not Python")
    return [cell.runnable() for cell in notebook.cells]


def run(path: str, namespace: dict[str, Any]) -> None:
    from tf1compat.period import cells

    python2 = options().python2

    def execute(source: str, name: str, namespace: dict[str, Any]) -> None:
        exec(
            compile(cells.translate_cell(source, name, namespace, python2), name, "exec", dont_inherit=True), namespace
        )

    def execute_file(name: str, namespace: dict[str, Any]) -> None:
        with open(name, "rb") as script:
            period.execute_main(script.read(), os.path.abspath(name), namespace)

    Shell(namespace, execute, execute_file).run_notebook(os.path.abspath(path), runnable_cells(path))


def translate_later_cells(python2: bool) -> None:
    """Does nothing outside IPython."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is not None:
        from tf1compat.period import cells

        cells.translate_in_ipython(shell, python2)
