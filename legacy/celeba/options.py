"""The command line of all three versions."""

import argparse

from legacy.common import arguments
from legacy.common.arguments import natural, positive

SMALL = {"image_size": 24, "batch_size": 4, "shards": 3, "steps": 10, "shuffle_buffer": 10}


def parse() -> argparse.Namespace:
    parser = arguments.new_parser("Writes CelebA as TFRecord shards, and reads batches from them for a GAN.")
    add = parser.add_argument
    add("--images", help="first write the shards from this folder of images")
    add("--attributes", help="list_attr_celeba.txt; otherwise looked for in and beside --images")
    add("--shards", type=positive, default=64, help="files to write")
    add("--force", action="store_true", help="replace the shards that are there")
    add("--data-dir", default="shards", help="folder of the data_* shards")
    add("--image-size", type=positive, default=128, help="side of the stored images")
    add("--batch-size", type=positive, default=64, help="images a batch")
    add("--shuffle-buffer", type=positive, default=10000, help="records")
    add("--steps", type=natural, default=100, help="batches to read")
    add("--log-every", type=positive, default=10, help="batches between lines of progress")
    add("--preview", help="draw the last batch into this PNG")
    add("--seed", type=natural, help="makes a run repeatable, by reading and parsing in order")
    add("--transpose", action="store_true", help="correction: the parser's three rows are the colour planes")
    add("--real-labels", action="store_true", help="correction: labels are the 40 attributes, not all -1")
    return arguments.parse(parser, SMALL)
