"""Python's side of chance.

The global generators of `random` and NumPy start from a recorded seed, which is as random as no seed. A replay starts
them from the same one, so the script's own inputs can be compared even if it never seeds them. Gym's
environments are seeded in the same way.
"""

import io
import itertools
import random
import re
import struct
import sys
import zlib

from .imports import after_import

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401

# Signs of chance that those two generators do not hold.
_OTHER_CHANCE = (
    r"(RandomState|default_rng|Random)\((?!\d)|urandom|SystemRandom|\b(uuid|secrets|threading|concurrent)\b"
    r"|multiprocessing|workers"
)
_HASH_ORDER = r"|\b(set|frozenset|hash)\("


class Dice(object):
    def __init__(self, seed):
        # type: (int) -> None
        self._seed = seed
        self._generators = {}  # type: dict[str, tuple[Callable[[], bytes], bytes]]
        self._seen_modules = set()  # type: set[str]
        self._has_other_chance = False
        self._take("python", random, lambda: struct.pack("<625I", *random.getstate()[1]))
        after_import("numpy.random", self._take_numpy)
        after_import("gym.utils.seeding", self._take_gym)
        after_import("gpflow.core.parentable", self._take_gpflow)

    def _take_numpy(self, module):
        # type: (Any) -> None
        self._take("numpy", module, lambda: struct.pack("<I", module.get_state()[2]) + module.get_state()[1].tobytes())

    def _take_gym(self, module):
        # type: (Any) -> None
        """An environment decides when an episode ends, and with that which step comes next."""
        make_generator, seeds = module.np_random, itertools.count(self._seed)
        module.np_random = lambda seed=None: make_generator(next(seeds) if seed is None else seed)

    def _take_gpflow(self, module):
        # type: (Any) -> None
        """It puts a random identifier into the name of each variable, by which two runs are paired."""
        numbers = itertools.count()
        module.uuid = type("uuid", (), {"uuid4": staticmethod(lambda: "%08x" % next(numbers))})

    def _take(self, name, module, read):
        # type: (str, Any, Callable[[], bytes]) -> None
        module.seed(self._seed)
        self._generators[name] = read, read()

    def describe(self, is_users):
        # type: (Callable[[str], bool]) -> dict[str, Any]
        """A checksum of each generator that has been used, and whether the script may have other sources of chance."""
        states = [(name, read(), start) for name, (read, start) in self._generators.items()]
        used = {name: zlib.crc32(state) & 0xFFFFFFFF for name, state, start in states if state != start}
        return {"generators": used, "other": self._finds_other_chance(is_users)}

    def _finds_other_chance(self, is_users):
        # type: (Callable[[str], bool]) -> bool
        if not self._has_other_chance and len(sys.modules) != len(self._seen_modules):
            pattern = _OTHER_CHANCE + _HASH_ORDER * bool(sys.flags.hash_randomization)
            modules = dict(sys.modules)
            for name in set(modules) - self._seen_modules:
                # A lazy module would load itself if it were asked.
                is_module = issubclass(type(modules[name]), type(sys))
                path = object.__getattribute__(modules[name], "__dict__").get("__file__") if is_module else None
                if isinstance(path, str) and is_users(path) and re.search(pattern, _source(path)):
                    self._has_other_chance = True
            self._seen_modules = set(modules)
        return self._has_other_chance


def _source(path):
    # type: (str) -> str
    try:
        with io.open(re.sub(r"\.pyc$", ".py", path), encoding="latin-1") as file:
            return file.read() if path.endswith((".py", ".pyc")) else ""
    except EnvironmentError:
        return ""
