import re
import subprocess
import sys

import pytest

from tf1compat.migration import current
from tf1compat.migration.data import rules
from tf1compat.names.table import table
from tf1compat.releases import RELEASES
from tools import guide, old_releases, write_reference

TEXT = guide.GUIDE.read_text()
PATTERNS = guide.patterns(TEXT)


@pytest.mark.parametrize("name", PATTERNS)
def test_three_versions_print_the_stated_numbers(name, tf1, plain_python, tmp_path):
    pattern = PATTERNS[name]
    for version, script in pattern.scripts.items():
        folder = tmp_path if name == "Checkpoints" else tmp_path / version
        folder.mkdir(exist_ok=True)
        (folder / "block.py").write_text(script)
        if version == "legacy":
            result = tf1("run", "--tf", pattern.release, "block.py", cwd=folder)
        elif "tf.layers" in script.rpartition("session = tf.Session")[2] or "rnn_cell" in script:
            # These need their environment variable to be set before TensorFlow loads.
            result = subprocess.run([sys.executable, "block.py"], cwd=folder, capture_output=True, text=True)
        else:
            result = plain_python("block.py", cwd=folder)
        assert (result.returncode, result.stdout) == (0, pattern.output), (version, result.stderr)


@pytest.mark.slow
@pytest.mark.parametrize("name", PATTERNS)
def test_the_real_release_prints_them_too(name, tmp_path):
    try:
        command = [old_releases.interpreter(PATTERNS[name].release), "-c", PATTERNS[name].scripts["legacy"]]
    except SystemExit as absent:
        pytest.skip(str(absent))
    assert PATTERNS[name].output in subprocess.check_output(
        command, cwd=tmp_path, env=old_releases.environment(), text=True
    )


def test_every_block_is_one_that_runs():
    kinds = re.findall(r"^```(\w*)$", TEXT, re.MULTILINE)[::2]
    assert set(kinds) == {"console", "python", "text"} and kinds.count("python") == 4 + 3 * len(PATTERNS)


def test_names_in_the_prose_exist():
    prose = re.sub(r"(?s)```.*?```", "", TEXT)
    for name in set(re.findall(r"\btf\.([\w.]*\w)", prose)):
        assert any(table(release).find(name) for release in RELEASES) or current.exists(f"tf.{name}"), name


def test_check_points_to_headings_that_exist():
    assert all(f"\n### {rule.cells[0]}\n" in TEXT for rule in rules("guide.tsv", 1))


def test_the_page_of_names_is_current():
    assert write_reference.PAGE.read_text() == write_reference.page(), "run tools/write_reference.py"
