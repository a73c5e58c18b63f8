"""The fixture, against a golden of format 2 that it recorded on the real 1.15."""

import shutil
from pathlib import Path

import pytest

import tf1compat

SCRIPT = Path(__file__).with_name("data") / "wide.py"
GOLDEN = Path(__file__).parents[1] / "goldens" / "recordings" / "format_2.h5"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    shutil.copy(SCRIPT, tmp_path)
    monkeypatch.chdir(tmp_path)


def test_an_unchanged_script_passes_and_writes_nothing(tf1_golden, tmp_path):
    report = tf1_golden.run("wide.py", golden=GOLDEN, tf="1.15").report()
    assert "drift by rounding alone, so a longer run gives them other values: bias" in report
    assert [path.name for path in tmp_path.iterdir()] == ["wide.py"]


def test_changed_inputs_and_updates_are_all_named(tf1_golden):
    with pytest.raises(pytest.fail.Exception) as failure:
        tf1_golden.run("wide.py", "rate", "scale", "initializer", "beta", golden=GOLDEN, tf="1.15")
    named = {line.split()[0] for line in str(failure.value).splitlines() if line.startswith("  ")}
    assert {"rate:0", "x:0", "weights", "weights/Adam"} <= named


def test_a_recording_of_format_2_opens_whole_and_is_small():
    assert GOLDEN.stat().st_size < 400_000  # Its variables take 3.6 MB a step.
    with tf1compat.Recording(GOLDEN) as recording:
        assert recording.complete and recording.about["versions"]["tensorflow"] == "1.15.5"
        assert [len(recording.values(step)) for step in range(len(recording))] == [11, 11]
        assert recording.values(0, "initial")["weights"].std() == pytest.approx(0.05, rel=0.05)
