"""Reads what a project says that it needs, as people really wrote it. Nothing is run."""

import re
from pathlib import Path

from tf1compat.project import files, hints, pins
from tf1compat.project.requirements import manifests, text
from tf1compat.project.requirements.listing import Listed, Listing

__all__ = ["Listed", "Listing", "read"]

_FOR_DEVELOPERS = re.compile(r"(?<![a-z])(dev|develop|development|docs?|tests?|testing|lint|ci|optional|extras?)\b")
# These list the packages of apt and its like, whose names may belong to something else in Python's index.
_FOR_THE_SYSTEM = re.compile(r"(?<![a-z])(sys|system|apt|deb|debian|ubuntu|linux|os|yum|rpm|brew)\b")
# Nobody lists these by hand.
_TRACES_OF_A_FREEZE = set(
    "absl-py astor bleach certifi chardet cycler decorator funcsigs gast grpcio html5lib idna kiwisolver markdown "
    "olefile pbr pkg-resources protobuf pyparsing python-dateutil pytz urllib3 werkzeug wheel "
    "audioread cffi cloudpickle cymem cytoolz ipython-genutils llvmlite markupsafe murmurhash pexpect plac preshed "
    "ptyprocess pycparser pywavelets termcolor thinc toolz traitlets wcwidth wrapt".split()
)
_SMALLEST_FREEZE = 10


def read(root: Path) -> Listing:
    found = [file for folder in files.enclosing_folders(root) for file in pins.requirement_files(folder)]
    if not found:
        found = [*root.glob("[!.]*/requirements.txt")] or [*root.glob("[!.]*/[!.]*/requirements.txt")]
    listing = Listing(root)
    for file in sorted(filter(Path.is_file, found), key=_precedence):
        start = len(listing.packages)
        manifests.READERS.get(file.name, manifests.READERS.get(file.suffix, text.read_file))(file, listing)
        own = listing.packages[start:]
        # Those of a subfolder may belong to its documentation, or to someone else's code that was copied in.
        is_below = root in file.parent.parents and file.parent.name != "requirements"
        stem = file.stem.lower().replace("_", "-")
        if is_below or _FOR_DEVELOPERS.search(stem) or _FOR_THE_SYSTEM.search(stem) or _is_freeze(own):
            listing.packages[start:] = [one._replace(is_demand=False) for one in own]
    listing.packages += [one for file in hints.readmes([root]) for one in text.commands_in_prose(file, listing)]
    return listing


def _precedence(file: Path) -> tuple[int, bool, Path]:
    """Of two pins, the first counts."""
    return -len(file.parts) + (file.parent.name == "requirements") * 2, file.name.lower() != "requirements.txt", file


def _is_freeze(packages: list[Listed]) -> bool:
    pinned = {one.name for one in packages if one.specifier.startswith("==")}
    is_long = len(packages) >= _SMALLEST_FREEZE and len(pinned) * 2 > len(packages)
    return is_long and len(pinned & _TRACES_OF_A_FREEZE) >= 3
