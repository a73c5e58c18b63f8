import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

import h5py
import numpy as np
import pytest
from PIL import Image

import tf1compat
from tf1compat.cli import main

FILES = Path(__file__).parents[1] / "goldens" / "files"


@pytest.fixture
def status(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def compare(reference, candidate, *options):
        np.savez("a.npz", **reference)
        np.savez("b.npz", **candidate)
        return main(["compare", "a.npz", "b.npz", *options])

    return compare


@pytest.mark.parametrize(
    ("reference", "candidate", "options", "expected"),
    [
        ({"w": 100.0}, {"w": 100.9}, ["--rtol", "0.01", "--atol", "0"], 0),
        ({"w": 100.0}, {"w": 101.1}, ["--rtol", "0.01", "--atol", "0"], 1),
        ({"w": 100.0}, {"w": 101.1}, ["--tolerance", "w=0,2"], 0),
        ({"n": 10**9}, {"n": 10**9 + 1}, ["--rtol", "1"], 1),
        ({"s": "a"}, {"s": "b"}, [], 1),
        ({"w": 1.0}, {"w": np.nan}, ["--atol", "1e9"], 1),
        ({"w": np.inf}, {"w": -np.inf}, [], 1),
        ({"w": [1.0]}, {"w": [[1.0]]}, [], 1),
        ({"w": np.float32(1)}, {"w": np.float64(1)}, [], 1),
        ({"w": 1.0, "b": 1.0}, {"w": 1.0}, [], 1),
        ({"w": 1.0, "b": 1.0}, {"w": 1.0}, ["--ignore", "b"], 0),
        ({"w": 1.0}, {"kernel": 1.0}, [], 2),
    ],
)
def test_verdict(reference, candidate, options, expected, status):
    assert status(reference, candidate, *options) == expected


def test_a_map_matches_names(status, tmp_path):
    (tmp_path / "names.txt").write_text("conv*/weights -> conv*/kernel\n")
    assert status({"conv1/weights": 1.0}, {"conv1/kernel": 1.0}, "--map", "names.txt") == 0


def test_json_has_the_first_element_that_differs(status, capsys):
    status({"w": [[1.0, 2.0], [3.0, 4.0]]}, {"w": [[1.0, 2.0], [3.5, 9.0]]}, "--json")
    first = json.loads(capsys.readouterr().out)["first_divergence"]
    assert (first["name"], first["index"], first["elements_different"]) == ("w", [1, 0], 2)


def test_names_stay_text_in_the_page(status, tmp_path):
    name = "<script>alert(1)<script>"
    assert status({name: np.zeros([8, 8, 3])}, {name: np.ones([8, 8, 3])}, "--html", "page.html") == 1
    page = (tmp_path / "page.html").read_text()
    assert "<script" not in page and "&lt;script&gt;" in page and "data:image/png" in page


def test_plain_hdf5_and_damaged_files(tmp_path):
    np.savez(tmp_path / "a.npz", **{"layer/w": [1.0]})
    with h5py.File(tmp_path / "b.h5", "w") as file:
        file["layer/w"] = [1.0]
    assert tf1compat.compare(tmp_path / "a.npz", tmp_path / "b.h5").same
    (tmp_path / "b.h5").write_bytes((tmp_path / "b.h5").read_bytes()[:500])
    assert main(["compare", str(tmp_path / "a.npz"), str(tmp_path / "b.h5")]) == 2


def test_checkpoints_of_both_formats(tf1):
    assert tf1("compare", FILES / "1.4" / "v1" / "m-1", FILES / "1.4" / "v2" / "m-1").returncode == 0


def test_native_code_replays_a_reference_through_a_map(tmp_path):
    class Variable:
        def __init__(self, value):
            self.value, self.shape, self.dtype = np.float32(value), (), np.dtype("float32")

        def numpy(self):
            return self.value

        def assign(self, value):
            self.value = np.float32(value)

    def train(path, weight, own, **options):
        with tf1compat.Recorder(path, variables={own[0]: weight}, **options) as recorder:
            for _ in range(3):
                with recorder.step() as step:
                    weight.assign(weight.value * step.input(own[1], np.float32(np.random.rand())))
                    step.output("loss", weight.value)

    names = {"weights": "kernel", "batch:0": "x"}
    train(tmp_path / "old.h5", Variable(2), list(names))
    train(tmp_path / "new.h5", Variable(5), list(names.values()), replay=tmp_path / "old.h5", names=names)
    result = tf1compat.compare(tmp_path / "old.h5", tmp_path / "new.h5", names=names)
    assert result.same, result.report()


def test_a_recording_of_format_1_opens_whole():
    with tf1compat.Recording(FILES.parent / "systems" / "segmentation.h5") as recording:
        assert recording.complete and recording.about["versions"]["tensorflow"] == "0.12.1"
        assert [recording.values(step, "batch")["batch:0"].shape for step in range(len(recording))] == [
            (2, 32, 32, 3)
        ] * 3


def test_nothing_but_nan_proves_nothing(status):
    assert status({"loss": np.nan}, {"loss": np.nan}) == 2
    assert status({"loss": [np.nan, 1]}, {"loss": [np.nan, 1]}) == 0


@pytest.mark.parametrize(("brighter", "expected"), [(0, 0), (1, 0), (2, 1)])
def test_encoded_pictures_are_compared_by_their_pixels(brighter, expected, status):
    def encoded(pixels, level):
        Image.fromarray(pixels).save(stream := io.BytesIO(), "PNG", compress_level=level)
        return {"picture": np.array([stream.getvalue()])}

    pixels = np.arange(144, dtype=np.uint8).reshape(12, 12)
    assert status(encoded(pixels, 0), encoded(pixels + brighter, 9)) == expected


def test_the_report_begins_with_what_the_verdict_rests_on(status, capsys):
    status({"w": 1.0, "b": 1.0}, {"w": 2.0, "b": 3.0}, "--ignore", "b", "--rtol", "0.5")
    start = " ".join(capsys.readouterr().out.partition("First divergence")[0].split())
    assert "tolerance rtol 0.5" in start and "ignored b (--ignore b)" in start and tf1compat.__version__ in start


def test_a_checkpoint_prefix_may_end_with_a_slash(tf1, tmp_path):
    (tmp_path / "model.weights").mkdir()
    for part in (FILES / "1.4" / "v2").glob("m-1.*"):
        shutil.copy(part, tmp_path / "model.weights" / part.name.removeprefix("m-1"))
    assert tf1("compare", f"{tmp_path}/model.weights/", FILES / "1.4" / "v2" / "m-1").returncode == 0


def test_an_error_shows_control_characters_as_text(capsys):
    assert main(["compare", "no\x1b[31m", "other"]) == 2
    assert "no\\x1b[31m" in capsys.readouterr().err


@pytest.mark.parametrize("words", [["compare", "a.npz", "a.npz"], ["show", "a.npz"], ["explain", "tf.mul"]])
def test_a_full_stdout_is_an_error(words, tmp_path):
    np.savez(tmp_path / "a.npz", w=1.0)
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "tf1compat", *words]
        result = subprocess.run(command, cwd=tmp_path, stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 2 and result.stderr.startswith("tf1: error: cannot write the result")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("map", " " * 2_000_000, "larger than 1 MB"),
        ("map", '{"a":' * 100_000 + "1" + "}" * 100_000, "levels deep"),
        ("requirements.txt", " " * 2_000_000, "larger than 1 MB"),
        ("pyproject.toml", "[tool.tf1compat]\ntf=" + "[" * 100_000 + "]" * 100_000, "levels deep"),
        ("pyproject.toml", "[tool.tf1compat]\n" + "a." * 100_000 + "a = 1", "levels deep"),
    ],
    ids=range(5),
)
def test_side_files_past_their_limits_are_refused(name, text, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(text)
    (tmp_path / "a.py").write_text("import tensorflow")
    assert main(["compare", "a", "b", "--map", "map"] if name == "map" else ["check", "a.py"]) == 2
    assert message in capsys.readouterr().err
