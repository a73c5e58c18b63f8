"""Installs what the package index does not have: an old Python, and programs that libraries call."""

import asyncio
import os
import shutil
from collections.abc import Callable, Collection
from pathlib import Path

import yaml

from tf1compat.errors import Error

_CALL_GRAPHVIZ = {"pydot", "pydotplus", "pydot-ng", "graphviz"}


def install(wanted: list[str], folder: Path) -> None:
    import rattler

    async def solve_and_install() -> None:
        records = await rattler.solve([_channel()], wanted, virtual_packages=rattler.VirtualPackage.detect())
        await rattler.install(records, folder, show_progress=False)

    try:
        asyncio.run(solve_and_install())
    except Exception as error:  # Its exceptions have no base class of their own.
        raise Error(f"cannot get {wanted[0]} from conda-forge: {error}") from None


def install_programs(packages: Collection[str], folder: Path, say: Callable[[str], None]) -> None:
    """Those that these packages call, and that the machine lacks."""
    if _CALL_GRAPHVIZ.isdisjoint(packages) or shutil.which("dot"):
        return
    say("installing Graphviz, which draws the pictures of models")
    try:
        install(["graphviz"], folder)
    except Error as error:
        say(f"{error}. A script that draws one will fail until `dot` is on the PATH")


def _channel() -> str:
    """On the user's mirror, if conda is set up with one."""
    file = Path(os.environ.get("CONDARC") or "~/.condarc").expanduser()
    try:
        settings = yaml.safe_load(file.read_bytes())
        mirror = settings.get("custom_channels", {}).get("conda-forge") or settings.get("channel_alias")
    except (OSError, yaml.YAMLError, AttributeError):
        mirror = None
    mirror = os.environ.get("CONDA_CHANNEL_ALIAS") or mirror
    return f"{mirror.rstrip('/')}/conda-forge" if mirror else "conda-forge"
