"""Builds the environment that `tf1 run` uses: by choosing afresh, or as a lock says."""

import importlib.util
import json
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from tf1compat.errors import Error
from tf1compat.install import conda_forge, current_packages, environments, known, metadata, period_packages, store
from tf1compat.install.current_packages import Want, for_this_machine
from tf1compat.install.environments import Environment
from tf1compat.install.installer import OLD_PLATFORM, Installer, Refused
from tf1compat.install.lock import NAME, Choice, Lock
from tf1compat.install.wishes import Wish, Wishes
from tf1compat.project.survey import BEYOND_THE_CORE, Survey
from tf1compat.releases import Release

Say = Callable[[str], None]
_BORROWED = "borrowed.json"


def is_sound(lock: Lock) -> bool:
    """Whether it is built, and the user's Python still has what it leans on."""
    environment, host = environments.built(lock), metadata.of_this_python()
    try:
        borrowed = json.loads(Path(environment.folder, _BORROWED).read_text()) if environment else None
    except (OSError, ValueError):
        return False
    return borrowed is not None and all(name in host and host[name].version == borrowed[name] for name in borrowed)


def build_afresh(
    installer: Installer, lock: Lock, wishes: Wishes, survey: Survey, earlier: Lock | None, say: Say
) -> None:
    """Fills in the lock. Current packages keep the versions of an earlier one."""
    with store.building() as folder, tempfile.TemporaryDirectory(dir=folder) as scratch:
        environment = Environment(str(folder))
        sorting = period_packages.Sorting(installer, wishes, lock.day, Path(scratch), say)
        sorting.sort()
        period, current, left_out = (lock.sections[name] for name in ("period", "current", "left-out"))
        left_out.update(sorting.left_out)
        wanted = {
            name: Want(_is_worth_compiling(wish), sorting.at_least.get(name)) for name, wish in sorting.current.items()
        }
        preferred = {name: one.version for name, one in earlier.sections["current"].items()} if earlier else {}
        for name, failure in _install_current(installer, wanted, preferred, environment, say).items():
            left_out[name] = Choice("", f"{sorting.current.pop(name).why}, but: {failure}")
        installed = metadata.of_this_python() | metadata.installed_in(environment.current)
        asked = {for_this_machine(name): wish for name, wish in sorting.current.items()}
        for name, cause in metadata.closure(asked, installed).items():
            if name in asked:
                current[asked[name].name] = Choice(installed[name].version, asked[name].why)
            elif name not in sorting.period or known.package(name).kind != "period":
                overruled = f"{sorting.period.pop(name).why.split(';')[0]}; " if name in sorting.period else ""
                current[name] = Choice(installed[name].version, f"{overruled}today's {cause} needs it")
        period.update(sorting.period)
        uses_pkg_resources = "pkg_resources" in survey.imports or sorting.mentions(rb"(import|from) pkg_resources")
        if uses_pkg_resources and not importlib.util.find_spec("pkg_resources"):
            period["setuptools"] = period_packages.PKG_RESOURCES
        lock.wheel = survey.may_need_wheel or sorting.mentions(BEYOND_THE_CORE)
        _finish(installer, lock, environment, say)


def _is_worth_compiling(wish: Wish) -> bool:
    return wish.is_demand or (wish.is_direct and known.package(wish.name).kind in ("current", "pure"))


def build_as_locked(installer: Installer, lock: Lock, say: Say) -> None:
    with store.building() as folder:
        environment, versions = Environment(str(folder)), {n: c.version for n, c in lock.sections["current"].items()}
        for name, why in _install_current(
            installer, dict.fromkeys(versions, Want(True)), versions, environment, say
        ).items():
            raise Error(f"{NAME} lists {name}, which cannot be installed here ({why}): run `tf1 install --refresh`")
        installed = metadata.of_this_python() | metadata.installed_in(environment.current)
        for name, version in versions.items():
            if (found := installed[for_this_machine(name)].version) != version:
                say(f"{name} is {found} and not {version}, to suit this Python and its TensorFlow")
        _finish(installer, lock, environment, say)


def _install_current(
    installer: Installer, wanted: dict[str, Want], preferred: dict[str, str], environment: Environment, say: Say
) -> dict[str, str]:
    if missing := sorted(set(map(for_this_machine, wanted)) - set(metadata.of_this_python())):
        say(f"installing today's {', '.join(missing)}")
    failures = current_packages.install(installer, wanted, preferred, Path(environment.current), say)
    current_packages.complete_soundfile(installer, Path(environment.current))
    return failures


def _finish(installer: Installer, lock: Lock, environment: Environment, say: Say) -> None:
    os.makedirs(environment.period)
    try:
        period_packages.install(installer, lock.pins("period"), environment.period)
    except Refused as refusal:
        raise Error(f"cannot install the packages of {NAME}: {refusal}") from None
    _keep_only_pkg_resources(Path(environment.period))
    conda_forge.install_programs(lock.sections["period"], Path(environment.programs), say)
    if lock.wheel:
        say(f"fetching TensorFlow {lock.release.version}, for its Python files, such as contrib's")
        try:
            _unpack_wheel(installer, lock.release, Path(environment.wheel))
        except Refused as refusal:
            lock.wheel = False
            lock.sections["left-out"]["tensorflow"] = Choice(
                "", f"its contrib or its private modules are used, but: {refusal}"
            )
    host, own = metadata.of_this_python(), metadata.installed_in(environment.current)
    names = {*map(for_this_machine, lock.sections["current"]), "numpy"} - set(own)
    Path(environment.folder, _BORROWED).write_text(json.dumps({name: host[name].version for name in names}))
    store.publish(Path(environment.folder), environments.link_of(lock))


def _keep_only_pkg_resources(folder: Path) -> None:
    for path in [*folder.glob("setuptools"), *folder.glob("setuptools-*"), *folder.glob("_distutils_hack")]:
        shutil.rmtree(path)


def _unpack_wheel(installer: Installer, release: Release, folder: Path) -> None:
    whole = folder.with_name("whole-wheel")
    options = ["--no-deps", "--no-build", "--python-version", "3.6", *OLD_PLATFORM, "--target", str(whole)]
    installer.install([f"tensorflow=={release.version}"], *options)
    package = whole / ("tensorflow_core" if release >= (1, 15) else "tensorflow")
    patterns = "contrib/**/*.py", "contrib/**/*.csv", "python/**/*.py", "models/**/*.py"
    for file in [file for pattern in patterns for file in package.glob(pattern)]:
        # The generated files only call kernels, which are not served.
        if not file.name.startswith("gen_"):
            (target := folder / file.relative_to(package)).parent.mkdir(parents=True, exist_ok=True)
            file.rename(target)
    shutil.rmtree(whole)
