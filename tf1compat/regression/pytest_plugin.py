"""The `tf1_golden` fixture. Every pytest run loads this file, so it imports nothing more until the fixture is used."""

from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from tf1compat.regression.golden import Golden


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("tf1compat")
    group.addoption("--tf1-regenerate", action="store_true", help="write the goldens of tf1_golden afresh")
    group.addoption(
        "--tf1-python", metavar="INTERPRETER", help="the old Python that records them (that of tf1 install --old)"
    )


@pytest.fixture
def tf1_golden(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> "Golden":
    """Compares a run with a stored golden: `tf1_golden.run(SCRIPT, ARGS...)` or `tf1_golden.check(FILE)`."""
    from tf1compat.regression.golden import Golden, file_name

    regenerate, python = request.config.getoption("tf1_regenerate"), request.config.getoption("tf1_python")
    if python and not regenerate:
        pytest.fail("--tf1-python needs --tf1-regenerate", pytrace=False)
    folder = Path(request.path.parent, "goldens", request.path.stem)
    return Golden(folder / file_name(request.node.nodeid), tmp_path_factory.mktemp("tf1"), regenerate, python)
