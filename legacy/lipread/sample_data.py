"""A mouth that opens and shuts, and a spectrum that is loud while it is open. Impostors follow another rhythm."""

import argparse
import sys
from pathlib import Path

import h5py
import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from legacy.common import samples
from legacy.lipread.architecture import STORED_SHAPES


def opening(phase: float, frames: int) -> np.ndarray:
    return 0.55 + 0.4 * np.sin(phase + np.linspace(0, 2 * np.pi, frames))


def mouth(phase: float, random: np.random.RandomState) -> np.ndarray:
    y, x = np.mgrid[-1:1:60j, -1:1:100j]
    radius = (x / 0.7) ** 2 + (y / opening(phase, 9)[:, None, None]) ** 2
    return (200 - 160 * np.exp(-(radius**2)) + random.normal(0, 6, radius.shape)).astype(np.uint8)[..., None]


def speech(phase: float, random: np.random.RandomState) -> np.ndarray:
    """Energies in 40 bands, with their first and second differences."""
    energies = 2 * opening(phase, 15)[:, None] * np.hanning(40) + random.normal(0, 0.1, (15, 40))
    slope = np.gradient(energies, axis=0)
    return np.stack([energies, slope, np.gradient(slope, axis=0)], axis=-1)[:, :, None]


def generate(folder: Path, args: argparse.Namespace, random: np.random.RandomState) -> None:
    for split, count in ("train", args.count), ("test", max(args.count // 4, 4)):
        with h5py.File(folder / f"{split}.hdf5", "w") as file:
            file["labels"] = np.arange(count, dtype=np.int32) % 2
            for name, kind in ("mouth", "uint8"), ("speech", "float32"):
                shape = STORED_SHAPES[name]
                file.create_dataset(name, (count, *shape), kind, chunks=(1, *shape), compression="gzip")
            for row in range(count):
                phase = random.uniform(0, 2 * np.pi)
                file["mouth"][row] = mouth(phase, random)
                file["speech"][row] = speech(phase if row % 2 else phase + random.uniform(1, 2 * np.pi - 1), random)


if __name__ == "__main__":
    samples.main(generate, "data", count=160)
