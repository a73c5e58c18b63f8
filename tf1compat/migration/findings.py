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
    BROKEN_BEFORE = "broken-before"  # It fails, in code that the program may never reach.
    UNVERIFIED = "unverified"
    DIFFERENCE = "difference"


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

    def in_code(self, may_be_unreached: bool) -> "Finding":
        """A failure blocks only where the program surely gets to it."""
        return self._replace(kind=Kind.BROKEN_BEFORE, blocks=False) if may_be_unreached and self.blocks else self
