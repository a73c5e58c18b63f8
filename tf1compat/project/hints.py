"""What a project says of its release and Python without demanding it: in its README, saved graphs and history."""

import bisect
import contextlib
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tf1compat.errors import Error
from tf1compat.project import pins
from tf1compat.releases import RELEASES, Release

PUBLISHED = """2016-11-28 2017-02-15 2017-04-21 2017-06-15 2017-08-17 2017-11-02 2018-01-26 2018-03-01 2018-03-29
2018-04-27 2018-07-10 2018-08-08 2018-09-27 2018-11-05 2019-02-26 2019-06-19 2019-10-16""".split()
_STATED = re.compile(
    r"""\b(?:tensorflow(?:[-_ ]gpu)?|tf)(?:\]\([^)\s]{0,200}\))?[\s*`_:,(]{0,6}"""
    r"""(?:version(?:(?: [a-z]+){1,5} ?[-:=]| is|[ -]*)[\s:*`]{0,4})?"""
    r"""(?P<sign>[>=~]{0,2})\s?[vr]?(?P<version>[01]\.\d\d?)(?!\d)(?:\.[\dx]{1,2})?"""
    r"""(?P<open>\+|[\s*`)]{1,4}(?:or|and)\s(?:later|higher|above|newer|greater|up))?""",
    re.IGNORECASE,
)
_PYTHON = re.compile(
    r"""(?<![.\w])(?:python|py)(?:[-_ ]?version)?(?:\]\([^)\s]{0,200}\))?[\s*`_:=('"-]{0,6}v?(?P<major>[23])"""
    r"""(?!\d\d|[-_]?[a-z]{2}|\.\d*\.?py)"""
    r"""(?P<others>[\d.x+]*[\s*`)]*(?:[,/&]|or|and)[\s*`]*(?:3|later|higher|above|newer))?""",
    re.IGNORECASE,
)
_BESIDE_PYTHON = re.compile(r"(?i)python.{0,60}(?<![.\d])3\.[3-9x](?!\d)")
_OLD_NUMPY = re.compile(r"(?i)(?<![\w-])numpy ?==? ?1\.(1[0-5])\b")
# The field tensorflow_version of a MetaGraphDef, which the field tensorflow_git_version follows.
_WRITER = re.compile(rb"\x2a[\x05-\x0c]([01]\.\d\d?)\.\d[-\w]{0,6}?\x32")
_MOST_BYTES, _MOST_FOLDERS = 1 << 18, 20
_GRAPHS = ("*.meta", "*/*.meta", "*/*/*.meta", "saved_model.pb", "*/saved_model.pb", "*/*/saved_model.pb")


class Hint(NamedTuple):
    release: Release
    reason: str
    is_lower_bound: bool = False


def readmes(folders: list[Path]) -> list[Path]:
    return [file for folder in folders for file in sorted(folder.glob("[Rr][Ee][Aa][Dd][Mm][Ee]*")) if file.is_file()]


def _readmes_below(folder: Path) -> list[Path]:
    """Where the code is all in subfolders, each may have its own."""
    if any(folder.glob("*.py")):
        return []
    inner = sorted(folder.glob("[!.]*/"))[:_MOST_FOLDERS]
    return readmes([one for one in inner if any(one.glob("*.py")) or any(one.glob("*/*.py"))])


def find_hints(folders: list[Path]) -> Iterator[Hint]:
    """The most telling first. The folders lead from the program's own up to the top of its project."""
    yield from stated_releases(folders)
    yield from _saved_graph(folders[-1])
    yield from _last_commit(folders[-1])
    yield from _pinned_numpy(folders)


def stated_releases(folders: list[Path]) -> Iterator[Hint]:
    for file in [*readmes(folders), *_readmes_below(folders[0])]:
        for match in _STATED.finditer(_start_of(file).decode("utf-8", "replace")):
            with contextlib.suppress(Error):
                reason = f"{file.name} names TensorFlow {match['version']}"
                yield Hint(Release.of(match["version"]), reason, bool(match["open"]) or ">" in match["sign"])


def python2_statement(files: list[Path]) -> str | None:
    """Among READMEs and lists of requirements, one that names Python 2, provided that none names Python 3."""
    texts = {file: _start_of(file).decode("utf-8", "replace") for file in files}
    said = [(file, match) for file, text in texts.items() for match in _PYTHON.finditer(text)]
    names_3 = any(match["major"] == "3" or match["others"] for _, match in said)
    if not said or names_3 or any(map(_BESIDE_PYTHON.search, texts.values())):
        return None
    return f"{said[0][0].name} names only Python 2"


def _start_of(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            return stream.read(_MOST_BYTES)
    except OSError:
        return b""


def _saved_graph(top: Path) -> Iterator[Hint]:
    """Only files under version control count, since the others may come from an earlier `tf1 run`."""
    for name in _git(top, "ls-files", "-z", "--", *_GRAPHS).split("\0")[:5]:
        if name and (match := _WRITER.search(_start_of(top / name))):
            with contextlib.suppress(Error):
                yield Hint(Release.of(match[1].decode()), f"{name} was written by TensorFlow {match[1].decode()}")


def last_commit_day(top: Path) -> str:
    """Of its Python files. Empty if the folder is no checkout."""
    return _git(top, "log", "-1", "--format=%as", "--no-show-signature", "--", "*.py").strip()


def _last_commit(top: Path) -> Iterator[Hint]:
    if day := last_commit_day(top):
        release = RELEASES[max(bisect.bisect(PUBLISHED, day) - 1, 0)]
        yield Hint(release, f"its Python files were last committed on {day}, when {release} was the newest")


def _pinned_numpy(folders: list[Path]) -> Iterator[Hint]:
    for file in (file for folder in folders for file in pins.requirement_files(folder)):
        if match := next(filter(None, map(_OLD_NUMPY.search, pins.live_lines(file))), None):
            release = Release.of({"10": "0.12", "11": "1.3", "12": "1.5"}.get(match[1], "1.12"))
            yield Hint(release, f"{file.name} pins NumPy 1.{match[1]}, and later releases need a later one")


def _git(top: Path, *words: str) -> str:
    if not (top / ".git").exists():
        return ""
    command = ["git", "-c", "core.fsmonitor=false", "-C", str(top), *words]
    try:
        return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=10).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
