"""tf1.lock: what `tf1 install` chose for a project."""

import hashlib
import json
import os
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from tf1compat import side_files
from tf1compat.errors import Error
from tf1compat.releases import Release

NAME = "tf1.lock"
_FORMAT = 1
_HEADING = "# Written by `tf1 install`. Commit it, so that others get the same packages."
SECTIONS = ("period", "current", "left-out", "old", "old-left-out")


class Choice(NamedTuple):
    version: str
    why: str
    url: str = ""


Choices = dict[str, Choice]


@dataclass
class Lock:
    root: Path
    release: Release
    day: str
    wishes: str  # A digest of all that the choices follow from.
    options: dict[str, Any] = field(default_factory=dict)  # Those of `tf1 install`, which later runs keep to.
    files: dict[str, str] = field(default_factory=dict)  # A digest of each file of requirements.
    folders: list[str] = field(default_factory=list)
    python2: bool = False
    wheel: bool = False  # Whether the Python files of the old release are needed.
    sections: dict[str, Choices] = field(default_factory=lambda: {name: {} for name in SECTIONS})

    def pins(self, section: str) -> list[str]:
        return [pin(name, choice) for name, choice in sorted(self.sections[section].items())]

    def own_folders(self) -> list[str]:
        return [os.path.normpath(self.root / folder) for folder in self.folders]

    def changed_files(self) -> list[str]:
        return [name for name, known in self.files.items() if file_digest(self.root / name) != known]

    def text(self) -> str:
        top = {"format": _FORMAT, "tensorflow": str(self.release), "python2": self.python2, "day": self.day}
        top |= {"wheel": self.wheel, "folders": self.folders, "wishes": self.wishes}
        lines = [_HEADING, *(f"{key} = {_toml(value)}" for key, value in top.items())]
        tables: dict[str, dict[str, Any]] = {"options": self.options, "files": self.files}
        for section, choices in self.sections.items():
            tables[section] = {
                name: {key: value for key, value in choice._asdict().items() if value}
                for name, choice in sorted(choices.items())
            }
        for title, table in tables.items():
            lines += ["", f"[{title}]"] * bool(table) + [f"{_toml(key)} = {_toml(table[key])}" for key in table]
        return "\n".join([*lines, ""])

    def write(self) -> None:
        draft = self.root / f".{NAME}.{os.getpid()}"
        try:
            draft.write_text(self.text(), encoding="utf-8", errors="replace")
            draft.replace(self.root / NAME)
        finally:
            draft.unlink(missing_ok=True)


def pin(name: str, choice: Choice) -> str:
    return f"{name} @ {choice.url}" if choice.url else f"{name}=={choice.version}"


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def file_digest(file: Path) -> str:
    """Git may change the ends of lines."""
    try:
        return digest(side_files.read(file).decode("latin-1").split())
    except OSError:
        return ""


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(inner)}" for key, inner in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def nearest_root(start: Path) -> Path | None:
    """A lock does not reach into another checkout that lies below it, unless that is a submodule."""
    for folder in start, *start.parents:
        if os.path.isfile(folder / NAME):
            # A stranger's lock in a shared folder such as /tmp must not put their code on the path.
            owner = (folder / NAME).stat().st_uid
            return folder if owner in (start.stat().st_uid, os.getuid()) else None
        if os.path.isdir(folder / ".git"):
            break
    return None


def read(root: Path) -> Lock:
    file = root / NAME
    try:
        content = tomllib.loads(side_files.read(file).decode("utf-8-sig"))
        if content["format"] != _FORMAT:
            raise Error(f"{file} is of format {content['format']}, which needs a newer tf1compat")
        lock = Lock(root, Release.of(content["tensorflow"]), _checked(content["day"], r"\d{4}-\d\d-\d\d"), "")
        lock.wishes, lock.python2, lock.wheel = content["wishes"], content["python2"], content["wheel"]
        lock.options, lock.files = dict(content.get("options", {})), dict(content.get("files", {}))
        lock.folders = [_checked(folder, ".+") for folder in content["folders"]]
        for section in SECTIONS:
            for name, fields in content.get(section, {}).items():
                version, url = _checked(fields.get("version", ""), r"[\w.!+-]*"), _checked(fields.get("url", ""), ".*")
                lock.sections[section][_checked(name, r"\w[\w.-]*")] = Choice(version, str(fields.get("why")), url)
        return lock
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise Error(f"{file} cannot be read ({cause}): restore it, or run `tf1 install --refresh`") from None


def _checked(value: str, pattern: str) -> str:
    if not re.fullmatch(pattern, value):
        raise ValueError(f"{value!r} is not valid there")
    return value
