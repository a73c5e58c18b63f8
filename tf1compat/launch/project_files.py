"""Which files make up a program: those that it imports, and the others around it."""

import ast
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from tf1compat import period
from tf1compat.launch.ownership import installed_package

MOST_NEIGHBOURS = 200
LARGEST_FILE = 1_000_000
_MOST_ENTRIES = 5000
_SKIPPED_FOLDERS = {"__pycache__", "node_modules", "site-packages", "build", "dist"}


def read_tree(path: Path) -> ast.Module | None:
    """None for a file that cannot be read or parsed. If it matters, running it will say why."""
    try:
        if path.stat().st_size <= LARGEST_FILE:
            return period.syntax_tree(path.read_bytes(), str(path))
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        pass
    return None


def reached_files(entry: Path, import_root: Path) -> dict[Path, ast.Module | None]:
    """The entry and the project's modules that it imports, directly or not, nearest first."""
    from_environment = [Path(folder) for folder in os.environ.get("PYTHONPATH", "").split(os.pathsep) if folder]
    roots = [import_root, *from_environment]
    own_package = installed_package(str(entry))
    trees: dict[Path, ast.Module | None] = {}
    pending = [entry]
    for path in pending:
        if path in trees or installed_package(str(path)) != own_package:
            continue
        tree = trees[path] = read_tree(path)
        nodes = list(ast.walk(tree)) if tree else []
        roots += [folder for folder in _added_to_path(nodes, path.parent) if folder not in roots]
        for node in nodes:
            if isinstance(node, ast.Import):
                for item in node.names:
                    pending += _module_files(item.name, [*roots, path.parent])
            elif isinstance(node, ast.ImportFrom):
                bases = list(path.parents[node.level - 1 : node.level]) if node.level else [*roots, path.parent]
                for item in node.names:
                    pending += _module_files(f"{node.module or ''}.{item.name}".lstrip("."), bases)
    return trees


def _module_files(name: str, bases: Iterable[Path]) -> list[Path]:
    for folder in bases:
        files = []
        for part in name.split("."):
            candidates = (os.path.join(folder, part, "__init__.py"), os.path.join(folder, f"{part}.py"))
            files += [Path(file).resolve() for file in candidates if os.path.isfile(file)][:1]
            folder /= part
        if files:
            return files
    return []


def _added_to_path(nodes: list[ast.AST], here: Path) -> Iterator[Path]:
    """Guesses at what `sys.path.append(os.path.join(HERE, "..", "lib"))` adds, from the text in it."""
    if not any(isinstance(node, ast.Attribute) and ast.unparse(node) == "sys.path" for node in _named(nodes, "path")):
        return
    hints = [""]
    for node in nodes:
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("join", "append", "insert", "abspath"):
            parts = [part.value for part in node.args if isinstance(part, ast.Constant) and isinstance(part.value, str)]
            hints += [os.path.join(*parts)] if parts else []
    for hint in hints[:20]:
        for base in here, here.parent:
            if "\0" not in hint and os.path.isdir(os.path.join(base, hint)):
                yield (base / hint).resolve()


def _named(nodes: list[ast.AST], attribute: str) -> Iterator[ast.AST]:
    return (node for node in nodes if getattr(node, "attr", None) == attribute)


def neighbours(root: Path) -> tuple[list[Path], list[Path]]:
    """The Python files nearest to a folder, and the folders that were listed to find them."""
    files: list[Path] = []
    listed: list[Path] = []
    pending, seen = [root], 0
    for folder in pending:
        if len(files) >= MOST_NEIGHBOURS or seen > _MOST_ENTRIES:
            break
        try:
            with os.scandir(folder) as scan:
                entries = sorted((entry for entry, _ in zip(scan, range(_MOST_ENTRIES))), key=lambda entry: entry.name)
        except OSError:
            continue
        seen += len(entries) + 10
        if folder != root and any(entry.name in ("pyvenv.cfg", "conda-meta") for entry in entries):
            continue
        sources = [Path(entry.path) for entry in entries if entry.name.endswith(".py") and entry.is_file()]
        files += sources
        listed += [folder] if sources else []
        pending += [
            Path(entry.path)
            for entry in entries
            if entry.is_dir(follow_symlinks=False) and entry.name[0] != "." and entry.name not in _SKIPPED_FOLDERS
        ]
    return files[:MOST_NEIGHBOURS], listed


def enclosing_folders(start: Path) -> list[Path]:
    """From a folder up to its project's top: the checkout, or else the folder that the user is in."""
    folders = [start, *start.parents]
    tops = [folder for folder in folders if (folder / ".git").exists()] or [
        folder for folder in folders if folder == Path.cwd()
    ]
    return folders[: folders.index(tops[0]) + 1] if tops else [start]
