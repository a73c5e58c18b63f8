"""The command line of all three versions."""

import argparse

from legacy.common import arguments
from legacy.common.arguments import natural, positive, rate

SMALL = {"batch_size": 4, "size": 48, "lr": 2e-3, "steps": 300, "log_every": 25}


def parse() -> argparse.Namespace:
    parser = arguments.new_parser("Trains DeepLab-LargeFOV on PASCAL VOC, then reports the mean IoU.")
    add = parser.add_argument
    add("--dataset", default="./dataset/", help="folder with train.txt, and perhaps val.txt")
    add("--network", help="pickled list of (name, shape); otherwise ./Network if there is one, or the preset's")
    add("--checkpoints", default="./checkpoint/", help="folder for checkpoints and predictions.png")
    add("--batch-size", type=positive, default=16, help="images a step")
    add("--size", type=positive, default=512, help="images are cropped or padded to this side")
    add("--lr", type=rate, default=1e-4, help="Adam's learning rate")
    add("--steps", type=natural, default=50000, help="in all, counting those of earlier runs")
    add("--save-every", type=positive, default=100, help="steps between checkpoints")
    add("--keep", type=positive, default=40, help="checkpoints kept")
    add("--log-every", type=positive, default=10, help="steps between lines of progress")
    add("--eval-images", type=natural, help="score only this many images")
    add("--seed", type=natural, help="makes a run repeatable")
    add("--save-optimizer", action="store_true", help="correction: keep Adam's state in checkpoints")
    add("--ignore-padding", action="store_true", help="correction: pad masks with 255, not with background")
    return arguments.parse(parser, SMALL)
