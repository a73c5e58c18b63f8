import pytest

from tf1compat.names.table import table
from tf1compat.releases import RELEASES
from tools import api_coverage


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_every_name_is_there_with_its_signature_or_has_a_reason(release, runner_address):
    assert api_coverage.unexplained(api_coverage.survey(table(release).public, release, runner_address), release) == []


@pytest.mark.parametrize(
    ("release", "absent"), [("0.12", "layers estimator data"), ("1.4", "mul pack io"), ("1.15", "mul concat_v2")]
)
def test_names_of_other_releases_are_absent(release, absent, run_old):
    result = run_old(
        f"import tensorflow as tf\nprint([n for n in {absent.split()} if hasattr(tf, n) or n in dir(tf)])", tf=release
    )
    assert result.stdout == "[]\n"
