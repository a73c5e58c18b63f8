"""Pictures that fade from a hue to grey. The label is the hue."""

import argparse
import sys
from pathlib import Path

import numpy as np
from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from legacy.common import samples

HUES = [(255, 0, 255), (255, 255, 0), (0, 255, 0), (0, 0, 255), (255, 0, 0), (0, 255, 255)]


def generate(folder: Path, args: argparse.Namespace, random: np.random.RandomState) -> None:
    side = 32 if args.preset == "small" else 320
    lines = []
    for index in range(args.count):
        label = index % len(HUES)
        height, width = random.randint(side, side * 3 // 2, 2)
        strength = np.linspace(1.3, -0.3, width).clip(0, 1)[:, None]
        grey = random.randint(0, 256, (height, 1, 1))
        name = f"{index}.png" if index % 4 == 3 else f"{index}.jpg"
        Image.fromarray((strength * HUES[label] + (1 - strength) * grey).astype(np.uint8)).save(folder / name)
        lines.append(f"{name} {label}\n")
    (folder / "train.txt").write_text("".join(lines))


if __name__ == "__main__":
    samples.main(generate, "data", count=24)
