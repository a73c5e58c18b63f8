"""Builds generated graphs on real releases and under `tf1 run`, and compares the seed that a next random op would get.

    python tools/seeded_graphs.py [--releases SPAN] [--graphs COUNT] [--first NUMBER]

The exit status is 1 if a graph gets another seed without the notice.
"""

import argparse
import collections
import json
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1])

from tf1compat.releases import span  # noqa: E402
from tools import preloaded  # noqa: E402
from tools.probes import running  # noqa: E402

GENERATOR = Path(__file__).with_name("probes") / "graph_generator.py"
SILENT = "other seed, no notice"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--releases", type=span, default="1.0 1.2 1.4 1.8 1.12 1.14 1.15", metavar="SPAN")
    parser.add_argument("--graphs", type=int, default=30, help="for each release")
    parser.add_argument("--first", type=int, default=0)
    options = parser.parse_args()
    tally: collections.Counter[str] = collections.Counter()
    with preloaded.serving("runner") as address:
        for index, release in enumerate(map(str, sorted(options.releases))):
            words = [str(GENERATOR), str(options.first + index * options.graphs), str(options.graphs)]
            launchers = running.on_old_release(release), running.under_runner(release, address)
            for old, new in zip(*(json.loads(launch(words, ".").stdout.splitlines()[-1]) for launch in launchers)):
                if "error" in old:
                    continue
                seed = "old seed" if old["seed"] == new.get("seed") else "other seed"
                outcome = f"{seed}, {'with the' if new.get('doubts') else 'no'} notice"
                tally[outcome] += 1
                if outcome == SILENT:
                    print(
                        f"{release}: {old['seed']} then, {new.get('seed') or new['error']} now",
                        *old["steps"],
                        sep="\n  ",
                    )
    print(*(f"{count:5}  {outcome}" for outcome, count in sorted(tally.items())), sep="\n")
    return int(tally[SILENT] > 0)


if __name__ == "__main__":
    sys.exit(main())
