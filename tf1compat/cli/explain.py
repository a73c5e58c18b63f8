"""`tf1 explain`."""

import argparse
import json
import os
import re
import sys

from tf1compat.migration import explanation

EXAMPLES = """examples:
  tf1 explain tf.contrib.layers.batch_norm
  tf1 explain slim.conv2d"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Say what a name was in each era, whether `tf1 run` has it, and what a port writes for it."
    parser.epilog = EXAMPLES
    parser.add_argument("name", metavar="NAME", help="a name of TensorFlow 0.12 or 1.x, with or without `tf.`")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def execute(options: argparse.Namespace) -> int:
    facts = explanation.explain(explanation.old_name(options.name))
    print_safely(json.dumps(facts, indent=2) if options.json else explanation.as_text(facts))
    return 0


def print_safely(text: str) -> None:
    """Escapes what the terminal would obey or cannot show, and lets a reader such as `head` leave early."""
    text = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", lambda match: f"\\x{ord(match[0]):02x}", text)
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
