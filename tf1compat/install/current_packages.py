"""Installs the current packages that the user's Python lacks, in versions that suit what it has."""

import contextlib
import ctypes.util
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from tf1compat.install import metadata
from tf1compat.install.installer import Installer, Refused


class Want(NamedTuple):
    may_compile: bool
    at_least: str | None = None


def for_this_machine(name: str) -> str:
    """OpenCV with windows does not even import where their libraries are missing, as on most servers."""
    if name.startswith("opencv-") and not name.endswith("-headless") and sys.platform == "linux":
        return name if all(map(ctypes.util.find_library, ("GL", "SM", "glib-2.0"))) else f"{name}-headless"
    return name


def install(
    installer: Installer,
    wanted: Mapping[str, Want],
    preferred: Mapping[str, str],
    folder: Path,
    say: Callable[[str], None],
) -> dict[str, str]:
    """Returns why, for each that cannot be installed."""
    host = metadata.of_this_python()
    fixed = {name: host[name].version for name in metadata.needed_by_tf1compat(host)}
    preferred = {for_this_machine(name): version for name, version in preferred.items()}
    failures: dict[str, str] = {}

    def attempt(names: list[str], versions: Mapping[str, str], *options: str) -> None:
        constraints = folder.with_name("constraints.txt")
        constraints.write_text("".join(f"{name}=={version}\n" for name, version in {**versions, **fixed}.items()))
        lines = [for_this_machine(name) + f">={wanted[name].at_least}" * bool(wanted[name].at_least) for name in names]
        installer.install(lines, "--target", folder, "-c", constraints, *options)

    folder.mkdir(parents=True)
    with _seen_as_installed(host, folder):
        for versions in [preferred, {}] if preferred else [{}]:
            with contextlib.suppress(Refused):
                attempt(list(wanted), versions, "--no-build")
                return failures
        for name, (may_compile, _) in wanted.items():
            tries = [(preferred, ["--no-build"]), ({}, ["--no-build"]), *[({}, [])] * may_compile]
            for versions, options in tries:  # type: ignore[assignment]
                if not options:
                    say(f"building {name} from its source, which can take many minutes; `--without {name}` skips it")
                try:
                    attempt([name], versions, *options)
                    failures.pop(name, None)
                    break
                except Refused as refusal:
                    failures[name] = str(refusal) if may_compile else "it has no wheel for this Python"
                    if not options and "No module named" in str(refusal):
                        # An old setup.py counts on what is installed, such as NumPy, without saying so.
                        tries.append(({}, ["--no-build-isolation"]))
    return failures


def complete_soundfile(installer: Installer, folder: Path) -> None:
    """Only its wheels for a platform bring libsndfile. Uv looks no further if an extra index has another."""
    installed = metadata.installed_in(folder).get("soundfile")
    if installed and not (folder / "_soundfile_data").exists():
        options = "--target", folder, "--no-deps", "--no-build", "--reinstall"
        with contextlib.suppress(Refused):
            installer.with_main_index_only().install([f"soundfile=={installed.version}"], *options)


@contextlib.contextmanager
def _seen_as_installed(host: metadata.Installed, folder: Path) -> Iterator[None]:
    """Uv looks only in the target folder, so the user's packages get an entry there that has no files."""
    entries = []
    for name, distribution in host.items():
        if text := distribution.read_text("METADATA"):
            entry = folder / f"{name.replace('-', '_')}-{distribution.version}.dist-info"
            entry.mkdir()
            (entry / "METADATA").write_text(text, encoding="utf-8")
            (entry / "RECORD").write_text(f"{entry.name}/METADATA,,\n{entry.name}/RECORD,,\n")
            entries.append(entry)
    yield
    for entry in entries:
        if not (entry / "WHEEL").exists():
            shutil.rmtree(entry, ignore_errors=True)
