"""The settings of a run, which child processes inherit through the environment."""

import json
from typing import NamedTuple

from tf1compat.releases import Release

ENVIRONMENT_VARIABLE = "TF1COMPAT_SETTINGS"


class Settings(NamedTuple):
    release: Release
    python2: bool = False
    verbose: bool = False
    tuning: bool = True
    old_libraries: tuple[str, ...] = ()
    tf32: bool = False

    def encode(self) -> str:
        return json.dumps({**self._asdict(), "release": str(self.release)})

    @classmethod
    def decode(cls, text: str) -> "Settings":
        fields = json.loads(text)
        return cls(
            **{**fields, "release": Release.of(fields["release"]), "old_libraries": tuple(fields["old_libraries"])}
        )
