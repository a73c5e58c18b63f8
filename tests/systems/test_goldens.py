import itertools

import pytest

from tools.systems import regression
from tools.systems.catalogue import ROOT, SYSTEMS, VERSIONS


@pytest.mark.parametrize(("name", "version"), list(itertools.product(SYSTEMS, VERSIONS)))
def test_version_matches_its_golden(name, version, plain_address):
    result = regression.run(SYSTEMS[name], version, plain_address)
    assert result.same, result.report()


def test_a_broken_port_is_caught(plain_address, tmp_path):
    source = SYSTEMS["colour_counts"].script("v1").read_text()
    broken = source.replace("/ 50 - 1", "/ 100 - 1").replace("Path(__file__).resolve().parents[2]", repr(str(ROOT)))
    assert "/ 100 - 1" in broken
    (tmp_path / "v1.py").write_text(broken)
    assert regression.run(SYSTEMS["colour_counts"], "v1", plain_address, tmp_path / "v1.py").exit_status == 1
