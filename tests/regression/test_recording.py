import json
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest

import tf1compat
from tools import old_releases

DATA = Path(__file__).with_name("data")
FAULTS = {
    "RGB for BGR": ("[2, 1, 0]", "[0, 1, 2]"),
    "a scale": ("/ 255.0", "/ 256.0"),
    "a resize convention": ("align_corners=False", "align_corners=True"),
    "an epsilon": ("None, None, 1e-3", "None, None, 1e-5"),
    "a decay": ("0.9 * moving_mean + 0.1 * mean", "0.99 * moving_mean + 0.01 * mean"),
    "an activation": ("tf.nn.relu(normal)", "tf.nn.elu(normal, name='Relu')"),
    "a kind of pooling": (
        'tf.nn.max_pool(active, [1, 2, 2, 1], [1, 2, 2, 1], "VALID")',
        'tf.nn.avg_pool(active, [1, 2, 2, 1], [1, 2, 2, 1], "VALID", name="MaxPool")',
    ),
    "a rate for a keep probability": ("keep_prob=0.75", "keep_prob=0.25"),
    "swapped loss arguments": ("labels=wanted, logits=logits", "labels=logits, logits=wanted"),
    "sum for mean over towers": ("total = tf.reduce_mean(losses)", "total = tf.reduce_sum(losses, name='Mean')"),
    "a weight decay": ("1e-2 * tf.nn.l2_loss", "2e-2 * tf.nn.l2_loss"),
    "a missing update op": ("tf.group(descend, update)", "tf.group(descend)"),
}


@pytest.fixture(scope="module")
def towers(tf1, tmp_path_factory):
    path = tmp_path_factory.mktemp("towers") / "reference.h5"
    result = tf1("record", "-o", path, "--tf", "1.15", "--watch", "*", DATA / "towers.py")
    assert result.returncode == 0, result.stderr
    return path


def replayed(tf1, reference, script, folder, *options):
    result = tf1("record", "-o", "new.h5", "--tf", "1.15", "--replay", reference, *options, script, cwd=folder)
    assert result.returncode == 0, result.stderr
    return tf1compat.compare(reference, folder / "new.h5")


def test_replay_makes_an_unseeded_run_repeat(tf1, towers, tmp_path):
    result = replayed(tf1, towers, DATA / "towers.py", tmp_path)
    assert result.same, result.report()


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_placed_at_its_line(fault, tf1, towers, tmp_path):
    right, wrong = FAULTS[fault]
    source = (DATA / "towers.py").read_text()
    (tmp_path / "towers.py").write_text(source.replace(right, wrong))
    first = replayed(tf1, towers, tmp_path / "towers.py", tmp_path).as_dict()["first_divergence"]
    # An update that does not run is found where it was built.
    culprit = "0.9 * moving_mean" if fault == "a missing update op" else right
    assert first["reference"]["line"] == source[: source.index(culprit)].count("\n") + 1, first


def test_recording_does_not_disturb_the_run(tf1, tmp_path):
    plain = tf1("run", "--tf", "1.15", DATA / "undisturbed.py")
    recorded = tf1("record", "-o", tmp_path / "run.h5", "--tf", "1.15", "--watch", "*", DATA / "undisturbed.py")
    assert plain.stdout and recorded.stdout == plain.stdout, recorded.stderr


def test_every_kind_of_run_and_value_is_kept(tf1, tmp_path):
    assert tf1("record", "-o", "run.h5", "--tf", "1.15", DATA / "kinds_of_run.py", cwd=tmp_path).returncode == 0
    with tf1compat.Recording(tmp_path / "run.h5") as recording:
        assert recording.complete and len(recording) == 7
        assert recording.values(0, "fetch")["doubled:0"].tolist() == [2, 4]
        assert recording.values(2, "feed")["text:0"].tolist() == [b"a b\0", b"\xff"]
        assert recording.values(3, "fetch")["total:0"] == 11
        assert recording.values(6, "final")["counter"] == 11
    result = tf1("record", "-o", "run.h5", DATA / "kinds_of_run.py", cwd=tmp_path)
    assert result.returncode == 2 and "--force" in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("name", ["monitored", "supervised", "estimator", "keras", "recurrent"])
def test_loops_that_a_library_drives_replay(name, tf1, tmp_path):
    for output, more in ("old.h5", []), ("new.h5", ["--replay", "old.h5"]):
        result = tf1("record", "-o", output, "--tf", "1.15", *more, DATA / "frameworks.py", name, cwd=tmp_path)
        assert result.returncode == 0, result.stderr
    result = tf1compat.compare(tmp_path / "old.h5", tmp_path / "new.h5")
    assert result.same, result.report()


def test_a_killed_run_is_readable_and_never_passes(tf1, tmp_path):
    command = [
        sys.executable,
        "-u",
        "-m",
        "tf1compat",
        "record",
        "-o",
        "run.h5",
        "--tf",
        "1.15",
        DATA / "queue_training.py",
    ]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        while not (tmp_path / "run.h5").exists() or (tmp_path / "run.h5").stat().st_size < 200_000:
            assert process.stdout.readline()
        process.send_signal(signal.SIGKILL)
    with tf1compat.Recording(tmp_path / "run.h5") as recording:
        assert not recording.complete and np.isfinite(recording.values(len(recording) - 1, "fetch")["loss:0"])
    assert tf1("compare", "run.h5", "run.h5", cwd=tmp_path).returncode == 2


