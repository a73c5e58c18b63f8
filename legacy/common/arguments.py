"""Command lines with presets, and numbers that are checked as they are parsed."""

import argparse
import math
from typing import Any, Dict


def positive(text: str) -> int:
    return _whole_number(text, least=1)


def natural(text: str) -> int:
    return _whole_number(text, least=0)


def rate(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"must be above 0, not {text}")
    return float(text)


def _whole_number(text: str, least: int) -> int:
    if not least <= int(text) < 2**31:
        raise argparse.ArgumentTypeError(f"must be from {least} to {2**31 - 1}, not {text}")
    return int(text)


def new_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--preset", choices=["full", "small"], default="full", help="small changes the defaults")
    return parser


def parse(parser: argparse.ArgumentParser, small: Dict[str, Any]) -> argparse.Namespace:
    """`small` holds the defaults of `--preset small`."""
    if parser.parse_args().preset == "small":
        parser.set_defaults(**small)
    return parser.parse_args()
