"""Sorts a project's packages into those of its day, which it fetches, and those that stay current."""

import ctypes.util
import functools
import re
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tf1compat.errors import Error
from tf1compat.install import choosing, fitting, known, metadata
from tf1compat.install.installer import OLD_PLATFORM, Installer, Refused
from tf1compat.install.lock import Choice, Choices, pin
from tf1compat.install.wishes import Wish, Wishes

# The last that has pkg_resources whole in itself. Nothing else of it is kept.
PKG_RESOURCES = Choice("69.5.1", "only its pkg_resources, which old libraries import")
_AT_ONCE = 4


class _Native(Exception):
    pass


class Sorting:
    def __init__(
        self, installer: Installer, wishes: Wishes, day: str, scratch: Path, say: Callable[[str], None]
    ) -> None:
        self._installer, self._wishes, self._day, self._scratch, self._say = installer, wishes, day, scratch, say
        self._protected = metadata.needed_by_tf1compat(metadata.of_this_python())
        self.period: Choices = {}
        self.current: dict[str, Wish] = {}
        self.left_out: Choices = {}
        self.at_least: dict[str, str] = {}  # A current version must not be older than that of the day.
        self._extras: dict[str, set[str]] = {}

    def sort(self) -> None:
        wave = list(self._wishes.packages.values())
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            while wave := self._wishes.without_twins(wave, self._extras):
                new = {wish.name: wish for wish in reversed(wave) if wish.name not in self._extras}
                list(pool.map(self._place, reversed(new.values())))
                wave = [needed for wish in wave for needed in self._needs(wish)]

    def mentions(self, pattern: bytes) -> bool:
        files = (file for name in self.period for file in (self._scratch / name).rglob("*.py"))
        return any(re.search(pattern, file.read_bytes()) for file in files)

    def _needs(self, wish: Wish) -> list[Wish]:
        is_done = wish.name in self._extras and self._extras[wish.name] >= set(wish.extras)
        self._extras.setdefault(wish.name, set()).update(wish.extras)
        if is_done or wish.name not in self.period:
            return []
        installed = metadata.installed_in(self._scratch / wish.name)
        return list(choosing.wishes_of(wish.name, installed, self._wishes.python3, wish.extras))

    def _place(self, wish: Wish) -> None:
        kind = known.package(wish.name).kind
        if kind in ("tensorflow", "backport", "none") or (kind == "tool" and not wish.is_direct):
            return
        if wish.name in self._wishes.without:
            self.left_out[wish.name] = Choice("", "--without says so")
        elif wish.name == "mpi4py" and not ctypes.util.find_library("mpi"):
            # It would install, and then raise an error that code which can do without it does not expect.
            self.left_out[wish.name] = Choice("", f"{wish.why}, but this machine has no MPI library")
        elif kind != "period" and wish.name in self._protected:
            self.current[wish.name] = wish._replace(why=f"{wish.why}; TensorFlow itself needs today's")
        elif kind in ("native", "current", "tool"):
            self.current[wish.name] = wish
        else:
            try:
                self.period[wish.name] = self._fetch(wish, must_be_old=kind == "period")
            except _Native:
                self.current[wish.name] = wish._replace(why=f"{wish.why}; it has native code")
            except Refused as refusal:
                if kind == "period" or wish.url:
                    self.left_out[wish.name] = Choice("", f"{wish.why}, but: {refusal}")
                else:
                    self.current[wish.name] = wish._replace(why=f"{wish.why}; none of its day can be installed")

    def _is_native(self, wish: Wish) -> bool:
        try:
            return choosing.choose(self._installer, wish, (), [self._wishes.python3], self._day).candidate.is_native
        except Refused:
            return False

    def _fetch(self, wish: Wish, must_be_old: bool) -> Choice:
        choice = Choice("", wish.why, wish.url)
        limits, pythons = choosing.limits_of(wish, self._wishes), (self._wishes.python3, metadata.THIS_PYTHON)
        choose = functools.partial(choosing.choose, self._installer, wish, limits, pythons)
        if not wish.url:
            try:
                candidate, why, _ = first = choose(self._day)
            except Refused as refusal:
                if wish.is_demand and limits and self._is_native(wish):
                    raise _Native from None  # Its pin is not used, so it is no loss that the index has dropped it.
                if wish.is_demand and "matching" not in str(refusal):
                    raise Error(
                        f"{wish.why}, which the package index does not have ({refusal}). "
                        f"Correct it, or run `tf1 install --without {wish.name}`"
                    ) from None
                raise
            self.at_least[wish.name] = candidate.version
            if candidate.is_native and not must_be_old:
                raise _Native
            choice = Choice(candidate.version, why)
        self._say(f"fetching {pin(wish.name, choice)}")
        folder = self._scratch / wish.name
        install(self._installer, [pin(wish.name, choice)], folder)
        if not must_be_old and any(folder.rglob("*.so")) and not wish.url:
            raise _Native
        if wish.url:
            return choice._replace(version=metadata.installed_in(folder)[wish.name].version)

        def fetch(version: str, target: Path) -> None:
            install(self._installer, [f"{wish.name}=={version}"], target)

        if better := fitting.better_fit(folder, first, self._day, self._wishes.used_names, choose, fetch):
            shutil.rmtree(folder)
            fetch(better.candidate.version, folder)
            return Choice(better.candidate.version, better.why)
        return choice


def install(installer: Installer, pins: list[str], folder: Path | str) -> None:
    """As for an old Python where this one is refused: packages such as Sonnet 1 have wheels for no other."""
    try:
        installer.install(pins, "--no-deps", "--target", folder)
    except Refused as refusal:
        if len(pins) > 1:
            for one in pins:
                install(installer, [one], folder)
        elif "Failed to build" in str(refusal) or " @ " in pins[0]:
            raise
        else:
            installer.install(pins, "--no-deps", "--target", folder, "--python-version", "3.6", *OLD_PLATFORM)
