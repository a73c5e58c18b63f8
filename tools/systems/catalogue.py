"""How each system is run for its golden."""

import shutil
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
GOLDENS = ROOT / "tests" / "goldens" / "systems"
VERSIONS = ("legacy", "v1", "tf2")
RTOL, ATOL = 1e-4, 1e-5


class System(NamedTuple):
    name: str
    release: str
    entry: str
    options: str
    samples: int  # How many sample files the golden is made from.
    steps: int
    watch: str = ""
    port_environment: dict[str, str] = {}

    def script(self, version: str) -> Path:
        return (
            ROOT / "legacy" / self.name / self.entry
            if version == "legacy"
            else ROOT / "ports" / self.name / f"{version}.py"
        )

    @property
    def golden(self) -> Path:
        return GOLDENS / f"{self.name}.h5"

    @property
    def recording_options(self) -> list[str]:
        return ["--steps", str(self.steps), "--variables", "ends", *(f"--watch={glob}" for glob in self.watch.split())]

    def copy_data_to(self, folder: Path | str) -> None:
        """The files are kept, not made again, since JPEG encoders differ."""
        shutil.copytree(GOLDENS / self.name, folder, dirs_exist_ok=True)


SYSTEMS = {
    system.name: system
    for system in [
        System(
            "segmentation",
            "0.12",
            "train.py",
            "--preset small --seed 1 --batch-size 2 --size 32 --lr 1e-4 --save-optimizer",
            4,
            3,
            "logits gradient/*",
        ),
        System(
            "pose",
            "1.15",
            "train.py",
            "--preset small --seed 1 --batchsize 2 --input-width 32 --input-height 32 --lr 1e-4 --validation-batches 1",
            4,
            3,
            "gradient/*",
        ),
        System(
            "lipread",
            "1.15",
            "train.py",
            "--preset small --seed 1 --batch_size 4 --num_clones 2 --optimizer momentum",
            16,
            6,
            "gradient/*",
            {"TF_ENABLE_ONEDNN_OPTS": "0"},  # Its kernel breaks ties in 3-D max pooling; see docs/systems.md.
        ),
        System("colour_counts", "1.4", "count.py", "--image_size 16", 4, 4),
        System("celeba", "1.15", "celeba.py", "--preset small --seed 1 --image-size 16", 9, 4),
    ]
}
