"""A process has one era, so old code runs in forks of a process that has TensorFlow loaded."""

import textwrap

import pytest

from tools import preloaded


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests marked slow")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        for item in items:
            if item.get_closest_marker("slow"):
                item.add_marker(pytest.mark.skip(reason="needs --slow"))


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def runner_address():
    with preloaded.serving("runner") as address:
        yield address


@pytest.fixture(scope="session")
def tf1(runner_address):
    """`tf1("run", script, cwd=..., env=..., stdin=...)` gives a CompletedProcess."""
    return lambda *arguments, **options: preloaded.run(runner_address, ["-m", "tf1compat", *arguments], **options)


@pytest.fixture(scope="session")
def plain_address():
    with preloaded.serving("plain") as address:
        yield address


@pytest.fixture(scope="session")
def plain_python(plain_address):
    """The same for `python` with stock TensorFlow."""
    return lambda *arguments, **options: preloaded.run(plain_address, arguments, **options)


@pytest.fixture
def run_old(tf1, tmp_path):
    """Runs source text as script.py, in tmp_path."""

    def run(source, tf="1.15", python2=False, arguments=(), **options):
        (tmp_path / "script.py").write_text(textwrap.dedent(source))
        dialect = "--python2" if python2 else "--no-python2"
        return tf1("run", "--tf", tf, dialect, "script.py", *arguments, cwd=tmp_path, **options)

    return run
