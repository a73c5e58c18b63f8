"""Runs one version of a system, and compares it with the golden."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import tf1compat
from tools import preloaded
from tools.systems.catalogue import ATOL, RTOL, System

# What a port need not have: the parts of a gradient's mean, and Adam's powers, which Keras takes from its step count.
_NOT_PORTED = ["gradient/*/input", "gradient/*/reduction_indices"]
_NOT_NATIVE = ["@random", "beta?_power"]


def run(system: System, version: str, plain_address: str, script: Path | None = None) -> Any:
    """The comparison. Nothing is replayed into the graph versions: their seeds must give the old draws."""
    script, options = script or system.script(version), system.options.split()
    ignored = _NOT_PORTED + (_NOT_NATIVE + ["batch:0"] * (system.name == "celeba")) * (version == "tf2")
    with tempfile.TemporaryDirectory() as folder:
        system.copy_data_to(folder)
        output = Path(folder, "run.h5")
        where = ["--tf", system.release] if version == "legacy" else ["--python", sys.executable]
        words = ["-m", "tf1compat", "record", "-o", str(output), *where, *system.recording_options, str(script)]
        if version == "tf2":
            words = [str(Path(__file__).with_name("native.py")), system.name, str(output)]
        if version == "tf2" and not system.port_environment:
            result = preloaded.run(plain_address, [*words, *options], cwd=folder)
        else:
            environment = os.environ | ({} if version == "legacy" else system.port_environment)
            command = [sys.executable, *words, *options]
            result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        if result.returncode:
            raise RuntimeError(f"{script} failed:\n{result.stderr[-3000:]}")
        return tf1compat.compare(system.golden, output, rtol=RTOL, atol=ATOL, ignore=ignored)
