"""Runs uv, which looks up, downloads, builds and installs the packages."""

import copy
import os
import re
import subprocess
import sys
import tomllib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import uv

from tf1compat.errors import Error
from tf1compat.install import index_settings

# They would reach the Python that builds a package, or the old one.
_FOREIGN_VARIABLES = ("PYTHONPATH", "PYTHONHOME", "PYTHONDONTWRITEBYTECODE", "TF1COMPAT_SETTINGS", "TF2_BEHAVIOR")
_OLD_SETUPS = Path(__file__).with_name("old_setups")
_NO_CONNECTION = re.compile(r"Failed to (fetch|download)(?! and build)|Request failed|network (was|is) disabled")
# The old releases are looked up as for the machines that they ran on, so that everyone gets the same.
OLD_PLATFORM = ("--python-platform", "x86_64-manylinux_2_17")


class Refused(Exception):
    """No such version, or it cannot be built."""


class Candidate(NamedTuple):
    version: str
    wheels: list[str]

    @property
    def is_native(self) -> bool:
        return bool(self.wheels) and not any(name.endswith("-any.whl") for name in self.wheels)


def plain_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in _FOREIGN_VARIABLES}


class Installer:
    def __init__(self, root: Path, index_options: Sequence[tuple[str, str]]) -> None:
        variables, self._options = index_settings.for_uv(index_options)
        self.root, self._variables = root, variables | plain_environment()
        self._uv = uv.find_uv_bin()  # Here, since threads that look for it at once get in each other's way.

    def look_up(self, requirement: str, python: str, *options: str) -> Candidate:
        """The version that a requirement gives for a Python. Nothing is built."""
        words = ["compile", "-", "--no-deps", "--format", "pylock.toml", "--python-version", python, *OLD_PLATFORM]
        (found,) = tomllib.loads(self._run([*words, *options], [requirement], sys.executable))["packages"]
        return Candidate(found["version"], [one.get("url") or one["path"] for one in found.get("wheels", ())])

    def install(self, requirements: Iterable[str], *options: str | Path, python: str = sys.executable) -> None:
        if requirements := list(requirements):
            self._run(["install", "-r", "-", *map(str, options)], requirements, python)

    def with_main_index_only(self) -> "Installer":
        narrower = copy.copy(self)
        narrower._variables = {name: value for name, value in self._variables.items() if name != "UV_EXTRA_INDEX_URL"}
        return narrower

    def _run(self, words: list[str], requirements: list[str], python: str) -> str:
        done = subprocess.run(
            [self._uv, "pip", *words, *self._options, "--python", python, "--color", "never", "--no-progress"],
            input="\n".join(requirements),
            cwd=self.root,
            env=self._variables | ({"PYTHONPATH": str(_OLD_SETUPS)} if python == sys.executable else {}),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode == 0:
            return done.stdout
        if done.returncode < 0:
            raise Error(f"uv was ended by signal {-done.returncode}")
        message = done.stderr[max(done.stderr.find("error: "), 0) :]
        is_own_address = any(" @ " in requirement for requirement in requirements)
        if not is_own_address and "Failed to build" not in message and _NO_CONNECTION.search(message):
            raise Error(f"cannot reach the package index: {gist(message)}")
        if "Read-only file system" in message or "No space left" in message:
            raise Error(f"cannot install: {gist(message)}")
        raise Refused(gist(message))


def gist(output: str) -> str:
    """One line out of an installer's report: its causes, and the last exception of a build."""
    said = re.findall(r"^\s*(?:error|ERROR|cause): (.*)", output, re.MULTILINE)
    raised = re.findall(r"^\s*(\w+(?:Error|Exception): .*)", output, re.MULTILINE)
    parts = dict.fromkeys([*said[:2], *(raised or said)[-1:]] or output.strip().splitlines()[-1:])
    return ": ".join(part.strip()[:240] for part in parts)
