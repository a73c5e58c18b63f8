"""The three old releases that stand for all the others."""

import enum
import re

from tf1compat.errors import Error


class Era(enum.IntEnum):
    """Ordered, so that `era < Era.V1_15` reads as "before 1.15"."""

    V0_12 = 0
    V1_4 = 1
    V1_15 = 2

    def __str__(self) -> str:
        return ("0.12", "1.4", "1.15")[self]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @property
    def release(self) -> str:
        """The exact release whose behaviour this era reproduces."""
        return ("0.12.1", "1.4.1", "1.15.5")[self]

    @classmethod
    def of(cls, version: str) -> "Era":
        """The era of a version such as "0.10", "1.2.1" or "0.12.0rc1"."""
        match = re.fullmatch(r"[vr]?(\d+)\.(\d+)(\.(\d+|x|\*))?([-.]?(rc|a|b|dev|post)\d*)?", version.strip())
        if match:
            major, minor = int(match[1]), int(match[2])
            if major == 0 and 8 <= minor <= 12:
                return cls.V0_12
            if major == 1 and minor <= 15:
                return cls.V1_4 if minor <= 4 else cls.V1_15
        raise Error(f"unknown TensorFlow version {version!r}: give one from 0.8 to 0.12 or from 1.0 to 1.15")
