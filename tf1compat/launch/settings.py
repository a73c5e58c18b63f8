"""The settings of a run, which child processes inherit through the environment."""

import json
from typing import Any, NamedTuple

from tf1compat.releases import Release

ENVIRONMENT_VARIABLE = "TF1COMPAT_SETTINGS"


class Settings(NamedTuple):
    release: Release
    python2: bool = False
    verbose: bool = False
    tuning: bool = True
    old_libraries: tuple[str, ...] = ()
    tf32: bool = False
    environment: str | None = None  # The folder that `tf1 install` built.
    own_folders: tuple[str, ...] = ()  # Those of the project that its setup.py would install.
    has_wheel: bool = False
    old_pins: tuple[str, ...] = ()  # The packages beside the real old release.
    predates_releases: bool = False  # The user named a version from 0.8 to 0.11.

    def encode(self) -> str:
        return json.dumps({**self._asdict(), "release": str(self.release)})

    @classmethod
    def decode(cls, text: str) -> "Settings":
        fields: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value for name, value in json.loads(text).items()
        }
        return cls(**{**fields, "release": Release.of(fields["release"])})
