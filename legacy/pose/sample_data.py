"""Stick figures in COCO's layout. Each limb has its own colour."""

import argparse
import json
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from legacy.common import samples
from legacy.pose import targets

# COCO's nose, then its left eye, ear, shoulder, elbow, wrist, hip, knee and ankle, in heights from the navel.
_NOSE = (0, -0.4)
_LEFT = [
    (0.04, -0.44),
    (0.08, -0.42),
    (0.12, -0.27),
    (0.24, -0.13),
    (0.3, 0.03),
    (0.08, 0.06),
    (0.12, 0.26),
    (0.13, 0.46),
]
FIGURE = np.array([_NOSE, *(point for x, y in _LEFT for point in ((x, y), (-x, y)))])
COLOURS = np.random.RandomState(0).randint(70, 256, (len(targets.LIMBS), 3)).tolist()


def generate(folder: Path, args: argparse.Namespace, random: np.random.RandomState) -> None:
    width, height = (64, 56) if args.preset == "small" else (480, 400)
    (folder / "annotations").mkdir()
    for split, count in ("train", args.count), ("val", max(args.count // 4, 1)):
        (folder / f"{split}2017").mkdir()
        images, annotations = [], []
        for index in range(count):
            points = (FIGURE + random.normal(0, 0.015, FIGURE.shape)) * height * random.uniform(0.7, 0.9)
            points += [width * random.uniform(0.3, 0.7), height / 2]
            keypoints = np.column_stack([points.round(), np.full(17, 2)]).astype(int)
            if index % 5 == 4:
                keypoints[random.randint(17)] = 0
            person = targets.parts(keypoints[None])[0]
            image = Image.new("RGB", (width, height), tuple(random.randint(0, 40, 3).tolist()))
            for limb, colour in zip(targets.LIMBS, COLOURS):
                if np.isfinite(person[list(limb)]).all():
                    ImageDraw.Draw(image).line(person[list(limb)].ravel().tolist(), tuple(colour), height // 18)
            name = f"{index:012d}.jpg"
            image.save(folder / f"{split}2017" / name, quality=90)
            images.append({"id": index, "file_name": name, "width": width, "height": height})
            annotations.append(
                {"id": index, "image_id": index, "category_id": 1, "keypoints": keypoints.ravel().tolist()}
            )
        document = {"images": images, "annotations": annotations, "categories": [{"id": 1, "name": "person"}]}
        (folder / "annotations" / f"person_keypoints_{split}2017.json").write_text(json.dumps(document))


if __name__ == "__main__":
    samples.main(generate, "coco", count=64)
