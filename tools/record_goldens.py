"""Records the goldens of the five systems on the real old releases: `python tools/record_goldens.py [SYSTEM...]`.

Each is recorded twice and kept only if the two agree. The file itself names the release and the command.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1])

import tf1compat  # noqa: E402
from tools import old_releases  # noqa: E402
from tools.systems.catalogue import ATOL, GOLDENS, ROOT, RTOL, SYSTEMS, System  # noqa: E402


def make_data(system: System, folder: Path) -> None:
    folder.mkdir(parents=True)
    generator = ROOT / "legacy" / system.name / "sample_data.py"
    subprocess.run(
        [sys.executable, generator, ".", "--preset", "small", "--count", str(system.samples)], cwd=folder, check=True
    )
    if system.name == "celeba":
        command = [old_releases.interpreter(system.release), str(system.script("legacy")), *system.options.split()]
        subprocess.run(
            [*command, "--images", "images", "--steps", "0"], cwd=folder, env=old_releases.environment(), check=True
        )
        shutil.rmtree(folder / "images")


def record(system: System, output: Path) -> None:
    """From a folder that links to the sources, so that the recording holds no path of this machine."""
    with tempfile.TemporaryDirectory() as folder:
        system.copy_data_to(folder)
        shutil.copytree(ROOT / "legacy", Path(folder, "legacy"))
        os.symlink(
            Path(old_releases.interpreter(system.release)).parents[1], Path(folder, f"tensorflow-{system.release}")
        )
        command = [sys.executable, "-m", "tf1compat", "record", "-o", str(output)]
        command += ["--python", f"tensorflow-{system.release}/bin/python"]
        script = system.script("legacy").relative_to(ROOT)
        subprocess.run([*command, *system.recording_options, script, *system.options.split()], cwd=folder, check=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", choices=[*SYSTEMS, []], metavar="SYSTEM")
    for system in map(SYSTEMS.__getitem__, parser.parse_args().systems or SYSTEMS):
        if not (GOLDENS / system.name).exists():
            make_data(system, GOLDENS / system.name)
        with tempfile.TemporaryDirectory(dir=GOLDENS) as folder:
            first, second = Path(folder, "first.h5"), Path(folder, "second.h5")
            for path in first, second:
                record(system, path)
            result = tf1compat.compare(first, second, rtol=RTOL, atol=ATOL)
            if not result.same:
                print(f"{system.name} does not repeat on TensorFlow {system.release}:\n{result.report()}")
                return 1
            os.replace(first, system.golden)
    return 0


if __name__ == "__main__":
    sys.exit(main())
