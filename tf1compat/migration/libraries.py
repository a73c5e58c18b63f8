"""What becomes of a file's imports other than TensorFlow."""

import ast
import functools
import importlib.machinery
import importlib.util
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from tf1compat.install import environments, known
from tf1compat.migration.asking import Setting
from tf1compat.migration.findings import Finding, Kind
from tf1compat.names.usage import Use
from tf1compat.period.callers import OLD_LIBRARIES
from tf1compat.period.libraries import table
from tf1compat.project.sources import Sources
from tf1compat.releases import LAST, Release

_SERVED = ("tensorflow", "tensorflow_core", "__main__")
_NEVER_LACKING = {*_SERVED, *sys.stdlib_module_names}
_COMMON_MEMBERS = set(
    "A append iteritems nonzero order ptp ravel reshape set_array set_clim set_cmap sort swapaxes to_dense".split()
) | {"value", "lookup"}


class Libraries:
    def __init__(self, sources: Sources, files: Iterable[str]) -> None:
        self._sources = sources
        # A module anywhere in the project may be on the path when it runs.
        self._own_modules = {os.path.basename(file).partition(".")[0] for file in files}
        self._own_modules |= {os.path.basename(folder) for folder in set(map(os.path.dirname, files))}
        self._is_installed = functools.cache(_is_installed)
        self._is_own = functools.cache(self._belongs_to_project)
        self._lack = functools.cache(self._find_lack)
        self._lock = functools.cache(lambda folder: environments.find_lock(Path(folder)))
        self._environment = functools.cache(lambda folder: environments.built(self._lock(folder)))

    def has_wheel(self, path: str, release: Release) -> bool:
        lock, environment = self._lock(os.path.dirname(path)), self._environment(os.path.dirname(path))
        return bool(lock and environment and lock.wheel and lock.release == release)

    def setting(self, path: str, release: Release | None, python2: bool) -> Setting:
        """Without a release, any will do: the other libraries are the same in all."""
        lock = self._lock(os.path.dirname(path))
        return Setting(str(lock.root) if lock else os.getcwd(), release or (lock.release if lock else LAST), python2)

    def to_look_up(self, path: str, python2: bool) -> Iterator[Use]:
        """The uses of installed libraries about which the tables have no complaint."""
        usage = self._sources.usage(path)
        for use in self._foreign_uses(path):
            top, moved = use.name.partition(".")[0], _moved(use.name, python2)
            is_lacking = top not in table.rows(python2) and self._lack(top, path, False)
            is_patched = any(start in usage.assigned for start in _starts(use.name))
            if not (is_lacking or is_patched or (moved and not moved[1].source)):
                yield use

    def own_uses(self, path: str) -> Iterator[Use]:
        """Not those that the standard library would answer if the project's module is off the path."""
        for use in self._sources.usage(path).uses:
            top = use.name.partition(".")[0]
            if not use.guard and top not in _NEVER_LACKING and top != "*" and (not top or self._is_own(top, path)):
                yield use

    def _foreign_uses(self, path: str) -> Iterator[Use]:
        for use in self._sources.usage(path).uses:
            top = use.name.partition(".")[0]
            if not (use.guard or top in ("", "*", *_SERVED) or self._is_own(top, path)):
                yield use

    def findings(self, path: str, python2: bool, is_port: bool) -> Iterator[tuple[Use, Finding]]:
        for use in self._foreign_uses(path):
            top, moved = use.name.partition(".")[0], _moved(use.name, python2)
            if moved and not moved[1].source and not is_port:
                advice = f"It is gone, and not restored. Use {moved[1].today}."
                yield use, Finding(Kind.BLOCKED, moved[0], advice, blocks=True)
            elif moved and is_port and moved[1].today != "=":
                yield use, Finding(Kind.CHANGE, moved[0], f"It is gone. Use {moved[1].today}.", blocks=True)
            elif use.is_import and top not in table.rows(python2) and (lack := self._lack(top, path, is_port)):
                yield use, Finding(Kind.NOT_INSTALLED, top, lack)
        yield from self._members(path, python2, is_port)

    def _members(self, path: str, python2: bool, is_port: bool) -> Iterator[tuple[Use, Finding]]:
        """An attribute's owner is not known, so only a name that no common type has counts, and it blocks nothing."""
        usage = self._sources.usage(path)
        imported = {use.name.partition(".")[0] for use in usage.uses}
        lost = {
            name.rpartition(".")[2]: (name, row)
            for name, row in reversed(table.rows(python2).items())
            if row.kind == "member" and row.today != "=" and (is_port or not row.source)
            if name.partition(".")[0] in imported and name.rpartition(".")[2] in usage.mentioned - _COMMON_MEMBERS
        }
        for node in ast.walk(self._sources.tree(path)) if lost else ():
            if isinstance(node, ast.Attribute) and node.attr in lost and isinstance(node.ctx, ast.Load):
                name, row = lost[node.attr]
                kind, state = (Kind.CHANGE, "gone") if is_port else (Kind.UNVERIFIED, "gone, and not restored")
                advice = f"If this is that member, it is {state}. Use {row.today}."
                yield Use(name, node.lineno, node.col_offset + 1), Finding(kind, name, advice)

    def _find_lack(self, top: str, path: str, is_port: bool) -> str | None:
        environment, package = self._environment(os.path.dirname(path)), known.provider_of(top)
        if environment and importlib.machinery.PathFinder.find_spec(top, environment.import_folders):
            return None
        if not self._is_installed(top):
            lock = self._lock(os.path.dirname(path))
            if left_out := lock and lock.sections["left-out"].get(package.name if package else top):
                return f"`tf1 install` left it out: {left_out.why}"
            remedy = f"installs {package.name}" if package else "installs it if the project's requirements list it"
            return f"It is neither installed nor in the project. `tf1 install` {remedy}."
        if package and package.kind == "period" and not is_port and top not in OLD_LIBRARIES:
            return "This Python has today's, which differs. `tf1 install` installs one of the project's day."
        return None

    def _belongs_to_project(self, top: str, path: str) -> bool:
        if self._is_installed(top) or known.provider_of(top):
            return top in self._own_modules and bool(self._sources.locate(top, path))
        roots = self._sources.own_roots(os.path.dirname(path))
        return top in self._own_modules or any(os.path.isdir(os.path.join(root, top)) for root in roots)


def _moved(name: str, python2: bool) -> tuple[str, table.Row] | None:
    """The longest start of a dotted name that `tf1 run` stands in for."""
    rows = table.rows(python2)
    return next(((start, rows[start]) for start in _starts(name) if start in rows), None)


def _starts(name: str) -> Iterator[str]:
    return (name.rsplit(".", cut)[0] for cut in range(name.count(".") + 1))


def _is_installed(top: str) -> bool:
    try:
        return top in sys.stdlib_module_names or importlib.util.find_spec(top) is not None
    except (ImportError, ValueError):
        return False
