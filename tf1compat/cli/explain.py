"""`tf1 explain`."""

import argparse
import json

from tf1compat.cli.printing import print_result
from tf1compat.migration import explanation

EXAMPLES = """examples:
  tf1 explain tf.contrib.layers.batch_norm
  tf1 explain slim.conv2d"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Say what a name was in each release, whether `tf1 run` has it, and what a port writes for it."
    parser.epilog = EXAMPLES
    parser.add_argument("name", metavar="NAME", help="a name of TensorFlow 0.12 or 1.x, with or without `tf.`")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def execute(options: argparse.Namespace) -> int:
    facts = explanation.explain(explanation.old_name(options.name))
    print_result(json.dumps(facts, indent=2) if options.json else explanation.as_text(facts))
    return 0
