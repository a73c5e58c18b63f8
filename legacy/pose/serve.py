"""Prepares batches in this process, and sends them to a trainer that was started with --remote-data."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from legacy.common import arguments, errors
from legacy.pose import coco, options, remote


def main() -> None:
    parser = options.data_parser(__doc__)
    parser.add_argument("--remote-data", default="5555", metavar="ADDRESS", help="the trainer's PORT or tcp://...")
    args = arguments.parse(parser, options.SMALL)
    batches = coco.training_batches(args)
    print(f"sending batches to {args.remote_data} until Ctrl-C", flush=True)
    remote.send(batches, args.remote_data)


if __name__ == "__main__":
    with errors.reported():
        main()
