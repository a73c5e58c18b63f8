"""Prints marshalled functions with their results. Its output on each old Python is in saved_functions.jsonl."""

import base64
import json
import marshal
import sys
import threading


def loops(x, scale=2, *more, **named):
    total, table = 0, {"a": 1, "b": x[0]}
    for index, value in enumerate(x):
        if value > 3 and index or value == 0:
            break
        total += value * scale
    while total < 9:
        total += 4
    table["c"] = [y + total for y in x if y != 2]
    return total, table, dict(named, z=len(more)), {str(k): -k for k in x}


def calls(x):
    import math

    with threading.Lock():
        a, b = x[:2]
        a, b = b, a
    inner = lambda y, z=b: y * a - z  # noqa: E731
    spread = max(*x, **{"key": inner})
    return math.sqrt(a), spread, sum(inner(y) for y in x), 1 < a <= 2, x[::-1], x[1:], 7 / 2, a / 4, None or 2**70


FUNCTIONS = [loops, calls, lambda x: sorted(x, reverse=True)[0] if x else "none"]
if __name__ == "__main__":
    saved = [
        [base64.b64encode(marshal.dumps(one.__code__)).decode(), one.__defaults__, one([1, 2, 5])] for one in FUNCTIONS
    ]
    print(json.dumps({"python": sys.version[:3], "saved": saved}))
