"""Cartoon faces and their list_attr_celeba.txt. Attribute 0 is a smile, and attribute 1 a dark backdrop."""

import argparse
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from legacy.celeba import options
from legacy.celeba.shards import ATTRIBUTES
from legacy.common import samples


def generate(folder: Path, args: argparse.Namespace, random: np.random.RandomState) -> None:
    size = (options.SMALL["image_size"],) * 2 if args.preset == "small" else (178, 218)
    lines = [str(args.count), " ".join(f"Attribute_{index}" for index in range(ATTRIBUTES))]
    for index in range(1, args.count + 1):
        attributes = random.choice([-1, 1], ATTRIBUTES)
        face = Image.new("RGB", (178, 218), "black" if attributes[1] > 0 else "white")
        draw = ImageDraw.Draw(face)
        draw.ellipse((30, 35, 148, 185), fill=tuple(random.randint(90, 240, 3).tolist()))
        # Unequal eyes show which pictures were flipped.
        draw.ellipse((52, 76, 80, 104), fill="navy")
        draw.ellipse((105, 85, 117, 97), fill="navy")
        draw.chord((60, 120, 118, 165), *((0, 180) if attributes[0] > 0 else (180, 360)), fill="darkred")
        face.resize((size[0], size[1])).save(folder / f"{index:06d}.jpg", quality=92)
        lines.append(f"{index:06d}.jpg " + " ".join(f"{value:2d}" for value in attributes))
    (folder / "list_attr_celeba.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    samples.main(generate, "images", count=48)
