"""Builds the real old release on its own Python, with a project's requirements as they were."""

import contextlib
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from packaging.specifiers import SpecifierSet

from tf1compat.errors import Error
from tf1compat.install import choosing, conda_forge, environments, known, store
from tf1compat.install.installer import Installer, Refused
from tf1compat.install.lock import NAME, Choice, Lock, pin
from tf1compat.install.old_python import OldPython
from tf1compat.install.wishes import Limit, Wish, Wishes

# NumPy 1.16.2 and SciPy 1.2.1: the last with all that code of the years before relies on, such as imread and
# np.load of pickles.
_NATIVE_DAY = "2019-03-01"
# By NumPy's minor version. Its neighbours work with one for about two years.
_NUMPY_SERVED_UNTIL = {11: "2018-03-01", 12: "2019-01-01", 13: "2019-06-01", 14: "2020-01-01", 15: "2020-07-01"}
# Their later versions do not say that they need Python 3.
_LAST_FOR_PYTHON_2 = {"atari-py": "0.1.7"}
_AT_ONCE = 4
# Matplotlib does this by itself only since 3.0.
_WITHOUT_SCREEN = 'import os; "DISPLAY" in os.environ or os.environ.setdefault("MPLBACKEND", "Agg")'
_WITH_PROGRAMS = 'import os, sys; os.environ["PATH"] = "%s:%s/programs/bin" % (os.getenv("PATH", ""), sys.prefix)'


def build(installer: Installer, lock: Lock, wishes: Wishes, last_commit: str, say: Callable[[str], None]) -> None:
    """Fills in the lock's section, unless that is done."""
    with store.building() as folder:
        python = OldPython(wishes.python, folder, installer)
        say(f"installing Python {wishes.python}")
        python.create(wishes.packages)
        walk = None
        if lock.sections["old"]:
            say(f"installing TensorFlow {lock.release.version} and {len(lock.sections['old']) - 1} more packages")
            _install_locked(python, lock)
        else:
            # Later packages need a later NumPy than 0.12 gets.
            day = max(_NATIVE_DAY, last_commit) if lock.release >= (1, 0) else _NATIVE_DAY
            walk = _Walk(installer, python, lock, wishes, day, say)
            walk.run()
        conda_forge.install_programs(lock.sections["old"], folder / "programs", say)
        lines = [*lock.own_folders(), _WITHOUT_SCREEN, _WITH_PROGRAMS, ""]
        (python.site_packages / "tf1-project.pth").write_text("\n".join(lines))
        say("trying it out")
        direct = [known.package(name) for name in wishes.packages if name in lock.sections["old"]]
        modules = [row.modules[0] for row in direct if row.modules]
        unknown = [row.name.replace("-", "_") for row in direct if not row.kind]
        modules += [name for name in unknown if (python.site_packages / name).is_dir()]
        while (errors := python.failing_imports(modules)) and walk and walk.add_undeclared(errors):
            pass
        if errors and walk:
            errors = walk.try_earlier_numpy(modules, errors)
        for module, error in errors.items():
            say(f"on the old release, `import {module}` fails: {error}")
        store.publish(folder, environments.old_link_of(lock))


def _install_locked(python: OldPython, lock: Lock) -> None:
    pins = [pin(python.name_on_index(name), choice) for name, choice in lock.sections["old"].items()]
    for one, refusal in _install_each(python, list(_install_each(python, pins))).items():
        raise Error(
            f"{NAME} lists {one}, which cannot be installed here ({refusal}): run `tf1 install --old --refresh`"
        )


def _install_each(python: OldPython, requirements: list[str]) -> dict[str, str]:
    """Returns why, for each that fails."""
    try:
        python.install(requirements)
    except Refused as refusal:
        if len(requirements) == 1:
            return {requirements[0]: str(refusal)}
        middle = len(requirements) // 2
        return _install_each(python, requirements[:middle]) | _install_each(python, requirements[middle:])
    return {}


