"""Works out which packages a project wants, from its requirements and its imports. Nothing is looked up."""

import datetime
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from packaging.requirements import Requirement

from tf1compat.install import known, metadata
from tf1compat.project import files, hints
from tf1compat.project.pins import read_text
from tf1compat.project.requirements import Listed, Listing
from tf1compat.project.survey import Survey
from tf1compat.releases import RELEASES, Release

# TensorFlow 2.1 came out on the next day, and libraries began to need it.
_END_OF_LAST_RELEASE = "2020-01-08"
LAST_DAY = "2020-12-31"
# A library opens these only for some kinds of file, so no import shows that they are needed.
_LOADED_BY_OTHERS = (
    "xlrd",
    "openpyxl",
    "tables",
    "lxml",
    "pydot",
    "imageio-ffmpeg",
    "atari-py",
    "box2d-py",
)
# Its first argument was the end. In progressbar2, which otherwise takes the calls of both, it is the start.
_FIRST_PROGRESS_BAR = r"ProgressBar\(\s*[\w.]+\s*[,)]"
_DRAW_A_MODEL = ".plot_model", ".model_to_dot", ".visualize_util.plot"
_STATED_VERSION = r"[ \t*`:(=v]{1,5}(?!2\.[4-9])(\d\.\d\d?\.\d)\b(?!\+|\W{1,3}(or|and) )"
_ATARI_GAMES = "Pong|Breakout|SpaceInvaders|MsPacman|Seaquest|BeamRider|Enduro|Qbert|Boxing|Asteroids|Montezuma"
_PLAYS_ATARI = rf"""(?m)^[^#\n]*["']({_ATARI_GAMES})[\w-]*-v\d["']"""
_SLOW_TO_BUILD = ("dlib",)
# A project's folder of one of these names holds examples for the library, or a wrapper of it.
_NEVER_OWN = ("keras", "gym", "tflearn", "tensorboard", "sonnet", "nltk", "gensim", "librosa", "networkx", "yaml")


class Limit(NamedTuple):
    specifier: str
    why: str


class Wish(NamedTuple):
    name: str
    why: str
    extras: tuple[str, ...] = ()
    url: str = ""
    is_demand: bool = False  # The project lists it by hand, so it is an error if there is no such package.
    is_direct: bool = True
    specifier: str = ""  # Of the package that needs it.


@dataclass
class Wishes:
    release: Release
    python: str  # The version that the real old release runs on.
    without: Collection[str]
    packages: dict[str, Wish] = field(default_factory=dict)
    pins: dict[str, list[Limit]] = field(default_factory=dict)  # What the project asks for, the most binding first.
    advice: dict[str, list[Limit]] = field(default_factory=dict)  # What suits it where that leaves a choice.
    skipped: dict[str, str] = field(default_factory=dict)
    used_names: Collection[str] = ()  # The dotted names that the code takes from outside.

    @property
    def python3(self) -> str:
        return max(self.python, "3.6")

    def without_twins(self, wave: list[Wish], seen: Collection[str]) -> list[Wish]:
        """The four packages of OpenCV have the same files. The first one stands for all, or one with more in it."""
        twins = [name for name in [*seen, *(wish.name for wish in wave)] if name.startswith("opencv-")]
        twins.sort(key=lambda name: (name not in seen, "contrib" not in name))
        return [wish for wish in wave if wish.name not in twins[1:] or wish.name == twins[0]]

    def essence(self) -> object:
        """All that the choices depend on, without the places, which shift as files are edited."""
        wanted = sorted((wish.name, wish.extras, wish.url) for wish in self.packages.values())
        limits = [
            sorted((name, [limit.specifier for limit in some]) for name, some in table.items())
            for table in (self.pins, self.advice)
        ]
        return [str(self.release), self.python, sorted(self.without), wanted, limits]


def gather(listing: Listing, survey: Survey, release: Release, python2: bool, without: Collection[str]) -> Wishes:
    wishes = Wishes(release, "2.7" if python2 else "3.7" if release >= (1, 13) else "3.6", without)
    wishes.used_names = survey.names
    imports = {module: place for module, place in survey.imports.items() if not _is_own_package(module, listing)}
    modules = {_squeezed(module) for module in [*imports, *survey.optional]}
    strangers = {_squeezed(module) for module in imports if not known.provider_of(module)} - {"tensorflow"}
    for listed in listing.packages:
        if metadata.holds(listed.marker, wishes.python):
            _add_listed(wishes, listed, modules, strangers)
    provided = {module for name in wishes.packages for module in known.package(name).modules}
    for module, place in sorted(imports.items()):
        if module not in provided and (row := known.provider_of(module)):
            if row.name == "progressbar" and not survey.first_match(_FIRST_PROGRESS_BAR):
                row = known.package("progressbar2")
            if row.name == "tensorboard":
                row = known.package(_tensorboard_package(release))
            if row.name in _SLOW_TO_BUILD:
                wishes.skipped[row.name] = (
                    "takes many minutes to build, so it comes only if a requirements file lists it"
                )
            elif module not in survey.own_names or row.kind == "native" or module in _NEVER_OWN:
                wishes.packages.setdefault(row.name, Wish(row.name, f"{place} imports {module}"))
    for module, place in sorted(survey.standard.items()) if python2 else ():
        if (row := known.provider_of(module)) and row.kind == "backport" and module not in survey.own_names:
            wishes.packages.setdefault(row.name, Wish(row.name, f"{place} imports {module}, which Python 2 lacked"))
    if any(re.match(r"tensorflow\.(contrib\.|python\.)?keras\b", name) for name in survey.names):
        for name in known.package("keras").needs:
            wishes.packages.setdefault(name, Wish(name, f"tf.keras needs {name}"))
    if any(name.endswith(_DRAW_A_MODEL) for name in survey.names if "keras" in name):
        wishes.packages.setdefault("pydot", Wish("pydot", "Keras needs pydot to draw a model"))
    if "gym" in wishes.packages and survey.first_match(_PLAYS_ATARI):
        wishes.packages.setdefault("atari-py", Wish("atari-py", "the code names an Atari game"))
    for name, limit in _advice(wishes, survey):
        wishes.advice.setdefault(name, []).append(limit)
    return wishes


