"""Batches of augmented images and their targets, from COCO's keypoint JSON."""

import argparse
import itertools
import json
import math
import os
from typing import Dict, Iterator, List, NamedTuple, Optional, Tuple

import numpy as np

from legacy.common.errors import BadInput
from legacy.common.files import open_image, read_text
from legacy.pose import options, targets
from legacy.pose.architecture import AFFINITIES, HEATMAPS, STRIDE

Batch = Tuple[np.ndarray, ...]  # images, heatmaps, affinities


class Picture(NamedTuple):
    where: str
    path: str
    people: np.ndarray


def batch_shapes(args: argparse.Namespace) -> List[Tuple[int, ...]]:
    grid = (args.batchsize, args.input_height // STRIDE, args.input_width // STRIDE)
    return [(args.batchsize, args.input_height, args.input_width, 3), (*grid, HEATMAPS), (*grid, AFFINITIES)]


def training_batches(args: argparse.Namespace, task: int = 0) -> Iterator[Batch]:
    """Endless. Each worker's `task` gives it its own order and augmentation."""
    pictures = read_annotations(args, "train")
    random = np.random.RandomState(None if args.seed is None else args.seed + task)
    order = (index for _ in itertools.count() for index in random.permutation(len(pictures)))
    return (_batch([pictures[next(order)] for _ in range(args.batchsize)], args, random) for _ in itertools.count())


def validation_cache(args: argparse.Namespace) -> List[Batch]:
    """Whole batches, unaugmented. A set smaller than one batch is repeated to fill it."""
    pictures = read_annotations(args, "val")
    count = min(max(len(pictures) // args.batchsize, 1), args.validation_batches)
    cycle = itertools.cycle(pictures)
    return [_batch(list(itertools.islice(cycle, args.batchsize)), args, None) for _ in range(count)]


def read_annotations(args: argparse.Namespace, split: str) -> List[Picture]:
    """The pictures in which someone has a labelled keypoint."""
    path = where = os.path.join(args.datapath, f"person_keypoints_{split}2017.json")
    people: Dict[int, List[np.ndarray]] = {}
    try:
        document = json.loads(read_text(path))
        files = {image["id"]: str(image["file_name"]) for image in document["images"]}
        for index, annotation in enumerate(document["annotations"]):
            where = f"{path}, annotations[{index}]"
            keypoints = np.array(annotation["keypoints"], np.float64)
            if keypoints.size != 17 * 3 or not np.isfinite(keypoints).all():
                raise BadInput(f"{where}: keypoints should be 51 numbers: x, y and visibility for each of 17")
            if annotation["image_id"] not in files:
                raise BadInput(f"{where}: no image has the id {annotation['image_id']!r}")
            if keypoints.reshape(17, 3)[:, 2].any():
                people.setdefault(annotation["image_id"], []).append(keypoints.reshape(17, 3))
    except json.JSONDecodeError as error:
        raise BadInput(f"{path}:{error.lineno}: not valid JSON at column {error.colno}: {error.msg}") from None
    except KeyError as error:
        raise BadInput(f"{where}: {error} is missing; this is not COCO's keypoint format") from None
    except (TypeError, ValueError) as error:
        raise BadInput(f"{where}: not COCO's keypoint format: {error}") from None
    if not people:
        raise BadInput(f"{path} has no labelled keypoints")
    folder = options.image_folder(args, split)
    pictures = [
        Picture(f"{path}, image {image_id}", os.path.join(folder, files[image_id]), targets.parts(np.array(keypoints)))
        for image_id, keypoints in people.items()
    ]
    for picture in pictures:
        if not os.path.isfile(picture.path):
            raise BadInput(f"{picture.where}: no such file: {picture.path}")
    return pictures


def _batch(pictures: List[Picture], args: argparse.Namespace, random: Optional[np.random.RandomState]) -> Batch:
    examples = [_example(picture, np.array([args.input_width, args.input_height]), random) for picture in pictures]
    return tuple(np.stack(part) for part in zip(*examples))


def _example(picture: Picture, size: np.ndarray, random: Optional[np.random.RandomState]) -> Batch:
    """One affine map fits the picture into `size` and, with `random`, scales, turns, shifts and mirrors it."""
    image = open_image(picture.path, picture.where).convert("RGB")
    scale, angle, shift, mirror = min(size / image.size), 0.0, np.zeros(2), 1
    if random is not None:
        scale *= random.uniform(0.8, 1.2)
        angle = math.radians(random.uniform(-15, 15))
        shift, mirror = random.uniform(-0.1, 0.1, 2) * size, int(random.choice([-1, 1]))
    turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    forward = scale * turn * [mirror, 1]
    offset = size / 2 + shift - forward @ image.size / 2

    backward = np.linalg.inv(forward)
    coefficients = np.column_stack([backward, -backward @ offset]).ravel().tolist()
    # Numbers stand for AFFINE and BILINEAR, whose names moved between Pillow's releases.
    warped = image.transform(tuple(size.tolist()), 0, coefficients, 2, fillcolor=(128, 128, 128))  # type: ignore[arg-type]
    people = (picture.people if mirror > 0 else picture.people[:, targets.MIRRORED]) @ forward.T + offset
    return (np.asarray(warped, np.float32), *targets.draw(people, size[1], size[0]))


def sample_pictures(batch: Batch, heatmaps: np.ndarray, affinities: np.ndarray) -> np.ndarray:
    """For TensorBoard: each input, its predicted parts in red and limbs in green, and the true ones."""

    def overlay(parts: np.ndarray, limbs: np.ndarray) -> np.ndarray:
        red, green = parts[..., :-1].max(axis=-1), abs(limbs).max(axis=-1)
        colours = np.stack([red, green, 0 * red], axis=-1).clip(0, 1).repeat(STRIDE, 1).repeat(STRIDE, 2)
        return 0.3 * batch[0] + 0.7 * 255 * colours

    return np.concatenate([batch[0], overlay(heatmaps, affinities), overlay(*batch[1:])], axis=2)[:4].astype(np.uint8)
