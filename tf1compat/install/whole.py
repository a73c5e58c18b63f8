"""The whole of `tf1 install`: reads the project, builds what is not built, and writes the lock last."""

import importlib.machinery
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from tf1compat.install import building, environments, known, old_python, old_release, wishes
from tf1compat.install import lock as locks
from tf1compat.install.installer import Installer
from tf1compat.install.lock import Lock
from tf1compat.period.libraries import table
from tf1compat.project import requirements
from tf1compat.project.settings import read_project_settings
from tf1compat.project.survey import Survey
from tf1compat.releases import Release


class Outcome(NamedTuple):
    lock: Lock
    has_built: bool
    skipped: dict[str, str]  # Listed packages that are of no use, with why.
    unknown: dict[str, str]  # Imported modules that nothing provides, with the place.
    apart: list[Path]  # Folders that hold programs for another release.


def install(root: Path, options: dict[str, Any], *, old: bool, refresh: bool, say: Callable[[str], None]) -> Outcome:
    """`options` may hold tf, python2 and without. Those that were given before still count, unless it refreshes."""
    if old:
        old_python.require_suitable_machine()
    earlier = locks.read(root) if (root / locks.NAME).exists() and not refresh else None
    kept = earlier.options if earlier else {}
    without = sorted({*kept.get("without", ()), *options.get("without", ())})
    options = kept | options | ({"without": without} if without else {})
    listing, survey = requirements.read(root), Survey(root)
    for remark in listing.remarks:
        say(remark)
    release, python2 = _release_and_dialect(survey, options, say)
    wished = wishes.gather(listing, survey, release, python2, without)
    essence = locks.digest([wished.essence(), survey.may_need_wheel, "pkg_resources" in survey.imports])
    installer, last_commit = Installer(root, listing.index_options), wishes.last_commit_day(survey)
    if earlier and earlier.release == release:
        # A commit of today does not make the project's libraries newer.
        last_commit = min(last_commit, earlier.day)

    has_built, text = True, earlier and earlier.text()
    if earlier and earlier.wishes == essence:
        lock = earlier
        if has_built := not building.is_sound(lock):
            building.build_as_locked(installer, lock, say)
    else:
        day = earlier.day if earlier and earlier.release == release else wishes.project_day(release, last_commit)
        lock = Lock(root, release, day, essence, python2=python2)
        building.build_afresh(installer, lock, wished, survey, earlier, say)
        if earlier and earlier.sections["old"] and not old:
            say("the real old release no longer fits the project: `tf1 install --old` builds it again")
    lock.options, lock.folders = options, listing.folders
    lock.files = {listing.shown(file): locks.file_digest(file) for file in listing.files}
    if old and not (lock.sections["old"] and environments.old_link_of(lock).is_dir()):
        old_release.build(installer, lock, wished, last_commit, say)
        has_built = True
    if lock.text() != text:
        lock.write()
    is_inferred = "tf" not in options and "tf" not in read_project_settings(root)[0]
    apart = [one for one in survey.folders_apart(release) if is_inferred and _has_own_release(one, release)]
    return Outcome(lock, has_built, wished.skipped, _unknown_imports(survey, lock), apart)


def _has_own_release(folder: Path, release: Release) -> bool:
    """The project's pin holds for its folders too."""
    return Survey(folder).release()[0].distance(release) > 0


def _release_and_dialect(survey: Survey, options: dict[str, Any], say: Callable[[str], None]) -> tuple[Release, bool]:
    configured, file = read_project_settings(survey.root)
    settings = configured | options
    given = {key: "as asked" if key in options else f"{file and file.name} says so" for key in settings}
    release, why = (Release.of(str(settings["tf"])), given["tf"]) if "tf" in settings else survey.release()
    dialect = (settings["python2"] and given["python2"]) if "python2" in settings else survey.python2_reason
    say(f"installing for TensorFlow {release} ({why})" + f" and Python 2 ({dialect})" * bool(dialect))
    return release, bool(dialect)


def _unknown_imports(survey: Survey, lock: Lock) -> dict[str, str]:
    environment = environments.built(lock)
    folders = [*(environment.import_folders if environment else ()), *lock.own_folders(), *sys.path]
    return {
        module: place
        for module, place in sorted(survey.imports.items())
        if module not in survey.own_names | table.owners(True)[""] | {"tensorflow_core", "tf1compat", "__main__"}
        and not (known.provider_of(module) or importlib.machinery.PathFinder.find_spec(module, folders))
    }
