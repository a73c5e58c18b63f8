"""Finds what a program decides only as it runs, and what a notebook leaves to IPython."""

import re
from collections.abc import Iterator

from tf1compat.launch.notebook_shell import CELL_PROGRAMS, has_cell_magic, has_line_magic
from tf1compat.migration.findings import Finding, Kind
from tf1compat.names.usage import UNKNOWN, Use
from tf1compat.project.notebooks import Notebook
from tf1compat.project.sources import Sources

_IMPORTERS = ("importlib.import_module", "imp.load_source", "imp.load_module", "importlib.util.spec_from_file_location")
_RUNNERS = ("runpy.run_path", "runpy.run_module")
_SHELL_CALL = re.compile(r"get_ipython\(\)\.(?:run_line_magic\('(\w+)'|(system|getoutput)\()")


def findings(sources: Sources, path: str) -> Iterator[tuple[Use, Finding]]:
    usage = sources.usage(path)
    for use in usage.uses:
        if use.name in _IMPORTERS and use.call and use.call.positional[-1:] == (UNKNOWN,):
            yield use, Finding(Kind.UNVERIFIED, use.name, "What it imports is chosen as the program runs.")
        elif use.name in _RUNNERS and use.call:
            yield use, Finding(Kind.UNVERIFIED, use.name, "It starts code that `tf1 check` does not follow.")
    for use in usage.computed:
        if use.name.partition(".")[0] == "tensorflow":
            name = f"getattr({use.name.replace('tensorflow', 'tf', 1)}, ...)"
            yield use, Finding(Kind.UNVERIFIED, name, "The name is chosen as the program runs.")
    if path in sources.notebooks:
        yield from _magics(sources.notebooks[path])


def _magics(notebook: Notebook) -> Iterator[tuple[Use, Finding]]:
    for cell in notebook.cells:
        runnable = cell.runnable()
        found = [(1, "%%", runnable["magic"], has_cell_magic(runnable["magic"]))] if runnable["magic"] else []
        for number, line in enumerate(runnable["body"].split("\n"), 1):
            if call := _SHELL_CALL.search(line):
                found.append((number, "%", call[1], has_line_magic(call[1])) if call[1] else (number, "!", "", True))
        for number, mark, magic, is_provided in found:
            use = Use(mark + (magic or "command"), cell.start + number, 1)
            if not is_provided:
                advice = "`tf1 run` has no such magic. Run the notebook in Jupyter, after tf1compat.activate()."
                yield use, Finding(Kind.BLOCKED, use.name, advice, blocks=True)
            elif magic in ("", "run", *CELL_PROGRAMS):
                yield use, Finding(Kind.UNVERIFIED, use.name, "It starts code that `tf1 check` does not read.")