def _tensorboard_package(release: Release) -> str:
    """It came apart from TensorFlow in 1.3, and until 1.6 its name was another project's."""
    return "tensorflow-tensorboard" if (1, 3) <= release < (1, 6) else "tensorboard"


def _is_own_package(module: str, listing: Listing) -> bool:
    """A library's README says to install it from the index, but its examples are for the copy beside them."""
    needs_building = (row := known.provider_of(module)) and row.kind in ("native", "current")
    return not needs_building and any((listing.root / one / module / "__init__.py").exists() for one in listing.folders)


def _add_listed(wishes: Wishes, listed: Listed, modules: set[str], strangers: set[str]) -> None:
    row = known.package(listed.name)
    name, why = row.name, f"{listed.place} lists {listed.name}{listed.specifier}"
    # The version of a package under another name, such as sklearn 0.0, says nothing of the real one.
    is_own_version = listed.name == name or listed.is_conda_name or listed.name.endswith(("-gpu", "-python"))
    if listed.specifier and is_own_version and row.kind not in ("tensorflow", "none"):
        wishes.pins.setdefault(name, []).append(Limit(listed.specifier, why))
    if row.kind:
        is_imported = any(_squeezed(module) in modules for module in row.modules)
    else:
        is_imported = _squeezed(name) in modules or any(map(_spellings(name).__contains__, strangers))
    if row.kind == "tensorflow":
        return
    if row.kind == "none":
        reason = "is part of Python, or no package"
    elif listed.is_conda_name and not row.kind:
        reason = "is conda's name, which the package index may give to another package"
    elif not (is_imported or name in _LOADED_BY_OTHERS or (listed.is_demand and row.kind != "tool")):
        reason = "is not imported by the code"
    else:
        # A well-known native package is taken from the index, where it is already built.
        url = "" if row.kind in ("native", "current") else listed.url
        first = wishes.packages.get(name, Wish(name, why))
        extras, is_demand = (
            tuple(sorted({*first.extras, *listed.extras})),
            first.is_demand or (listed.is_demand and not listed.is_conda_name),
        )
        wishes.packages[name] = first._replace(extras=extras, url=first.url or url, is_demand=is_demand)
        wishes.skipped.pop(name, None)
        return
    if name not in wishes.packages:
        wishes.skipped.setdefault(name, reason)


def _squeezed(name: str) -> str:
    return re.sub(r"[-_.]", "", name.lower())


def _spellings(name: str) -> set[str]:
    """What a listed package's module may be called."""
    bare = re.sub(r"^(python-|py-?|dm-)|(-python|-?py|\d+)$", "", name)
    return {_squeezed(bare), name.partition("-")[0], _squeezed(name.replace("scikit-", "sk"))}


def _advice(wishes: Wishes, survey: Survey) -> Iterator[tuple[str, Limit]]:
    bounds = [(Requirement(text), cause) for text, cause in known.bounds(wishes.release, survey)]
    for bound, cause in bounds:
        if cause:
            yield bound.name, Limit(str(bound.specifier), f"the code uses {cause}")
    for file in hints.readmes([survey.root]):
        text = read_text(file)
        for name in (name for name in wishes.packages if known.package(name).kind == "period"):
            if stated := re.search(rf"(?<![\w-]){re.escape(name)}{_STATED_VERSION}", text, re.IGNORECASE):
                yield name, Limit(f"=={stated[1]}", f"{file.name} names {name} {stated[1]}")
    if wishes.release >= (1, 3):
        name = _tensorboard_package(wishes.release)
        series = {3: "0.1", 4: "0.4"}.get(wishes.release[1], wishes.release)
        yield name, Limit(f"=={series}.*", f"it came with TensorFlow {wishes.release}")
    for bound, cause in bounds:
        if not cause:
            yield bound.name, Limit(str(bound.specifier), "")


def last_commit_day(survey: Survey) -> str:
    return min(hints.last_commit_day(files.enclosing_folders(survey.root)[-1]), LAST_DAY)


def project_day(release: Release, last_commit: str) -> str:
    """The last day on which its release was the newest, or that of its last commit if that is later."""
    end = [*hints.PUBLISHED, _END_OF_LAST_RELEASE][RELEASES.index(release) + 1]
    return max(days_later(end, -1), last_commit)


def days_later(day: str, days: int) -> str:
    return str(datetime.date.fromisoformat(day) + datetime.timedelta(days))