@pytest.mark.slow
@pytest.mark.parametrize("era", ["0.12", "0.12-py2", "1.4", "1.15"])
def test_verify_passes_against_the_real_release(era, tf1):
    try:
        python = old_releases.interpreter(era)
    except SystemExit as absent:
        pytest.skip(str(absent))
    result = tf1(
        "verify", "--python", python, "--tf", era[:4], "--steps", "20", "--noise", "--json", DATA / "queue_training.py"
    )
    assert json.loads(result.stdout or "{}").get("verdict") == "same", result.stdout + result.stderr


def test_the_fixture_regenerates_passes_and_fails(tmp_path):
    def pytest_status(*options):
        return subprocess.run(
            [sys.executable, "-m", "pytest", "-q", *options], cwd=tmp_path, capture_output=True, text=True
        )

    test = "import numpy\ndef test_it(tf1_golden):\n    numpy.savez('out.npz', w={})\n    tf1_golden.check('out.npz')\n"
    (tmp_path / "test_model.py").write_text(test.format(1.0))
    assert "--tf1-regenerate" in pytest_status().stdout
    assert pytest_status("--tf1-regenerate").returncode == pytest_status().returncode == 0
    (tmp_path / "test_model.py").write_text(test.format(2.25))
    assert "First divergence" in pytest_status().stdout


@pytest.fixture
def record(tf1, tmp_path):
    """Records source text, in which `BAD` says whether the file `bad` exists."""

    def run(source, *options):
        start = "import os, sys, numpy as np, tensorflow as tf\nBAD = os.path.exists('bad')\n"
        (tmp_path / "script.py").write_text(start + textwrap.dedent(source))
        return tf1("record", "--tf", "1.15", *options, "script.py", cwd=tmp_path)

    return run


def test_changed_inputs_and_tiny_updates_fail_without_a_further_run(record, tmp_path):
    source = """
        data = tf.data.Dataset.range(8).map(lambda n: tf.to_float(n) / (255.0 + BAD)).batch(2)
        batch, x = data.make_one_shot_iterator().get_next(name="batch"), tf.placeholder(tf.float32, name="x")
        seeded = tf.Variable(tf.random_normal([4], seed=1 + BAD), name="seeded")
        w = tf.Variable(np.linspace(0.5, 1, 8).astype("f"), name="w")
        train = tf.train.AdamOptimizer(-1e-6 if BAD else 1e-6).minimize(tf.reduce_sum(w * w))
        with tf.Session() as session:
            session.run(tf.global_variables_initializer())
            for _ in range(3):
                session.run([train, batch + x], {x: np.random.rand(2) * (1.01 if BAD else 1)})
    """
    record(source, "-o", "a.h5")
    (tmp_path / "bad").touch()
    record(source, "-o", "b.h5", "--replay", "a.h5")
    tensors = tf1compat.compare(tmp_path / "a.h5", tmp_path / "b.h5").as_dict()["tensors"]
    assert {tensor["name"] for tensor in tensors if not tensor["same"]} == {"batch:0", "x:0", "seeded", "w"}


def test_force_keeps_the_good_file_until_the_new_one_is_complete(record, tf1, tmp_path):
    source = "tf.Session().run(tf.constant([1, 2], name='pair'))\nassert not BAD"
    record(source, "-o", "run.h5")
    good = (tmp_path / "run.h5").read_bytes()
    (tmp_path / "bad").touch()
    assert "run.h5.part" in record(source, "-o", "run.h5", "--force").stderr
    assert (tmp_path / "run.h5").read_bytes() == good
    listing = tf1("show", "run.h5.part", cwd=tmp_path).stdout
    assert "It is incomplete" in listing and "pair:0 int32 [2] fetch 0 1 script.py:3" in " ".join(listing.split())


@pytest.mark.parametrize(
    "start",
    [
        "ready = tf.Session(); child = __import__('multiprocessing').Process(target=ready.run, args=[[]])\n"
        "child.start(); child.join()",
        "__import__('subprocess').check_call([sys.executable, '-c', 'import tensorflow as tf; tf.Session()'])",
    ],
)
def test_a_session_in_a_child_process_leaves_no_verdict(start, record, tmp_path):
    assert "child process" in record(f"{start}\ntf.Session().run(tf.constant(1))", "-o", "run.h5").stderr
    assert tf1compat.compare(tmp_path / "run.h5", tmp_path / "run.h5").exit_status == 2


def test_the_totals_of_a_keras_metric_are_left_out(record, tmp_path):
    source = """
        metric = tf.keras.metrics.Mean()
        session = tf.keras.backend.get_session(metric.variables)
        session.run([metric.update_state(2.0 + BAD), tf.constant(1)])
    """
    record(source, "-o", "a.h5")
    (tmp_path / "bad").touch()
    record(source, "-o", "b.h5")
    result = tf1compat.compare(tmp_path / "a.h5", tmp_path / "b.h5")
    assert result.same and "bookkeeping" in result.report(), result.report()
