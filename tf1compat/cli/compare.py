"""`tf1 compare`, and the options that `tf1 verify` shares with it."""

import argparse
import json
from collections.abc import Callable, Iterable

from tf1compat.cli.printing import print_result
from tf1compat.errors import Error
from tf1compat.regression.comparison import Comparison, examine
from tf1compat.regression.judge.findings import Findings
from tf1compat.regression.judge.tolerance import Tolerances
from tf1compat.regression.judge.walk import Rules
from tf1compat.regression.name_map import NameMap
from tf1compat.regression.report import summary
from tf1compat.regression.store.output import check_output

EXAMPLES = """exit status: 0 the same, 1 different, 2 could not compare

examples:
  tf1 compare old.h5 new.h5 --html report.html
  tf1 compare old/model.ckpt-100 new/model.ckpt-100 --ignore '*/Adam*' --tolerance 'conv1/*=1e-3,1e-5'"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Find where two recordings, checkpoints, .npz or HDF5 files first differ."
    parser.epilog = EXAMPLES
    parser.add_argument("reference", metavar="REFERENCE", help="the file that is taken to be right")
    parser.add_argument("candidate", metavar="CANDIDATE", help="the file to check")
    add_comparing_options(parser)


def add_comparing_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rtol", type=float, metavar="X", help="relative tolerance of floats (float32: 1e-4)")
    parser.add_argument("--atol", type=float, metavar="X", help="absolute tolerance of floats (float32: 1e-5)")
    parser.add_argument(
        "--tolerance", action="append", default=[], type=_tolerance, metavar="GLOB=RTOL,ATOL", help="for some tensors"
    )
    parser.add_argument("--only", action="append", default=[], metavar="GLOB", help="compare only these tensors")
    parser.add_argument("--ignore", action="append", default=[], metavar="GLOB", help="leave these tensors out")
    parser.add_argument("--map", metavar="FILE", help="lines of REFERENCE_NAME -> CANDIDATE_NAME")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("--html", metavar="FILE", help="write one self-contained page")


def execute(options: argparse.Namespace) -> int:
    inputs = [options.reference, options.candidate]
    return present(options, inputs, lambda rules: examine(options.reference, options.candidate, rules))


def present(options: argparse.Namespace, inputs: Iterable[str], find: Callable[[Rules], Findings]) -> int:
    """Checks the options, gets the findings, shows them in the forms asked for, and returns the exit status."""
    try:
        if options.html is not None:
            check_output(options.html, True, [*inputs, options.map])
        by_glob: dict[str, tuple[float, float]] = {}
        for glob, pair in options.tolerance:
            by_glob.pop(glob, None)
            by_glob[glob] = pair
        tolerances = Tolerances(options.rtol, options.atol, by_glob)
        result = Comparison(find(Rules(NameMap(options.map), tolerances, options.only, options.ignore)))
        if options.html is not None:
            result.write_html(options.html)
    except Error as error:
        if options.json:
            failure = {
                "version": summary.VERSION,
                "verdict": "inconclusive",
                "exit_status": 2,
                "problems": [str(error)],
            }
            print_result(json.dumps(failure, indent=2))
        raise
    print_result(json.dumps(result.as_dict(), indent=2) if options.json else result.report())
    return result.exit_status


def _tolerance(text: str) -> tuple[str, tuple[float, float]]:
    glob, _, numbers = text.rpartition("=")
    try:
        rtol, atol = map(float, numbers.split(","))
    except ValueError:
        glob = ""
    if not glob:
        raise argparse.ArgumentTypeError(f"expected GLOB=RTOL,ATOL, such as 'conv1/*=1e-3,1e-5', not {text!r}")
    return glob, (rtol, atol)
