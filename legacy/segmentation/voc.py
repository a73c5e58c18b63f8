"""PASCAL VOC's lists, masks and score."""

import argparse
import os
from typing import Iterable, List, NamedTuple, Tuple

import numpy as np
from PIL import Image

from legacy.common import listing
from legacy.common.errors import BadInput
from legacy.common.files import open_image, replacing

VOID = 255
MEAN_BGR = np.array([104.00698793, 116.66876762, 122.67891434], np.float32)
# VOC deals a class number's bits out to red, green and blue in turn, from the top bit down.
PALETTE = np.array(
    [
        [sum((i >> (3 * turn + colour) & 1) << (7 - turn) for turn in range(3)) for colour in range(3)]
        for i in range(256)
    ],
    np.uint8,
)


class Example(NamedTuple):
    where: str
    image: str
    mask: str


class Dataset:
    """`train` and `val` are lists of examples. Without a val.txt, the training images are scored."""

    def __init__(self, args: argparse.Namespace, classes: int) -> None:
        self.classes = classes
        self.train = _read_examples(os.path.join(args.dataset, "train.txt"))
        val_list = os.path.join(args.dataset, "val.txt")
        self._has_val = os.path.exists(val_list)
        self.val = (_read_examples(val_list) if self._has_val else self.train)[: args.eval_images]

    def read_mask(self, path: bytes) -> np.ndarray:
        """Runs inside the graph. A bad mask comes back empty, which stops the pipeline; `check` then names it."""
        try:
            return read_mask(os.fsdecode(path), self.classes)[..., None]
        except BadInput:
            return np.zeros((0, 0, 1), np.uint8)

    def check(self) -> None:
        for example in self.train + self.val:
            read_mask(example.mask, self.classes, example.where)
        listing.check_images([(example.where, example.image) for example in self.train + self.val], ["JPEG"])

    def score(self, results: Iterable[Tuple[np.ndarray, np.ndarray, np.ndarray]], folder: str) -> None:
        """Prints the mean IoU of (input, mask, prediction) triples, and draws the first few."""
        confusion = np.zeros((self.classes, self.classes), np.int64)
        rows: List[np.ndarray] = []
        for image, mask, prediction in results:
            np.add.at(confusion, (mask[mask != VOID], prediction[mask != VOID]), 1)
            if len(rows) < 4:
                photograph = np.clip(np.round(image + MEAN_BGR), 0, 255).astype(np.uint8)[..., ::-1]
                rows.append(np.hstack([photograph, PALETTE[mask[..., 0]], PALETTE[prediction[..., 0]]]))
        if rows:
            picture = os.path.join(folder, "predictions.png")
            with replacing(picture) as partial:
                Image.fromarray(np.vstack(rows)).save(partial)
            source = "validation" if self._has_val else "training"
            print(f"mean IoU {mean_iou(confusion):.4f} on {len(self.val)} {source} images; see {picture}")


def mean_iou(confusion: np.ndarray) -> float:
    """Over the classes that occur in the masks or the predictions."""
    both = np.diag(confusion)
    either = confusion.sum(0) + confusion.sum(1) - both
    return float(np.mean(both[either > 0] / either[either > 0])) if either.any() else float("nan")


def _read_examples(path: str) -> List[Example]:
    return [
        Example(where, listing.locate(image, path, where), listing.locate(mask, path, where))
        for where, (image, mask) in listing.read_list(path, ["IMAGE.jpg", "MASK.png"])
    ]


def read_mask(path: str, classes: int, where: str = "") -> np.ndarray:
    """Class numbers from a palette, grey or VOC-coloured PNG. `decode_png` would give a palette's brightness."""
    image = open_image(path, where)
    mask = np.asarray(image.convert("RGB") if image.mode in ("RGBA", "LA") else image)
    if mask.ndim == 3:
        known = {(i, i, i): i for i in [*range(classes), VOID]}
        known.update({tuple(PALETTE[i].tolist()): i for i in [*range(classes), VOID]})
        colours, positions = np.unique(mask.reshape(-1, mask.shape[2]), axis=0, return_inverse=True)
        for colour in map(tuple, colours.tolist()):
            if colour not in known:
                raise BadInput(f"{where}: {path} has the colour {colour}, which is no class in VOC's palette")
        mask = np.array([known[tuple(colour)] for colour in colours.tolist()])[positions].reshape(mask.shape[:2])
    strays = mask[(mask >= classes) & (mask != VOID)]
    if strays.size:
        raise BadInput(f"{where}: {path} has the label {strays[0]}; labels run from 0 to {classes - 1}, or are {VOID}")
    return mask.astype(np.uint8)
