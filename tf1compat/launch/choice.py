"""Settles a run's settings: the command line first, then pyproject.toml, then tf1.lock, then inference."""

import os
from collections.abc import Sequence
from pathlib import Path

from tf1compat.errors import notice
from tf1compat.install import lock as locks
from tf1compat.install.environments import find_lock
from tf1compat.launch import installed
from tf1compat.launch.program import Program
from tf1compat.launch.settings import Settings
from tf1compat.period.callers import installed_package
from tf1compat.project.inference_cache import Answer, cached_inference
from tf1compat.project.settings import read_project_settings
from tf1compat.releases import Release, is_before_first


def choose_settings(
    program: Program | None,
    *,
    tf: str | None = None,
    python2: bool | None = None,
    verbose: bool | None = None,
    tuning: bool | None = None,
    tf32: bool | None = None,
    old_libraries: Sequence[str] = (),
) -> Settings:
    """With no program, the project is the current folder."""
    root = program.import_root if program else Path.cwd()
    entry = program.source if program else None
    project, project_file = read_project_settings(root)
    release = None if tf is None else Release.of(tf)
    choices = []
    if release is None and "tf" in project:
        release = Release.of(project["tf"])
        choices.append(f"TensorFlow {release} ({os.path.relpath(str(project_file))} says tf = {project['tf']!r})")
    python2 = project.get("python2") if python2 is None else python2
    if lock := find_lock(root):
        python2 = lock.options.get("python2") if python2 is None else python2
        if release is None:
            release = lock.release
            choices.append(f"TensorFlow {release} ({os.path.relpath(lock.root / locks.NAME)} says so)")
    libraries = [*old_libraries, *project.get("old-libraries", ())]

    package = installed_package(str(entry)) if entry else None
    if release is None or python2 is None or package:
        found_release, release_reason, python2_reason, uses_tensorflow, suits_python2 = _infer(
            entry, root, package, needs_release=release is None
        )
        if package and uses_tensorflow:
            libraries.append(package)
        if release is None:
            release = found_release
            choices.append(f"TensorFlow {release} ({release_reason})")
        if lock and lock.python2 and suits_python2 and not python2_reason:
            python2_reason = f"{os.path.relpath(lock.root / locks.NAME)} says so"
        if python2 is None and python2_reason:
            python2 = True
            choices.append(f"Python 2 ({python2_reason})")
    if choices:
        notice(f"running as {' and '.join(choices)}")
    settings = Settings(
        release,
        python2=bool(python2),
        verbose=project.get("verbose", False) if verbose is None else verbose,
        tuning=project.get("tuning", True) if tuning is None else tuning,
        old_libraries=tuple(libraries),
        tf32=project.get("tf32", False) if tf32 is None else tf32,
        predates_releases=is_before_first(tf or project.get("tf") or str(lock and lock.options.get("tf"))),
    )
    return installed.settled(settings, lock)


def _infer(entry: Path | None, root: Path, package: str | None, needs_release: bool) -> Answer:
    """An installed program is the old code if it uses TensorFlow; pytest, say, only runs the folder's code."""
    if entry and package:
        install_folder = next(folder for folder in entry.parents if folder.name.endswith("-packages"))
        if any(b"import tensorflow" in file.read_bytes() for file in [entry, *entry.parent.glob("*.py")]):
            return cached_inference(entry, install_folder, needs_release)
        return (*cached_inference(None, root, needs_release)[:3], False, False)
    return cached_inference(entry, root, needs_release)
