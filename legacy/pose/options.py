"""The command line of all three versions, and of serve.py."""

import argparse
import os
import re
from typing import List

from legacy.common import arguments
from legacy.common.arguments import natural, positive, rate
from legacy.common.errors import BadInput
from legacy.pose.architecture import STRIDE

SMALL = {
    "batchsize": 4,
    "gpus": 2,
    "input_width": 56,
    "input_height": 48,
    "lr": 3e-3,
    "steps": 400,
    "log_every": 25,
    "validate_every": 100,
}


def _side(text: str) -> int:
    if positive(text) % STRIDE:
        raise argparse.ArgumentTypeError(f"must be a multiple of {STRIDE}, not {text}")
    return int(text)


def _hosts(text: str) -> List[str]:
    hosts = [host.strip() for host in text.split(",")]
    if not all(re.fullmatch(r"\S+:\d+", host) for host in hosts):
        raise argparse.ArgumentTypeError(f"expected HOST:PORT,HOST:PORT..., not {text}")
    return hosts


def data_parser(description: str) -> argparse.ArgumentParser:
    parser = arguments.new_parser(description)
    add = parser.add_argument
    add("--datapath", default="coco/annotations", help="folder with person_keypoints_{train,val}2017.json")
    add("--imgpath", help="folder with train2017/ and val2017/; otherwise the one above --datapath")
    add("--batchsize", type=positive, default=64, help="images a step, over all of a process's towers")
    add("--input-width", type=_side, default=432, help="pixels")
    add("--input-height", type=_side, default=368, help="pixels")
    add("--seed", type=natural, help="makes a run repeatable")
    return parser


def parse() -> argparse.Namespace:
    parser = data_parser("Trains OpenPose's multi-stage network on COCO keypoints.")
    add = parser.add_argument
    add("--gpus", type=positive, default=4, help="towers; they share the CPU where there are too few GPUs")
    add("--lr", type=rate, default=1e-4, help="Adam's learning rate, which falls to a third every --decay-steps")
    add("--decay-steps", type=positive, default=10000, help="see --lr")
    add("--steps", type=natural, default=500000, help="in all, counting earlier runs and other workers")
    add("--queue-size", type=positive, default=100, help="batches held ready")
    add("--remote-data", nargs="?", const="5555", metavar="ADDRESS", help="listen for serve.py at PORT or tcp://...")
    add("--remote-timeout", type=rate, default=120, help="seconds to wait for a remote batch")
    add("--modelpath", default="models/pose", help="folder for checkpoints")
    add("--logpath", help="folder for TensorBoard; otherwise --modelpath")
    add("--log-every", type=positive, default=100, help="steps between lines of progress")
    add("--validate-every", type=positive, default=1000, help="steps between validations and checkpoints")
    add("--validation-batches", type=positive, default=20, help="batches in the validation cache, at most")
    add("--ps-hosts", type=_hosts, help="parameter servers, as HOST:PORT,... (graph mode only)")
    add("--worker-hosts", type=_hosts, help="workers, as HOST:PORT,...")
    add("--job-name", choices=["ps", "worker"], default="worker", help="this process's job")
    add("--task-index", type=natural, default=0, help="this process's place in its job's list")
    args = arguments.parse(parser, SMALL)
    args.logpath = args.logpath or args.modelpath
    if args.batchsize % args.gpus:
        raise BadInput(f"--batchsize {args.batchsize} does not divide among {args.gpus} towers (--gpus)")
    hosts = args.ps_hosts if args.job_name == "ps" else args.worker_hosts or ["this process"]
    if args.task_index >= len(hosts or []):
        raise BadInput(f"--{args.job_name}-hosts has no task {args.task_index}")
    return args


def image_folder(args: argparse.Namespace, split: str) -> str:
    return os.path.join(args.imgpath or os.path.dirname(os.path.abspath(args.datapath)), f"{split}2017")
