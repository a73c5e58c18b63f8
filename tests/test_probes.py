"""The probes of tests/probes give under `tf1 run` what they gave on the real releases."""

import pytest

from tf1compat.releases import RELEASES, span
from tools.probes import checking, goldens, judging, running

CHECKED_WHOLE = span("0.12 1.4 1.15")


def assert_match(release, address, probes):
    reports = checking.check(release, address, probes)
    differing = [checking.described(report) for report in reports if report.differences]
    assert reports and not differing, "\n".join(differing)


@pytest.mark.parametrize(
    "release", [pytest.param(one, marks=[] if one in CHECKED_WHOLE else pytest.mark.slow) for one in RELEASES], ids=str
)
def test_every_probe_matches_the_old_release(release, runner_address):
    assert_match(release, runner_address, dict.fromkeys(running.families()))


@pytest.mark.parametrize("release", sorted(set(RELEASES) - CHECKED_WHOLE), ids=str)
def test_each_change_has_its_date(release, runner_address):
    probes = {family: goldens.at_a_change(family, release) for family in running.families()}
    assert_match(release, runner_address, probes)


def test_every_family_is_recorded():
    assert all(goldens.load(family, RELEASES[-1]) for family in running.families())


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
