"""Every family of tests/probes gives under `tf1 run` what it gave on the real releases."""

import pytest

from tools.probes import checking, goldens, judging, running


@pytest.mark.parametrize(("family", "era"), goldens.recorded())
def test_family_matches_the_old_release(family, era, runner_address):
    count, reports = checking.check(family, era, runner_address)
    assert count and not reports, "\n".join(reports)


def test_every_family_is_recorded():
    assert {family for family, _ in goldens.recorded()} == set(running.families())


GOLDEN = {
    "values": [[["float", [2], [1.0, 2.0]]]],
    "gradients": {"x": ["float", [1], [0.5]]},
    "shapes": [[None, 2]],
    "ops": 4,
}


@pytest.mark.parametrize(
    "change",
    [
        {"values": [[["float", [2], [1.0, 2.001]]]]},
        {"values": [[["float", [1, 2], [1.0, 2.0]]]]},
        {"gradients": {}},
        {"gradients": "LookupError"},
        {"shapes": [None]},
        {"ops": 5},
        {"variables": {"w": ["float32", []]}},
        {"error": "ValueError"},
    ],
)
def test_the_judge_sees_each_kind_of_difference(change):
    assert not list(judging.differences(GOLDEN, GOLDEN, []))
    assert list(judging.differences(GOLDEN, GOLDEN | change, []))
