"""Which names each release had. The tables are written by tools/record_api.py from the real releases.

Each row begins with the span of releases for which it holds. `public.tsv` goes on with a name, its kind, and a detail.
The detail is the parameter list of a function or class (`?` if unknown, `...` for a default that is no constant), the
text of a value, or the name that an alias stands for. `internal.tsv` goes on with an inner module's name, then `=OTHER`
if it is another module, or else some of its members, each `member`, `member=` (the same as `tf.member`) or
`member=TARGET`. `ops.tsv` goes on with an op's type and its attributes.

Names are written without the leading `tensorflow.`.
"""

import functools
import os
from collections.abc import Iterator
from typing import NamedTuple

from tf1compat.releases import FIRST, Release, span

TABLES = os.path.join(os.path.dirname(__file__), "tables")
# Members of modules below these are listed only where they are also public.
PRIVATE_PACKAGES = ("python", "core", "examples", "tools")
_OF_OTHER_PACKAGES = "compat estimator initializers keras losses metrics optimizers raw_ops summary".split()
# Packages that the tables do not go into and that are still in their place, with the releases that had them.
_UNLISTED = {
    **{f"compat.v2.{name}": "1.14-" for name in _OF_OTHER_PACKAGES},
    "raw_ops": "1.14-",
    "compiler": "1.12-",
    "lite.python": "1.13-",
    "tools.docs": "1.13-",
    "python.autograph": "1.12-",
    "python.compat": "1.10-",
    "python.compiler": "1.14-",
    "python.distribute": "1.10-",
    "python.data.kernel_tests": "1.12-",
    "python.framework.test_combinations": "1.15-",
    "python.framework.test_ops": "1.4-",
    "python.kernel_tests": "1.12-",
    "python.ops.distributions.bijector_test_util": "1.2-",
    "python.ops.linalg.linear_operator_test_util": "1.4-",
    "python.training.saver_test_utils": "1.2-",
    "python.grappler": "1.2-",
    "python.module": "1.14-",
    "python.tf2": "1.13-",
    "python.tpu": "1.14-",
}


class Entry(NamedTuple):
    """A name's one definition, whichever alias led to it.

    Besides the kinds module, class, function and value, there are `inner` (a member of an inner contrib module),
    `private` (any name below a private package, which may or may not have existed) and `foreign` (a leaked
    import; the detail is the module).
    """

    name: str
    kind: str
    detail: str = ""


ROOT = Entry("", "module")


def join(module: str, member: str) -> str:
    return f"{module}.{member}" if module else member


def read_rows(path: str) -> Iterator[list[str]]:
    with open(os.path.join(TABLES, path), encoding="utf-8") as file:
        for line in file:
            if line.strip() and not line.startswith("#"):
                yield line.rstrip("\n").split("\t")


def rows_of(path: str, release: Release) -> Iterator[list[str]]:
    """The rows that hold for a release, without their span."""
    with open(os.path.join(TABLES, path), encoding="utf-8") as file:
        for line in file:
            releases, _, cells = line.partition("\t")
            if line[0] != "#" and release in span(releases):
                yield cells[:-1].split("\t")


def is_unlisted(name: str, release: Release) -> bool:
    return any(f"{name}.".startswith(f"{package}.") and release in span(had) for package, had in _UNLISTED.items())


