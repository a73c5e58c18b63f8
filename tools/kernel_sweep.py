"""Times single ops and their gradients, over generated shapes, under `tf1 run` and on the real 1.15.

It prints each that takes over twice as long as it did or gives other values, and then exits with 1.
"""

import argparse
import contextlib
import json
import math
import random
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

sys.path[0] = str(Path(__file__).resolve().parents[1])

import numpy as np  # noqa: E402

from tools import old_releases  # noqa: E402
from tools.benchmarks.measuring import HERE, TF1  # noqa: E402

KINDS = "conv2d conv2d conv2d conv3d transposed depthwise dilated batch_norm matmul".split()
KINDS += ["max_pool", "avg_pool", "max_pool3d", "avg_pool3d"]
_CHANNELS = [1, 3, 4, 8, 16, 20, 32, 64, 128, 256]
_MOST_PRODUCTS, _MOST_ELEMENTS = 4e8, 2e6
_SLOWEST, _ROUNDING = 2.0, 1e-4


def cases(seed: int) -> Iterator[dict[str, Any]]:
    pick = random.Random(seed).choice
    while True:
        kind = pick(KINDS)
        side = pick([2, 4, 7, 14, 28, 32, 57, 64, 128])
        image = pick([[side, side], [side, side], [side, pick([1, 9, 64, 300])]])
        width = pick([1, 2, 3, 3, 3, 4, 5, 7, 9] if "pool" not in kind else [2, 2, 3])
        window = pick([[width, width]] * 4 + [[width, pick([1, 15, image[1]])]] * ("pool" not in kind))
        if kind.endswith("3d"):
            image, window = [pick([1, 4, 9, 16]), *image], [pick([1, 2, 3]), *window]
        case: dict[str, Any] = {
            "kind": kind,
            "shape": [pick([1, 1, 2, 8, 32, 64]), *image, pick(_CHANNELS)],
            "outputs": pick([1, 1, 2] if kind == "depthwise" else _CHANNELS),
            "window": window,
            "stride": 1 if kind == "dilated" else pick([1, 1, 2, 2, 3]),
            "padding": pick(["SAME", "VALID"]) if kind != "dilated" and all(map(int.__le__, window, image)) else "SAME",
            "rate": pick([2, 4]),
            "open_batch": pick([False, True]),
            "frozen": pick([False] * 5 + [True]),
            "channels_first": kind != "matmul" and pick([False] * 7 + [True]),
        }
        elements = math.prod(case["shape"])
        if kind == "matmul":
            case.update(
                shape=pick([[elements // case["shape"][-1]], case["shape"][:2], case["shape"][:3]])
                + [pick([16, 100, 512])],
                window=[1],
            )
            elements = math.prod(case["shape"])
        outputs = elements / case["shape"][-1] * case["outputs"] * (case["stride"] ** 2 if kind == "transposed" else 1)
        if (
            max(elements, outputs) <= _MOST_ELEMENTS
            and elements * math.prod(case["window"]) * case["outputs"] <= _MOST_PRODUCTS
        ):
            yield case


def _ask(worker: Any, **request: Any) -> Any:
    print(json.dumps(request), file=worker.stdin, flush=True)
    answer = worker.stdout.readline()
    return json.loads(answer) if answer else sys.exit(f"{worker.args[0]} failed on {request}")


def _slowdown(workers: list[Any], part: str, rounds: int, seconds: float) -> float:
    times = [[_ask(worker, part=part, seconds=seconds) for worker in workers] for _ in range(rounds)]
    return statistics.median(new / old for old, new in times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("-k", dest="texts", action="append", default=[], help="only the cases whose JSON has this text")
    options = parser.parse_args()
    slowdowns, faults = defaultdict(list), 0
    with contextlib.ExitStack() as stack:
        pipes: Any = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        workers = [
            stack.enter_context(
                subprocess.Popen([*start, HERE / "kernel_worker.py"], env=old_releases.environment(), **pipes)
            )
            for start in ([old_releases.interpreter("1.15")], [*TF1, "run", "--tf", "1.15"])
        ]
        for _, case in zip(range(options.shapes), cases(options.seed)):
            if not all(text in json.dumps(case) for text in options.texts):
                continue
            old, new = (_ask(worker, case=case) for worker in workers)
            for part in old:
                slowdown = _slowdown(workers, part, 3, 0.01)
                if slowdown > 1.5:  # Measured again at length, since the machine's own noise reaches that far.
                    slowdown = _slowdown(workers, part, 7, 0.1)
                slowdowns[case["kind"]].append(slowdown)
                # A weight's gradient is a long sum of random terms, which may cancel.
                terms = math.prod(case["shape"][:-1]) if part == "weight gradient" else 1
                scale = max(np.abs(old[part]).max(), math.sqrt(terms))
                error = np.abs(np.subtract(old[part], new[part])).max() / scale
                if slowdown > _SLOWEST or not error <= _ROUNDING:
                    faults += 1
                    print(f"{part}: {slowdown:.1f} times as long, error {error:.1g}: {json.dumps(case)}", flush=True)
    for kind, found in [*sorted(slowdowns.items()), ("all", sum(slowdowns.values(), []))]:
        gain = 1 / statistics.geometric_mean(found)
        print(f"{kind:12}{len(found):5} ops, {gain:5.2f} times as fast, at worst {1 / max(found):.2f}")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
