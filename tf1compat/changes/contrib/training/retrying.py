"""0.12's helpers for long-running distributed jobs."""

import contextlib
import time
from collections.abc import Iterator
from typing import Any

from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides


@provides("contrib.training.FailureTolerator")
class FailureTolerator:
    """Swallows some errors of a retried block, waiting longer after each, until too many come close together."""

    def __init__(
        self,
        limit: int = 5,
        init_delay: float = 5.0,
        backoff_factor: float = 2.0,
        forgive_after_seconds: float = 6000,
        handled_exceptions: Any = None,
    ) -> None:
        self.limit, self.delay, self.backoff, self.forgive_after = (
            limit,
            init_delay,
            backoff_factor,
            forgive_after_seconds,
        )
        self.handled = tuple(handled_exceptions or [tf.errors.AbortedError])
        self._failure_times: list[float] = []

    @contextlib.contextmanager
    def forgive(self) -> Iterator[None]:
        self._failure_times = [when for when in self._failure_times if time.time() - when < self.forgive_after]
        if self._failure_times:
            time.sleep(self.delay * self.backoff ** (len(self._failure_times) - 1))
        try:
            yield
        except self.handled as error:
            self._failure_times.append(time.time())
            if len(self._failure_times) >= self.limit:
                raise
            tf.logging.warning("Forgiving an exception: %s", error)
