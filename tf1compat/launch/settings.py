"""The settings of a run, which child processes inherit through the environment."""

import json
from typing import NamedTuple

from tf1compat.eras import Era

ENVIRONMENT_VARIABLE = "TF1COMPAT_SETTINGS"


class Settings(NamedTuple):
    era: Era
    python2: bool = False
    verbose: bool = False
    tuning: bool = True
    old_libraries: tuple[str, ...] = ()
    tf32: bool = False

    def encode(self) -> str:
        return json.dumps({**self._asdict(), "era": str(self.era)})

    @classmethod
    def decode(cls, text: str) -> "Settings":
        fields = json.loads(text)
        return cls(**{**fields, "era": Era.of(fields["era"]), "old_libraries": tuple(fields["old_libraries"])})
