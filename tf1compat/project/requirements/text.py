"""Reads requirements.txt, also where it holds the output of `pip list` or `conda list`, or notes for a person."""

import contextlib
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from tf1compat.errors import Error
from tf1compat.project.pins import read_text
from tf1compat.project.requirements.listing import Listed, Listing

_NAME = r"[A-Za-z0-9][\w.-]*(?:\[[^]]*\])?"
_OPTION = re.compile(r"(--[\w-]+|-[a-z])[\s=]*(.*)")
_INDEX_OPTIONS = {"-i": "--index-url", "-f": "--find-links"} | {
    name: name for name in ("--index-url", "--extra-index-url", "--find-links", "--no-index", "--trusted-host")
}
# `name=1.2=py36_0`, `name 1.2`, `name (1.2)`, `name: v1.2` and a row of `conda list`.
_LOOSE_PIN = re.compile(
    rf"({_NAME})(?:\s*[=:]\s*|\s+\(?|\s*\()v?(?P<version>\d[\w.*!]*)(?P<open>\+)?\)?(?P<build>[=\s]\s*\S+(\s+\S+)?)?"
)
_OPEN_ENDS = ("or later", "or higher", "or above", "or newer")
_LOCATION = re.compile(r"(git|hg|svn|bzr)\+|\w+://|git@|\.{1,2}($|[/\\\[])|/|\S+\.(whl|zip|tar\.gz)$")
_ARCHIVE = re.compile(r"([A-Za-z][\w.-]*?)-\d.*\.(whl|zip|tar\.gz)")
_HEADING = re.compile(r"package\s+version.*|[-=\s]+|`{3}\w*", re.IGNORECASE)
_COMMAND_IN_PROSE = re.compile(r"(?<=`)pip[23]? install [^`#&;]+(?=`)|(?<![`\w])pip[23]? install [^`#&;]+")
_SIGNS = str.maketrans({"≥": ">=", "≤": "<=", "\ufeff": "", "\u200b": "", "\x1a": ""})


def read_file(file: Path, listing: Listing, is_demand: bool = True) -> None:
    if not listing.opens(file):
        return
    content, start = read_text(file), len(listing.packages)
    if "\0" in content:
        raise Error(f"{listing.shown(file)} is not text that pip could read; save it as UTF-8")
    is_conda = bool(re.search(r"^# (\$ conda create|packages in environment at)", content, re.MULTILINE))
    for number, line in _logical_lines(content):
        read_line(line, f"{listing.shown(file)}:{number}", file.parent, listing, is_conda)
    if not is_demand:
        listing.packages[start:] = [one._replace(is_demand=False) for one in listing.packages[start:]]


def commands_in_prose(file: Path, listing: Listing) -> list[Listed]:
    """What a README says to install from the index. It may be meant for a demo, so none of it is demanded."""
    found = Listing(listing.root)
    for number, line in enumerate(read_text(file).splitlines(), 1):
        for match in _COMMAND_IN_PROSE.finditer(" ".join(line.split())):
            with contextlib.suppress(Error):
                read_line(match[0], f"{listing.shown(file)}:{number}", file.parent, found)
    return [one._replace(is_demand=False) for one in found.packages if not one.url]


def _logical_lines(content: str) -> Iterator[tuple[int, str]]:
    held, first = "", 0
    for number, line in enumerate([*content.splitlines(), ""], 1):
        line = re.sub(r"(^|\s)#.*|#(?!egg=|subdirectory=|sha256=).*", "", line).rstrip()
        held, first = held + line.removesuffix("\\"), first if held else number
        if not line.endswith("\\"):
            yield first, held
            held = ""


