"""The list of repositories. Each has a function that writes toy data into its checkout and says what to run."""

import importlib
from collections.abc import Callable
from typing import NamedTuple

FIELDS = (
    "vision",
    "image_generation",
    "language",
    "speech",
    "recommenders",
    "graphs",
    "reinforcement",
    "science",
    "libraries",
)


class Program(NamedTuple):
    command: str
    folder: str = "."  # Where its README says to run it.
    steps: int = 4  # More where the first ones do not train.
    demo: str = ""  # A script that starts from a checkpoint.


Prepare = Callable[[], Program]


class Repository(NamedTuple):
    name: str
    commit: str
    prepare: Prepare

    @property
    def folder_name(self) -> str:
        return self.name.replace("/", "+")


_listed: list[Repository] = []


def repository(name: str, commit: str) -> Callable[[Prepare], Prepare]:
    def add(prepare: Prepare) -> Prepare:
        _listed.append(Repository(name, commit, prepare))
        return prepare

    return add


def load() -> list[Repository]:
    for field in FIELDS:
        importlib.import_module(f"tools.repositories.{field}")
    return _listed