class Table:
    def __init__(self, release: Release) -> None:
        self.release = release
        self.public = {row[0]: Entry(*row) for row in rows_of("public.tsv", release)}
        # They are served as 0.12 too, but not listed, since code tells releases apart by `dir(tf)`.
        self._earlier = {old: new for old, new in read_rows("before-0.12.tsv") if release <= FIRST}
        self._inner_members: dict[str, dict[str, str]] = {}

    @functools.cached_property
    def internal(self) -> dict[str, str]:
        modules: dict[str, str] = {}
        for name, members in rows_of("internal.tsv", self.release):
            modules[name] = f"{modules.get(name, '')} {members}".strip()
        return modules

    def find(self, name: str) -> Entry | None:
        """What `tf.<name>` was. For a name such as `train.Saver.save`, see `find_prefix`."""
        entry, rest = self.find_prefix(name)
        return None if rest else entry

    def find_prefix(self, name: str) -> tuple[Entry, tuple[str, ...]]:
        """Follows a dotted name through modules as far as it goes, and returns the parts that are left."""
        entry, parts = ROOT, name.split(".") if name else []
        for index, part in enumerate(parts):
            member = self.member(entry.name, part) if entry.kind == "module" else None
            if entry.kind == "module" and index + 1 < len(parts) and (member is None or member.kind != "module"):
                # A function may hide the inner module of the same name, which imports still reach.
                inner = self.find_module(".".join(parts[: index + 1]))
                member = inner if inner and self.member(inner.name, parts[index + 1]) else member or inner
            if member is None and (path := ".".join(parts[: index + 1])) in self.internal:
                member = self._inner_module(path)  # Its package is hidden by another module of that name.
            if member is None:
                return entry, tuple(parts[index:])
            entry = member
        return entry, ()

    def find_module(self, name: str) -> Entry | None:
        """What `import tensorflow.<name>` gave."""
        if not name:
            return ROOT
        if name not in self.public and name in self.internal:
            return self._inner_module(name)
        parent_name, _, last = name.rpartition(".")
        parent = self.find_module(parent_name)
        entry = self.member(parent.name, last) if parent else None
        return entry if entry and entry.kind == "module" else None

    def member(self, module: str, member: str) -> Entry | None:
        name = join(module, member)
        if name == "compat.v1" and name in self.public:
            return ROOT
        if name in self._earlier:
            return self._target(self._earlier[name])
        if name in self.public:
            entry = self.public[name]
            return self._target(entry.detail) if entry.kind == "alias" else entry
        if not module and member not in PRIVATE_PACKAGES:
            return None
        target = self._members_of_inner(module).get(member)
        if target is not None:
            return Entry(name, "inner") if target == name else self._target(target)
        if name in self.internal:
            return self._inner_module(name)
        return Entry(name, "private") if module.partition(".")[0] in PRIVATE_PACKAGES else None

    def members(self, module: str) -> list[str]:
        return sorted({*self._public_members.get(module, ()), *(self._members_of_inner(module) if module else ())})

    def spellings(self, name: str) -> list[str]:
        """Every public name of one object, its own first."""
        return [name, *self._aliases.get(name, ())]

    def other_paths(self, module: str) -> list[str]:
        """The inner paths of a module that the tables know by its public name, such as contrib.learn.monitors."""
        return self._other_paths.get(module, [])

    def private_paths(self, module: str) -> list[str]:
        return [path for path in (module, *self.other_paths(module)) if path.startswith("python.")]

    def _target(self, name: str) -> Entry:
        if name.startswith("import "):
            return Entry(name, "foreign", name.removeprefix("import "))
        entry = self.public.get(name)
        return entry if entry and entry.kind != "alias" else self._inner_module(name)

    def _inner_module(self, name: str) -> Entry:
        row = self.internal.get(name, "")
        return self._target(row[1:]) if row.startswith("=") else Entry(name, "module")

    def _members_of_inner(self, module: str) -> dict[str, str]:
        if module not in self._inner_members:
            row = self.internal.get(module, "") if module else ""
            members = self._inner_members[module] = {}
            for word in [] if row.startswith("=") else row.split():
                member, is_alias, target = word.partition("=")
                members[member] = (target or member) if is_alias else join(module, member)
        return self._inner_members[module]

    @functools.cached_property
    def _public_members(self) -> dict[str, list[str]]:
        members: dict[str, list[str]] = {}
        for name in self.public:
            module, _, member = name.rpartition(".")
            members.setdefault(module, []).append(member)
        return members

    @functools.cached_property
    def _other_paths(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for name, row in self.internal.items():
            if row.startswith("="):
                paths.setdefault(row[1:], []).append(name)
        return paths

    @functools.cached_property
    def _aliases(self) -> dict[str, list[str]]:
        aliases: dict[str, list[str]] = {}
        for entry in self.public.values():
            if entry.kind == "alias" and not entry.name.startswith("compat.v2."):
                aliases.setdefault(entry.detail, []).append(entry.name)
        return aliases


@functools.cache
def table(release: Release) -> Table:
    return Table(release)
