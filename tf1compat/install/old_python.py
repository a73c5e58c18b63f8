"""Installs an old Python from conda-forge, and packages into it."""

import platform
import subprocess
import sys
from collections.abc import Collection
from pathlib import Path

from tf1compat.errors import Error
from tf1compat.install import conda_forge, known, metadata
from tf1compat.install.current_packages import for_this_machine
from tf1compat.install.installer import Installer, Refused, gist, plain_environment

# The plain package of this one version holds the kernels for GPUs too, and is four times as large.
_SMALLER = {"tensorflow==1.15.0": "tensorflow-cpu==1.15.0"} if sys.platform == "linux" else {}
_CHECK = """
import sys
import tensorflow
for name in sys.argv[1:]:
    print("trying " + name)
    sys.stdout.flush()
    try:
        __import__(name)
    except Exception as error:
        print("%s\\t%r" % (name, error))
"""


def require_suitable_machine() -> None:
    if sys.platform not in ("linux", "darwin") or platform.machine() != "x86_64":
        raise Error(
            f"the old TensorFlow wheels run only on x86-64 Linux and macOS, and this is {platform.machine()} "
            f"{platform.system()}. Record on such a machine with `tf1 record --python`, and compare here"
        )


class OldPython:
    def __init__(self, version: str, folder: Path, installer: Installer) -> None:
        self.version, self._folder, self._installer = version, folder, installer
        self.executable = str(folder / "bin" / "python")
        self.site_packages = folder / "lib" / f"python{version}" / "site-packages"

    def create(self, packages: Collection[str]) -> None:
        """With the system libraries that these packages need."""
        wanted = [f"python={self.version}", "pip", "setuptools", "wheel"]
        # Only Python 3 finds the copy in its wheel, and a project may pin a soundfile from before those had one.
        wanted += ["libsndfile"] * ("soundfile" in packages or (self.version == "2.7" and "librosa" in packages))
        conda_forge.install(wanted, self._folder)

    def name_on_index(self, package: str) -> str:
        """RDKit's wheels had another name in the days of the old Pythons."""
        return "rdkit-pypi" if package == "rdkit" else for_this_machine(package)

    def installed(self) -> metadata.Installed:
        found = metadata.installed_in(self.site_packages)
        return {"tensorflow" if name == "tensorflow-cpu" else name: one for name, one in found.items()}

    def install(self, requirements: list[str], *, may_build: bool = True) -> None:
        """Without their dependencies. What is built sees the packages that are there, as it did then."""
        if self.version == "2.7":
            return self._install_with_pip(requirements, may_build)
        options = ["--no-deps", "--no-build-isolation" if may_build else "--no-build"]
        try:
            self._installer.install(requirements, *options, python=self.executable)
        except Refused as refusal:
            if len(requirements) > 1 or "Failed to build" not in str(refusal):
                raise
            # The pip of the day runs setup.py as the main script, which some of them count on.
            self._install_with_pip(requirements, may_build)

    def _install_with_pip(self, requirements: list[str], may_build: bool) -> None:
        if not requirements:
            return
        wheels_only = known.native_names() if may_build else [":all:"]
        options = ["--no-deps", "--no-compile", "--no-build-isolation", f"--only-binary={','.join(wheels_only)}"]
        located = [_SMALLER.get(one) or one.rpartition(" @ ")[2] for one in requirements]
        done = self._run(str(self._folder / "bin" / "pip"), "install", *options, *located, cwd=self._installer.root)
        if done.returncode and "connection broken" in done.stderr:
            raise Error(f"cannot reach the package index: {gist(done.stderr)}")
        if done.returncode:
            raise Refused(gist(done.stderr))

    def failing_imports(self, modules: list[str]) -> dict[str, str]:
        """Importing also compiles them, which an isolated run would do again each time."""
        done = self._run("-W", "ignore", "-c", _CHECK, *modules, cwd=self._folder)
        lines = done.stdout.splitlines()
        failures = {line.partition("\t")[0]: line.partition("\t")[2] for line in lines if "\t" in line}
        tried = [name for name in modules if f"trying {name}" in lines]
        if done.returncode and tried:
            crash = {tried[-1]: f"it ends Python with status {done.returncode}"}
            return failures | crash | self.failing_imports(modules[len(tried) :])
        if done.returncode:
            cause = "this processor lacks instructions that it needs" if done.returncode == -4 else gist(done.stderr)
            raise Error(f"the old TensorFlow is installed but does not run on this machine: {cause}")
        return failures

    def _run(self, *words: str, cwd: Path) -> subprocess.CompletedProcess[str]:
        own = {"PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0", "MPLBACKEND": "Agg"}
        return subprocess.run(
            [self.executable, "-s", *words],
            cwd=cwd,
            env=plain_environment() | own,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
