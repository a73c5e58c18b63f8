"""Reads and sets the variables of one session."""

from .graph_facts import unrestricted

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401

    from .graph_facts import GraphFacts  # noqa: F401


class SessionVariables(object):
    def __init__(self, facts, is_local):
        # type: (GraphFacts, bool) -> None
        self.facts, self._is_local = facts, is_local
        self.number = None  # type: int | None  # Sessions are counted as they make their first step.
        self.last_step = 0
        self.writers = {}  # type: dict[str, Any]  # The op that last updated each variable.
        self.every_step = None  # type: bool | None
        self.unsent = {}  # type: dict[str, Any]  # Initial values that wait for a step to succeed.
        self.setup = []  # type: list[dict[str, Any]]
        self.origins = {}  # type: dict[str, Any]  # The op of set-up that last wrote each variable.
        self.stale = set()  # type: set[str]  # Updated since they last held the reference's values.
        self.resynced = set()  # type: set[str]  # They hold the reference's values.
        self._fresh = None  # type: set[str] | None  # Set up since the last step; None before the first.
        self._uninitialized = set()  # type: set[str]

    def note_writes(self, writers, by_setup):
        # type: (dict[str, Any], bool) -> None
        self._uninitialized.difference_update(writers)
        self.resynced.difference_update(writers)
        if not by_setup:
            self.writers.update(writers)
            self.stale.update(name for name in writers if name in self.facts.variables)
            return
        self.origins.update(writers)
        if self._fresh is not None:
            self._fresh.update(writers)

    def read_fresh(self, run):
        # type: (Callable[..., Any]) -> dict[str, Any]
        """What set-up has written since the last step. A new session may also find values on a server."""
        fresh, self._fresh = self._fresh, set()
        return self.read(run, fresh) if fresh is None or fresh else {}

    def initialized(self):
        # type: () -> list[str]
        return [name for name in list(self.facts.variables) if name not in self._uninitialized]

    def read(self, run, only=None):
        # type: (Callable[..., Any], set[str] | None) -> dict[str, Any]
        return self._read(run, [name for name in self.initialized() if only is None or name in only])

    def _read(self, run, names):
        # type: (Callable[..., Any], list[str]) -> dict[str, Any]
        if not names:
            return {}
        try:
            with unrestricted():
                return dict(zip(names, run([self.facts.variables[name].value for name in names])))
        except Exception as error:
            if type(error).__name__ not in ("FailedPreconditionError", "NotFoundError"):
                raise
        written = [name for name in names if name in self.origins or name in self.writers]
        if self._is_local and len(written) < len(names):
            self._uninitialized.update(set(names).difference(written))
            return self._read(run, written)
        # Asking which are initialized would add ops, so halve the list until the culprits stand alone.
        if len(names) == 1:
            self._uninitialized.update(names)
            return {}
        values = self._read(run, names[: len(names) // 2])
        values.update(self._read(run, names[len(names) // 2 :]))
        return values

    def write(self, run, values):
        # type: (Callable[..., Any], dict[str, Any]) -> None
        """Feeds each initializer. Variables that share an initial value take turns."""
        waiting = sorted(values)
        while waiting:
            feeds, targets, postponed = {}, [], []  # type: dict[str, Any], list[Any], list[str]
            for name in waiting:
                initializer = self.facts.variables[name].initializer
                if initializer.inputs[1].name in feeds:
                    postponed.append(name)
                else:
                    feeds[initializer.inputs[1].name] = values[name]
                    targets.append(initializer)
            with unrestricted():
                run(targets, feeds)
            waiting = postponed
