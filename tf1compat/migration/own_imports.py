"""What becomes of a file's imports of the project's own modules, and of the names that it reads from them."""

import importlib.machinery
import os
from collections.abc import Collection, Sequence

from tf1compat.migration.discovery import shown
from tf1compat.migration.findings import Finding, Kind
from tf1compat.project.sources import Sources


def problem(sources: Sources, name: str, importer: str, roots: Sequence[str]) -> Finding | None:
    """`roots` are the folders on the program's path. Code may add others, so what lies elsewhere is only in doubt."""
    parts, found = name.lstrip(".").split("."), sources.locate(name, importer, roots)
    if name.startswith("."):
        steps_up = [os.pardir] * (len(name) - len(name.lstrip(".")) - 1)
        root = os.path.normpath(os.path.join(os.path.dirname(importer), *steps_up))
    elif not (root := next((root for root in roots if _is_module(os.path.join(root, parts[0]))), "")):
        advice = (
            "The project has it, but not on the path that `tf1 check` sees. It may need PYTHONPATH, or `tf1 run -m`."
        )
        return Finding(Kind.UNVERIFIED, parts[0], advice)
    if not found:
        return _lacking_module(name, root, parts)
    file, rest = found[-1]
    member, usage = rest.partition(".")[0], sources.usage(file)
    is_open = usage.star_imports or not usage.mentioned.isdisjoint(("globals", "locals", "vars", "exec", "modules"))
    if member in ("", "*", *usage.defined) or "__getattr__" in usage.defined or is_open or file in sources.unreadable:
        return None
    if os.path.basename(file) == "__init__.py":
        return _lacking_module(name, os.path.dirname(file), rest.split("."))
    return Finding(Kind.BLOCKED, name, f"{shown(file)} defines no `{member}`.", blocks=True)


def lacking_member(
    sources: Sources, name: str, reader: str, roots: Sequence[str], assigned: Collection[str]
) -> Finding | None:
    """For a name that is read from a module, as in `config.rate`. Some file sets each of the `assigned` attributes."""
    *packages, (file, rest) = sources.locate(name, reader, roots) or [("", "")]
    member, module = rest.partition(".")[0], os.path.basename(file).removesuffix(".py")
    is_shadowed = module == "__init__" or any(module in sources.usage(package).defined for package, _ in packages)
    if not member or member.startswith("__") or member in assigned or is_shadowed:
        return None
    found = problem(sources, name.removesuffix(rest) + member, reader, roots)
    return found if found and found.blocks else None


def _is_module(stem: str) -> bool:
    return os.path.isdir(stem) or any(os.path.exists(stem + suffix) for suffix in importlib.machinery.all_suffixes())


def _lacking_module(name: str, folder: str, parts: list[str]) -> Finding | None:
    while parts and os.path.isdir(os.path.join(folder, parts[0])):
        folder, parts = os.path.join(folder, parts[0]), parts[1:]
    stem = os.path.join(folder, *parts[:1])
    if parts in ([], ["*"]) or _is_module(stem):
        return None
    missing = name.rsplit(".", len(parts) - 1)[0]
    for source, tool in (f"{stem}.pyx", "Cython"), (f"{stem.removesuffix('_pb2')}.proto", "protoc"):
        if os.path.exists(source):
            return Finding(Kind.BLOCKED, missing, f"It must first be built from {shown(source)}, with {tool}.", True)
    advice = f"{shown(folder)} has no such module. The project may have a step that builds or fetches it."
    return Finding(Kind.BLOCKED, missing, advice, blocks=True)