class _Walk:
    def __init__(
        self, installer: Installer, python: OldPython, lock: Lock, wishes: Wishes, day: str, say: Callable[[str], None]
    ) -> None:
        self._installer, self._python, self._lock, self._wishes = installer, python, lock, wishes
        self._day, self._say = day, say
        self._extras: dict[str, set[str]] = {}
        self._needed_by_tensorflow: dict[str, Limit] = {}
        self._outgrown_pins: set[str] = set()  # They suited another version of the package that needs them.
        self._wheels_only = False

    def run(self) -> None:
        version = self._lock.release.version
        if self._python.version == "2.7" and version.startswith("1.15."):
            version = "1.15.0"  # The later ones were not built for Python 2.
        self._say(f"installing TensorFlow {version}")
        try:
            self._python.install([f"tensorflow=={version}"], may_build=False)
        except Refused as refusal:
            raise Error(f"cannot install TensorFlow {version} for Python {self._python.version}: {refusal}") from None
        self._lock.sections["old"]["tensorflow"] = Choice(version, "the project's release")
        own = list(choosing.wishes_of("tensorflow", self._python.installed(), self._python.version, ()))
        self._needed_by_tensorflow = {wish.name: Limit(wish.specifier, wish.why) for wish in own}
        wave = [*self._wishes.packages.values(), *own]
        # What cannot be built at first may need NumPy or Cython, or else has a later wheel.
        if failed := self._install_all(wave):
            self._install_all([Wish("cython", f"building {failed[0].name} may need it", is_direct=False)])
        for self._wheels_only in False, True:
            for wish in failed:
                del self._extras[wish.name]
            failed = self._install_all(failed)
        self._wheels_only = False

    def add_undeclared(self, errors: dict[str, str]) -> bool:
        """Installs the well-known packages for lack of which these modules fail. Returns whether there were any."""
        lacks = {module: re.search(r"No module named '?(\w+)", error) for module, error in errors.items()}
        rows = {module: known.provider_of(lack[1]) for module, lack in lacks.items() if lack}
        wave = [Wish(row.name, f"{module} imports it") for module, row in rows.items() if row]
        wave = [wish for wish in wave if wish.name not in self._extras and self._is_wanted(wish)]
        self._install_all(wave)
        return bool(wave) and all(wish.name in self._extras for wish in wave)

    def try_earlier_numpy(self, modules: list[str], errors: dict[str, str]) -> dict[str, str]:
        """A pinned package may lean on what the NumPy of a later day has dropped. Returns the errors that are left."""
        chosen, pins = self._lock.sections["old"], self._wishes.pins
        pinned = [row.name for row in map(known.package, pins) if errors.keys() & row.modules]
        if not pinned or "numpy" in pins or self._lock.day >= self._day:
            return errors
        later, day, self._day = chosen["numpy"], self._day, self._lock.day
        self._install([Wish("numpy", f"{pinned[0]} fails with a later one")])
        self._day = day
        with contextlib.suppress(Error):
            if (fewer := self._python.failing_imports(modules)).keys() < errors.keys():
                return fewer
        self._python.install([pin("numpy", later)])
        chosen["numpy"] = later
        return errors

    def _install_all(self, wave: list[Wish]) -> list[Wish]:
        failed = []
        while wave := self._wishes.without_twins(list(filter(self._is_wanted, wave)), self._extras):
            new = list({wish.name: wish for wish in reversed(wave) if wish.name not in self._extras}.values())
            failed += self._install(new)
            installed, following = self._python.installed(), list[Wish]()
            for wish in wave:
                if wish.name not in self._extras or not self._extras[wish.name] >= set(wish.extras):
                    self._extras.setdefault(wish.name, set()).update(wish.extras)
                    name = self._python.name_on_index(wish.name)
                    needed = list(choosing.wishes_of(name, installed, self._python.version, wish.extras))
                    following += needed
                    if needed and name in installed and not self._is_as_pinned(wish.name, installed[name].version):
                        self._outgrown_pins.update(one.name for one in needed if one.specifier)
            wave = following
        return failed

    def _is_as_pinned(self, name: str, version: str) -> bool:
        pins = self._wishes.pins.get(name, [])[:1]
        return all(SpecifierSet(limit.specifier).contains(version, prereleases=True) for limit in pins)

    def _is_wanted(self, wish: Wish) -> bool:
        kind = known.package(wish.name).kind
        if wish.name in self._needed_by_tensorflow and kind == "tensorflow":
            return True
        if kind == "backport":
            return self._python.version == "2.7" or (wish.name.startswith(("backports", "data")) and not wish.is_direct)
        is_useless = kind in ("tensorflow", "none") or (kind == "tool" and not known.package(wish.name).modules)
        return not is_useless and wish.name not in self._wishes.without

    def _install(self, wave: list[Wish]) -> list[Wish]:
        """Returns those that fail."""
        chosen, left_out = self._lock.sections["old"], self._lock.sections["old-left-out"]
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            choices = list(pool.map(self._choose, wave))
        if wave:
            self._say(f"installing {', '.join(sorted(wish.name for wish in wave))}")
        failures = _install_each(self._python, [requirement for requirement, _ in choices])
        installed = self._python.installed()
        for wish, (requirement, why) in zip(wave, choices):
            if requirement in failures or self._python.name_on_index(wish.name) not in installed:
                left_out[wish.name] = Choice("", f"{wish.why}, but: {failures.get(requirement, 'it has another name')}")
            else:
                chosen[wish.name] = Choice(installed[self._python.name_on_index(wish.name)].version, why, wish.url)
                left_out.pop(wish.name, None)
        return [wish for wish in wave if wish.name in left_out]

    def _end_of_pinned_numpy(self) -> str:
        pinned = re.match(r"==1\.(\d+)", "".join(limit.specifier for limit in self._wishes.pins.get("numpy", [])[:1]))
        return _NUMPY_SERVED_UNTIL.get(max(int(pinned[1]), 11), self._day) if pinned else self._day

    def _choose(self, wish: Wish) -> tuple[str, str]:
        """A requirement for the old Python, and why."""
        name, is_python2 = self._python.name_on_index(wish.name), self._python.version == "2.7"
        if wish.url:
            return f"{name} @ {wish.url}", wish.why
        if is_python2 and name in _LAST_FOR_PYTHON_2:
            return f"{name}=={_LAST_FOR_PYTHON_2[name]}", f"{wish.why}; the last that Python 2 can build"
        limits = choosing.limits_of(wish, self._wishes)
        same = self._lock.sections["period"].get(wish.name)
        if same and wish.name not in self._needed_by_tensorflow:
            limits = [Limit(f"=={same.version}", "as under tf1 run"), *limits]
        if wish.name in self._outgrown_pins and wish.specifier:
            limits = [Limit(wish.specifier, wish.why), *limits]
        if (first := self._needed_by_tensorflow.get(wish.name)) and first.specifier:
            limits = [first, *limits]
        # A pin with no wheel for this Python is best met by the next version that has one.
        limits = [near for limit in limits for near in (limit, *_near(limit))]
        wish, pythons = wish._replace(name=name, is_demand=False), [self._wishes.python3]
        needs_wheel = known.package(name).kind == "native" or self._wheels_only
        day = min(self._day, self._end_of_pinned_numpy()) if known.package(name).kind == "native" else self._day
        for options in [["--no-build"], []] if needs_wheel else [[]]:
            with contextlib.suppress(Refused):
                candidate, why, _ = choosing.choose(self._installer, wish, limits, pythons, day, *options)
                # Uv knows no Python 2, whose pip then takes the nearest that it can.
                return f"{name}{'<=' if is_python2 else '=='}{candidate.version}", why
        return name + wish.specifier, wish.why


def _near(limit: Limit) -> list[Limit]:
    match = re.fullmatch(r"==(\d+)\.(\d+)[\w.*]*", limit.specifier)
    return [Limit(f"=={match[1]}.{int(match[2]) + step}.*", "") for step in range(3)] if match else []
