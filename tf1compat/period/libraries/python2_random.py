"""Python 2 made every choice from one `random()`, so a seed gave other shuffles and samples than today."""

import math
import random
from typing import Any

from tf1compat.period.python2.runtime import border, hashing

_MOST_BY_ONE_DRAW = 2**53


class Random(random.Random):
    def seed(self, a: Any = None, version: int = 2) -> None:
        if a is not None and not isinstance(a, int):
            a = hashing.hash(a) % 2**64
        random.Random.seed(self, a)

    def randrange(self, start: Any, stop: Any = None, step: Any = 1) -> int:
        if stop is None and type(start) is int and 0 < start < _MOST_BY_ONE_DRAW:
            return int(self.random() * start)
        bounds = (start,) if stop is None else (start, stop, step)
        if any(int(bound) != bound for bound in bounds):
            raise ValueError("non-integer argument for randrange()")
        choices = range(*map(int, bounds))
        count = max(0, -((choices.start - choices.stop) // choices.step))
        if not count:
            raise ValueError(f"empty range for randrange() {bounds}")
        if count < _MOST_BY_ONE_DRAW:
            return choices[int(self.random() * count)]
        bits = int(1.00001 + math.log(count - 1, 2))
        return choices[next(drawn for drawn in iter(lambda: self.getrandbits(bits), None) if drawn < count)]

    def randint(self, a: Any, b: Any) -> int:
        if type(a) is type(b) is int and 0 <= b - a < _MOST_BY_ONE_DRAW - 1:
            return a + int(self.random() * (b - a + 1))
        return Random.randrange(self, a, b + 1)

    def choice(self, seq: Any) -> Any:
        return seq[int(self.random() * len(seq))]

    def shuffle(self, x: Any, random: Any = None) -> None:
        draw = random or self.random
        for last in range(len(x) - 1, 0, -1):
            chosen = int(draw() * (last + 1))
            x[last], x[chosen] = x[chosen], x[last]

    def sample(self, population: Any, k: int) -> list[Any]:  # type: ignore[override]
        count = len(population)
        if not 0 <= k <= count:
            raise ValueError("sample larger than population")
        # Which method it used depended on whether a list or a set would be smaller.
        if count <= 21 + (4 ** math.ceil(math.log(k * 3, 4)) if k > 5 else 0) or hasattr(population, "keys"):
            left, taken = list(border.ordered(population)), []
            for _ in range(k):
                index = int(self.random() * len(left))
                taken.append(left[index])
                left[index] = left[-1]
                left.pop()
            return taken
        if k and not hasattr(population, "__getitem__"):
            self.random()  # It drew an index before it found that a set has no items.
            population = tuple(population)
        indices: dict[int, None] = {}
        while len(indices) < k:
            indices[int(self.random() * count)] = None
        return [population[index] for index in indices]


def __getattr__(name: str) -> Any:
    """The module's functions, on the generator that `random.random` draws from."""
    if name.startswith("_"):
        raise AttributeError(name)
    return getattr(Random, name).__get__(random.random.__self__)  # type: ignore[attr-defined]
