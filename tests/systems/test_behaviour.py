"""The systems as their users run them."""

import codecs
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import h5py
import numpy as np
import pytest

from tools.systems.catalogue import ROOT, SYSTEMS, VERSIONS


@pytest.fixture
def run(tf1, plain_python, tmp_path):
    def run(name, version, *more, golden_options=True, **options):
        system = SYSTEMS[name]
        words = [system.script(version), *(system.options.split() if golden_options else ()), *more]
        if version == "legacy":
            return tf1("run", *words, cwd=tmp_path, **options)
        return plain_python(*words, cwd=tmp_path, **options)

    return run


def figures(name, result):
    assert result.returncode == 0, result.stderr
    return [float(number) for number in re.findall(rf"\b{name}:? +(-?[\d.]+(?:e[-+]\d+)?)", result.stdout)]


def make_samples(name, folder, *options):
    subprocess.run([sys.executable, ROOT / "legacy" / name / "sample_data.py", ".", *options], cwd=folder, check=True)


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    ("name", "damaged", "more"),
    [
        ("segmentation", "dataset/JPEGImages/train_1.jpg", ["--steps", "3"]),
        ("pose", "coco/train2017/*.jpg", ["--steps", "9"]),
        ("colour_counts", "data/**/*.jpg", ["--num_examples", "0"]),
        ("celeba", "shards/data_*", []),
        ("lipread", "data/train.hdf5", []),
    ],
)
def test_a_damaged_file_is_named(name, damaged, more, version, run, tmp_path):
    SYSTEMS[name].copy_data_to(tmp_path)
    file = sorted(tmp_path.glob(damaged))[0]
    file.write_bytes(file.read_bytes()[:40])
    result = run(name, version, *more, timeout=120)
    assert result.returncode and file.name in result.stderr and "Traceback" not in result.stderr, result.stderr


def test_towers_must_divide_the_batch(run, tmp_path):
    result = run("pose", "legacy", "--gpus", "3")
    assert result.returncode and "does not divide among 3 towers" in result.stderr


def test_lists_read_alike_however_they_were_saved_and_a_failed_run_keeps_the_counts(run, tmp_path):
    def counts():
        with h5py.File(tmp_path / "counts" / "counts.hdf5") as file:
            return {name: file[name][()].tolist() for name in ("Acounts", "Bcounts", "labels")}

    SYSTEMS["colour_counts"].copy_data_to(tmp_path)
    listing = tmp_path / "data" / "train.txt"
    assert run("colour_counts", "legacy", "--num_examples", "0").returncode == 0
    clean = counts()
    listing.write_bytes(codecs.BOM_UTF8 + listing.read_bytes().replace(b" ", b"\t").replace(b"\n", b"\r\n\r\n"))
    assert run("colour_counts", "tf2", "--num_examples", "0").returncode == 0 and counts() == clean
    listing.write_bytes(listing.read_bytes() + b"no-label.jpg\n")
    result = run("colour_counts", "v1", "--num_examples", "0")
    assert result.returncode and re.search(r"train.txt(:|, line )9", result.stderr) and counts() == clean


@pytest.mark.parametrize(
    ("name", "flag"), [("segmentation", "--steps"), ("pose", "--steps"), ("lipread", "--max_number_of_steps")]
)
def test_the_native_port_resumes_from_the_legacy_checkpoint(name, flag, run, tmp_path):
    SYSTEMS[name].copy_data_to(tmp_path)
    every = "--log_every_n_steps" if name == "lipread" else "--log-every"
    assert run(name, "legacy", flag, "2").returncode == 0
    assert figures("step", run(name, "tf2", flag, "3", every, "1"))[-1] == 3
    assert figures("step", run(name, "legacy", flag, "3", every, "1"))[-1] == 3


def test_pose_is_the_same_on_any_number_of_towers(tf1, tmp_path):
    import tf1compat

    system = SYSTEMS["pose"]
    system.copy_data_to(tmp_path)
    for towers in "1", "2", "4":
        words = [system.script("legacy"), *system.options.split(), "--batchsize", "4", "--gpus", towers]
        assert (
            tf1(
                "record", "-o", f"{towers}.h5", "--steps", "1", "--watch", "gradient/*", *words, cwd=tmp_path
            ).returncode
            == 0
        )
    for towers in "2", "4":
        result = tf1compat.compare(tmp_path / "1.h5", tmp_path / f"{towers}.h5", only=["loss", "gradient/*"], atol=1e-5)
        assert result.same, result.report()


def free_addresses(count):
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    addresses = [f"127.0.0.1:{listener.getsockname()[1]}" for listener in listeners]
    for listener in listeners:
        listener.close()
    return addresses


@pytest.mark.slow
@pytest.mark.parametrize("version", ["legacy", "tf2"])
def test_pose_trains_across_processes(version, run, tmp_path):
    SYSTEMS["pose"].copy_data_to(tmp_path)
    server, *workers = free_addresses(3)
    shared = ["--worker-hosts", ",".join(workers), "--steps", "20", "--log-every", "1", "--gpus", "1", "--lr", "3e-3"]
    jobs = [["--task-index", "0"], ["--task-index", "1"]]
    if version == "legacy":
        shared, jobs = [*shared, "--ps-hosts", server], [*jobs, ["--job-name", "ps"]]
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda job: run("pose", version, *shared, *job, timeout=200), jobs))
    assert [result.returncode for result in results] == [0] * len(jobs), [result.stderr for result in results]
    assert max(figures("step", results[0]) + figures("step", results[1])) >= 20 and figures("step", results[1])


@pytest.mark.slow
def test_pose_takes_batches_from_another_process(run, tmp_path):
    SYSTEMS["pose"].copy_data_to(tmp_path)
    address = f"tcp://{free_addresses(1)[0]}"
    sizes = "--preset small --batchsize 2 --input-width 32 --input-height 32".split()
    with subprocess.Popen(
        [sys.executable, ROOT / "legacy/pose/serve.py", *sizes, "--remote-data", address], cwd=tmp_path
    ) as server:
        try:
            assert figures("step", run("pose", "legacy", "--remote-data", address, "--steps", "3"))[-1] == 3
        finally:
            server.kill()


@pytest.mark.slow
@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("name", ["segmentation", "pose", "lipread"])
def test_trainer_learns_its_sample_data(name, version, run, tmp_path):
    make_samples(name, tmp_path, "--preset", "small")
    losses = figures("loss", run(name, version, "--preset", "small", "--seed", "1", golden_options=False))
    assert np.mean(losses[-2:]) < 0.7 * losses[0]