def read_line(line: str, place: str, folder: Path, listing: Listing, is_conda: bool = False) -> None:
    line = unicodedata.normalize("NFKC", line).translate(_SIGNS).strip()
    line = re.sub(r"^[-*]\s+|\s+--(hash|install-option|global-option|no-binary)\b.*|,$", "", line)
    if not line or _HEADING.fullmatch(line):
        return
    if command := re.match(r"(?:sudo |!)?(pip[23]?|conda) install\s+(.*)", line):
        for word in re.sub(r"(-c|-i|-f|-r)\s+\S+", "", command[2]).split():
            if not word.startswith("-"):
                read_line(word.strip("'\""), place, folder, listing, command[1] == "conda")
    elif option := _OPTION.fullmatch(line):
        _read_option(option[1], option[2].strip("'\""), place, folder, listing)
    elif _LOCATION.match(line):
        _read_location(line, place, folder, listing)
    elif listed := _parsed(line, place, is_conda):
        listing.packages.append(listed)
    elif re.match(rf"{_NAME}\s*[<>=!~]", line):
        raise Error(f"{place}: cannot read the version in {line[:80]!r}; write it as in 'keras==2.2.4'")
    else:
        listing.remarks.append(f"{place}: skipped {line[:80]!r}, which is no requirement")


def _parsed(line: str, place: str, is_conda: bool) -> Listed | None:
    if loose := _LOOSE_PIN.fullmatch(line):
        version, build = loose["version"], (loose["build"] or "").strip()
        is_open = bool(loose["open"]) or build in _OPEN_ENDS
        is_conda = (is_conda or build.startswith("=")) and "pypi" not in build and "<pip>" not in build
        line = f"{loose[1]}>={version}" if is_open else f"{loose[1]}=={version}{'.*' * (version.count('.') < 2)}"
    line = re.sub(r"(?<=\d)\.[xX]\b|(?<=\d)\*|\.\*\.\*", ".*", line.replace("=>", ">=").replace("=<", "<="))
    line = re.sub(r"([<>~]=?\s*[\d.]*\d)\.\*", r"\1", line)
    line = re.sub(r"([<>=]\s*\d[\w.*]*)\s+(?=[<>!]=?\s*\d)", r"\1,", line)
    try:
        requirement = Requirement(line)
    except InvalidRequirement:
        # Versions from before PEP 440, as in a freeze of a Linux system's or conda's packages, are on no index.
        odd = re.fullmatch(rf"({_NAME})\s*={{1,3}}\s*\d[\w.+~=*-]*", line)
        return Listed(canonicalize_name(odd[1]), "", place, is_conda_name=is_conda) if odd else None
    # A freeze of a conda environment gives the folders in which its packages were built.
    url = "" if re.match("file:.*/work(/|$)", requirement.url or "") else requirement.url or ""
    specifier = re.sub(r"\+[\w.]+", "", str(requirement.specifier)).replace("===", "==")
    extras, marker = tuple(sorted(requirement.extras)), str(requirement.marker or "")
    return Listed(canonicalize_name(requirement.name), specifier, place, extras, marker, url, True, is_conda)


def _read_option(option: str, value: str, place: str, folder: Path, listing: Listing) -> None:
    if option in ("-r", "--requirement", "-c", "--constraint"):
        if not (folder / value).is_file():
            raise Error(f"{place}: there is no file {value}")
        read_file(folder / value, listing, is_demand=option in ("-r", "--requirement"))
    elif option in ("-e", "--editable"):
        _read_location(value, place, folder, listing)
    elif option in _INDEX_OPTIONS:
        is_local = value and (folder / value).exists()
        listing.index_options.append((_INDEX_OPTIONS[option], listing.shown(folder / value) if is_local else value))
    else:
        listing.remarks.append(f"{place}: skipped the option {option}")


def _read_location(location: str, place: str, folder: Path, listing: Listing) -> None:
    url, _, fragment = location.partition("#")
    path = folder / url.partition("[")[0].removeprefix("file:").replace("\\", "/")
    if path.is_dir():
        listing.add_folder(path)
        return
    egg, last = re.search(r"egg=([A-Za-z][\w.-]*?)(-\d|-master|-dev|[&\[=]|$)", fragment), url.split("/")[-1]
    named = egg or _ARCHIVE.fullmatch(last) or re.search(r"//[^/]+/[^/]+/(\w[\w.-]*?)(\.git)?($|[@/])", url)
    if named is None:
        listing.remarks.append(f"{place}: skipped {location[:80]!r}, which names neither a package nor a folder")
        return
    inner = re.search(r"subdirectory=[^&]+", fragment)
    url = listing.shown(path) if path.is_file() else re.sub(r"^(git\+)?git://", "git+https://", url)
    url += f"#{inner[0]}" if inner else ""
    listing.packages.append(Listed(canonicalize_name(named[1]), "", place, url=url))
