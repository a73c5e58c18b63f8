"""The command line of every sample_data.py."""

import argparse
from pathlib import Path
from typing import Callable

import numpy as np

from legacy.common import arguments
from legacy.common.errors import BadInput, reported

Generator = Callable[[Path, argparse.Namespace, np.random.RandomState], None]


def main(generate: Generator, subfolder: str, count: int) -> None:
    parser = arguments.new_parser(f"Writes learnable sample data to FOLDER/{subfolder}. Run the system from FOLDER.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=arguments.positive, default=count, help="training examples")
    parser.add_argument("--seed", type=arguments.natural, default=0, help="of the generator")
    args = parser.parse_args()
    with reported():
        target = args.folder / subfolder
        if target.exists():
            raise BadInput(f"{target} exists already; name another folder")
        target.mkdir(parents=True)
        generate(target, args, np.random.RandomState(args.seed))
        print(f"wrote {args.count} examples to {target}")
