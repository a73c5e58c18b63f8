"""One line of progress every few steps."""

import math
import time

from legacy.common.errors import BadInput


class Progress:
    def __init__(self, total: int, every: int, done: int = 0) -> None:
        self._total, self._every = total, every
        self._steps_timed, self._since = 0, time.perf_counter()
        if done:
            print(f"resuming after step {done}", flush=True)

    def report(self, step: int, **figures: float) -> None:
        """Call it once a step, counting from 1, and before saving: it refuses to go on after a NaN."""
        self._steps_timed += 1
        for name, value in figures.items():
            if not math.isfinite(value):
                raise BadInput(f"{name} is {float(value)} at step {step}; lower the learning rate, or check the data")
        if step % self._every == 0 or step >= self._total:
            now = time.perf_counter()
            pace = 1000 * (now - self._since) / self._steps_timed
            print(f"step {step}/{self._total}{describe(**figures)}  ({pace:.2f} ms/step)", flush=True)
            self._steps_timed, self._since = 0, now


def describe(**figures: float) -> str:
    return "".join(f"  {name} {float(value):.6g}" for name, value in figures.items())
