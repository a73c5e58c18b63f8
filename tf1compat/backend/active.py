"""The release that this process runs as, and its other options."""

from typing import NamedTuple

from tf1compat.releases import Release


class Options(NamedTuple):
    release: Release
    python2: bool
    verbose: bool
    tuning: bool
    tf32: bool
    predates_releases: bool = False


_options: Options | None = None


def choose(chosen: Options) -> None:
    global _options
    _options = chosen


def is_chosen() -> bool:
    return _options is not None


def options() -> Options:
    if _options is None:
        raise RuntimeError("no release is active: call tf1compat.activate() first")
    return _options


def release() -> Release:
    return options().release


def before(version: str) -> bool:
    return release() < Release.of(version)


def since(version: str) -> bool:
    return not before(version)


def within(first: str | None, end: str | None) -> bool:
    """Since `first` and before `end`."""
    return (first is None or since(first)) and (end is None or before(end))
