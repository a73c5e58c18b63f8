"""The one meaning of a glob in every option."""

from fnmatch import fnmatchcase

MYPY = False
if MYPY:
    from typing import Iterable  # noqa: F401


def matches(globs, name, role=""):
    # type: (Iterable[str], str, str) -> bool
    """A glob is a whole name, with or without its output number, or "@" and a role."""
    stem, _, number = name.rpartition(":")
    bare = stem if stem and number.isdigit() else name
    return any(glob in ("@" + role, name) or fnmatchcase(name, glob) or fnmatchcase(bare, glob) for glob in globs)
