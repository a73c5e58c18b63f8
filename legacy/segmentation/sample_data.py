"""Coloured boxes on noise, laid out like PASCAL VOC. A box's colour gives away its class."""

import argparse
import pickle
import sys
from pathlib import Path

import numpy as np
from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from legacy.common import samples
from legacy.segmentation import architecture, voc

COLOURS = {1: (210, 50, 40), 8: (40, 190, 60), 15: (50, 70, 220)}


def generate(folder: Path, args: argparse.Namespace, random: np.random.RandomState) -> None:
    side = 48 if args.preset == "small" else 448
    for subfolder in "JPEGImages", "SegmentationClass":
        (folder / subfolder).mkdir()
    for split, count in ("train", args.count), ("val", max(args.count // 4, 1)):
        lines = []
        for index in range(count):
            height, width = random.randint(side * 7 // 8, side * 9 // 8, 2)
            pixels, mask = random.normal(120, 6, (height, width, 3)), np.zeros((height, width), np.uint8)
            label = sorted(COLOURS)[index % len(COLOURS)]
            top, left = random.randint(1, side // 4, 2)
            bottom, right = np.array([top, left]) + random.randint(side // 2, side * 5 // 8, 2)
            mask[top - 1 : bottom + 1, left - 1 : right + 1] = voc.VOID
            mask[top:bottom, left:right] = label
            pixels[top:bottom, left:right] += np.array(COLOURS[label]) - 120

            image_name, mask_name = f"JPEGImages/{split}_{index}.jpg", f"SegmentationClass/{split}_{index}.png"
            Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(folder / image_name, quality=90)
            coloured = Image.fromarray(mask)
            coloured.putpalette(voc.PALETTE.tobytes())
            coloured.save(folder / mask_name)
            lines.append(f"{folder.name}/{image_name} {folder.name}/{mask_name}\n")
        (folder / f"{split}.txt").write_text("".join(lines))
    (folder / "Network").write_bytes(pickle.dumps(architecture.skeleton(args.preset), protocol=2))


if __name__ == "__main__":
    samples.main(generate, "dataset", count=48)
