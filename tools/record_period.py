"""Records what the scripts of tests/period/data print on the Python of their time, and seeded programs on 2.7.

python tools/record_period.py [SCRIPT_NAME...]
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1])

from tools import old_releases, python2_programs  # noqa: E402

TESTS = Path(__file__).resolve().parents[1] / "tests"
GOLDENS = TESTS / "goldens" / "period"
EVALUATE = """
import json, sys
for line in sys.stdin:
    try:
        value = eval(line)
        print json.dumps([line.strip(), repr(value).rstrip('L'), str(value)])
    except (ArithmeticError, ValueError) as error:
        print json.dumps([line.strip(), 'raises', type(error).__name__])
"""


def expression(draw: random.Random, depth: int) -> str:
    if depth == 0:
        whole = draw.randint(-20, 20)
        return draw.choice([f"({whole})", f"({whole}L)", f"({whole}.5)", f"({whole}.125)", f"0{abs(whole):o}", "True"])
    left, right = expression(draw, depth - 1), expression(draw, draw.randrange(depth))
    forms = [f"({left} {operator} {right})" for operator in "/ / / // % + - * < <>".split()]
    forms += [f"round({left})", f"round({left}, {draw.randint(-1, 2)})", f"cmp({left}, {right})", f"int({left})"]
    return draw.choice(forms)


def output_of(release: str, arguments: list[str], stdin: str = "") -> str:
    with tempfile.TemporaryDirectory() as folder:
        command = [old_releases.interpreter(release), "-B", *arguments]
        return subprocess.check_output(command, cwd=folder, env=old_releases.environment(), input=stdin, text=True)


def main() -> None:
    """The interpreter "neighbours" has the libraries that `tf1 install --old` gives a project for TensorFlow 1.12."""
    for folder, release in ("python2", "0.12-py2"), ("python3", "0.12"), ("neighbours", "neighbours"):
        for script in sorted((TESTS / "period" / "data" / folder).glob("*.py")):
            if script.stem in sys.argv[1:] or not sys.argv[1:]:
                (GOLDENS / f"{folder}-{script.stem}.txt").write_text(output_of(release, [str(script)]))
    real = python2_programs.outputs([old_releases.interpreter("0.12-py2"), "-B", "-W", "ignore"], range(40))
    (GOLDENS / "programs.json").write_text(json.dumps(real, indent=0) + "\n")
    draw = random.Random(0)
    expressions = "\n".join(expression(draw, draw.randint(1, 3)) for _ in range(600))
    rows = output_of("0.12-py2", ["-c", EVALUATE], expressions).splitlines()
    (GOLDENS / "arithmetic.json").write_text("[\n" + ",\n".join(json.dumps(json.loads(row)) for row in rows) + "\n]\n")


if __name__ == "__main__":
    main()
