"""Small old scripts, each with the last line that it printed on the real release named in its header."""

import json
import math
import re
from pathlib import Path

import pytest

CASES = Path(__file__).with_name("cases")
NAMES = [line.split("\t")[0] for line in (CASES / "INDEX.tsv").read_text().splitlines()[1:]]
# Each is explained in docs/known-differences.md.
KNOWN_TO_DIFFER = {"max_ignores_nan", "seeded_samplers"}


def assert_same(expected, actual, place):
    if isinstance(expected, dict):
        assert expected.keys() == actual.keys(), place
        for key in expected:
            assert_same(expected[key], actual[key], f"{place}.{key}")
    elif isinstance(expected, list):
        assert len(expected) == len(actual), place
        for index, pair in enumerate(zip(expected, actual)):
            assert_same(*pair, f"{place}[{index}]")
    elif isinstance(expected, float) and isinstance(actual, float):
        both_nan = math.isnan(expected) and math.isnan(actual)
        assert both_nan or math.isclose(expected, actual, rel_tol=1e-4, abs_tol=2e-5), (place, expected, actual)
    else:
        assert expected == actual, place


@pytest.mark.parametrize("name", NAMES)
def test_case_prints_what_the_old_release_printed(name, tf1, tmp_path, request):
    if name in KNOWN_TO_DIFFER:
        request.applymarker(pytest.mark.xfail(strict=True, reason="a known difference"))
    script = CASES / f"{name}.py"
    era, python2 = re.match(r"# tensorflow: ([\d.]+)(, python: 2)?", script.read_text()).groups()
    result = tf1("run", "--tf", era, "--python2" if python2 else "--no-python2", script, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert_same(json.loads(script.with_suffix(".json").read_text()), json.loads(result.stdout.splitlines()[-1]), name)
