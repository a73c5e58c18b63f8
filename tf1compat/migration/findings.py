"""What a check finds."""

import enum
from typing import NamedTuple


class Kind(enum.Enum):
    """Worst first."""

    BLOCKED = "blocked"
    TRAP = "trap"
    CHANGE = "change"
    UNREADABLE = "unreadable"
    NOT_INSTALLED = "not-installed"
    DIFFERENCE = "difference"
    BROKEN_BEFORE = "broken-before"
    UNVERIFIED = "unverified"


class Place(NamedTuple):
    file: str
    cell: int | None
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}{f':cell {self.cell}' if self.cell else ''}:{self.line}:{self.column}"


class Finding(NamedTuple):
    """Equal findings at several places make one group."""

    kind: Kind
    name: str
    message: str
    blocks: bool = False
    replacement: str | None = None
    guide: str | None = None  # A heading of MIGRATION.md.
