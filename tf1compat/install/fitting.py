"""Finds the version of a library that has the names which a project uses, where that of its day lacks some."""

import contextlib
import re
import tempfile
from collections.abc import Callable, Collection
from pathlib import Path

from tf1compat.install.choosing import Chosen
from tf1compat.install.installer import Refused
from tf1compat.install.wishes import LAST_DAY, days_later

_DAYS_AWAY = (120, -120, 365, -365, 730, -730)


def missing_names(folder: Path, used_names: Collection[str]) -> set[str]:
    """Those of its own that have a part which is nowhere in its source, or in that of their module."""
    own = [name for name in used_names if (folder / name.partition(".")[0]).is_dir()]
    files = list(folder.rglob("*.py")) if own else []
    words = {word for file in files for word in re.findall(r"\w+", f"{file} {file.read_text('latin-1')}")}
    return {
        name
        for name in own
        if not words >= {part for part in name.split(".") if part.isidentifier()} or _has_left_its_module(folder, name)
    }


def _has_left_its_module(folder: Path, name: str) -> bool:
    parts = name.split(".")
    for count, member in enumerate(parts[2:], 2):
        file = folder.joinpath(*parts[:count]).with_suffix(".py")
        source = file.read_text("latin-1") if file.is_file() else ""
        # A package may put a function or class in the place of the module that defines it.
        if source and not re.search(rf"(def|class) {file.stem}\b|import \*", source):
            return member.isidentifier() and not re.search(rf"\b{member}\b", source)
    return False


def better_fit(
    folder: Path,
    first: Chosen,
    day: str,
    used_names: Collection[str],
    choose: Callable[[str], Chosen],
    fetch: Callable[[str, Path], None],
) -> Chosen | None:
    """`folder` has the `first` choice. Another must lack fewer names, and none that it has. The nearest wins."""
    fewest = lacking = missing_names(folder, used_names)
    best, tried = None, {first.candidate.version}
    for days in _DAYS_AWAY:
        if not fewest:
            break
        with contextlib.suppress(Refused), tempfile.TemporaryDirectory(dir=folder.parent) as other:
            chosen = choose(min(days_later(day, days), LAST_DAY))
            if (version := chosen.candidate.version) not in tried and not chosen.candidate.is_native:
                tried.add(version)
                fetch(version, Path(other))
                has_same_modules = all(Path(other, name.partition(".")[0]).is_dir() for name in lacking)
                if has_same_modules and (missing := missing_names(Path(other), used_names)) < fewest:
                    why = f"{chosen.why}; the code uses {min(lacking - missing)}, which {first.candidate.version} lacks"
                    best, fewest = chosen._replace(why=why), missing
    return best
