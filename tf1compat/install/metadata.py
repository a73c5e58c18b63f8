"""What installed packages say of themselves."""

import importlib.metadata
import sys
from collections.abc import Iterable, Iterator, Mapping
from importlib.metadata import Distribution
from pathlib import Path

from packaging.markers import Marker
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

Installed = dict[str, Distribution]
THIS_PYTHON = "{}.{}".format(*sys.version_info)


def installed_in(*folders: str | Path) -> Installed:
    found: Installed = {}
    for distribution in importlib.metadata.distributions(path=list(map(str, folders))):
        if name := distribution.name:
            found.setdefault(canonicalize_name(name), distribution)
    return found


def of_this_python() -> Installed:
    return installed_in(*(folder for folder in sys.path if folder.endswith("-packages")))


def holds(marker: Marker | str | None, python: str, extras: Iterable[str] = ()) -> bool:
    setting = {"python_version": python, "python_full_version": f"{python}.15"}
    return not marker or any(Marker(str(marker)).evaluate({**setting, "extra": extra}) for extra in ("", *extras))


def requirements(distribution: Distribution, python: str, extras: Iterable[str] = ()) -> Iterator[Requirement]:
    for line in distribution.requires or ():
        try:
            requirement = Requirement(line)
        except InvalidRequirement:  # Such as `pytz>dev`, which pip once allowed.
            requirement = Requirement(line.replace("(", " ").replace(">", " ").replace("=", " ").split()[0])
        if holds(requirement.marker, python, extras):
            requirement.name = canonicalize_name(requirement.name)
            yield requirement


def closure(names: Iterable[str], installed: Mapping[str, Distribution]) -> dict[str, str]:
    """The packages that these need in turn, each with the first of `names` that leads to it."""
    pending = [(name, name) for name in names]
    found: dict[str, str] = {}
    for name, cause in pending:
        if name in installed and name not in found:
            found[name] = cause
            pending += [(one.name, cause) for one in requirements(installed[name], THIS_PYTHON)]
    return found


def needed_by_tf1compat(installed: Installed) -> dict[str, str]:
    own = "tensorflow tensorflow-cpu tf-keras tf-slim tensorflow-estimator numpy h5py pillow six xxhash setuptools"
    return closure(own.split(), installed)
