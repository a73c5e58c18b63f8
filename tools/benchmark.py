"""Measures `tf1 run` beside the real old releases and plain compat.v1: `python tools/benchmark.py [PART...]`.

The contestants take turns, and each ratio is the median over the rounds, with its range. Run it on an idle machine.
"""

import argparse
import json
import re
import statistics
import sys
import tempfile
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1])

import numpy as np  # noqa: E402

import tf1compat  # noqa: E402
from tools.benchmarks.measuring import COMPAT_V1, HERE, TF1, measure, ratios, spread  # noqa: E402
from tools.old_releases import interpreter  # noqa: E402
from tools.systems.catalogue import ROOT, SYSTEMS  # noqa: E402

median = statistics.median
SYSTEM_OPTIONS = {
    "segmentation": "--preset small --steps 400 --log-every 20 --eval-images 1",
    "pose": "--preset small --steps 400 --log-every 20 --validate-every 999",
    "lipread": "--preset small --max_number_of_steps 200 --log_every_n_steps 20",
    "colour_counts": "--num_examples 300 --log_every 30",
    "celeba": "--steps 100 --log-every 10 --images images --shards 4 --shuffle-buffer 200",
}


def _contestants(release: str = "1.15") -> dict[str, list[str]]:
    return {"old": [interpreter(release)], "compat.v1": COMPAT_V1, "tf1 run": [*TF1, "run", "--tf", release]}


def _print_table(times: dict[str, dict[str, list[float]]]) -> None:
    contestants = list(next(iter(times.values())))
    print(f"{'ms a step':24}", *(f"{who:>9}" for who in contestants), "  times faster than old")
    for name, of in times.items():
        print(
            f"{name:24}",
            *(f"{median(of[who]):9.3f}" for who in contestants),
            " ",
            spread(ratios(of["old"], of["tf1 run"])),
        )


def _print_mean(label: str, times: dict[str, dict[str, list[float]]]) -> None:
    gains = {name: ratios(of["old"], of["tf1 run"]) for name, of in times.items()}
    slowest = min(gains, key=lambda name: median(gains[name]))
    means = list(map(statistics.geometric_mean, zip(*gains.values())))
    print(f"{label}: geometric mean {spread(means)}; slowest {slowest}, {spread(gains[slowest])}")


def workloads(rounds: int) -> None:
    """Plain compat.v1 cannot take part, since it lacks contrib."""
    everything = {}
    commands = {who: command for who, command in _contestants().items() if who != "compat.v1"}
    for file in "workloads.py", "models.py", "other_models.py":
        runs = [{who: measure([*command, HERE / file]) for who, command in commands.items()} for _ in range(rounds)]
        figures = {who: [json.loads(one[who].lines[-1][1]) for one in runs] for who in commands}
        times = {
            name: {who: [one[name] for one in found] for who, found in figures.items()} for name in figures["old"][0]
        }
        _print_table(times)
        _print_mean(file, times)
        print("peak MB:", *(f"{who} {median(one[who].megabytes for one in runs):.0f}," for who in commands))
        everything.update(times)
    _print_mean("all", everything)


def systems(rounds: int) -> None:
    """From the times of their progress lines, the first two aside. The compat.v1 column is the v1 port."""
    times: dict[str, dict[str, list[float]]] = {}
    for name, system in SYSTEMS.items():
        for _ in range(rounds):
            for who, command in _contestants(system.release).items():
                command = (
                    [sys.executable, str(system.script("v1"))]
                    if who == "compat.v1"
                    else [*command, str(system.script("legacy"))]
                )
                with tempfile.TemporaryDirectory() as folder:
                    size = ["--preset", "small"] * ("small" in SYSTEM_OPTIONS[name])
                    measure([sys.executable, ROOT / "legacy" / name / "sample_data.py", ".", *size], folder)
                    lines = measure([*command, *SYSTEM_OPTIONS[name].split()], folder).lines
                steps = [
                    (at, int(match[1]))
                    for at, line in lines
                    if (match := re.match(r"(?:step|image|batch) +(\d+)", line))
                ]
                (start, first), (end, last) = steps[2], steps[-1]
                times.setdefault(name, {}).setdefault(who, []).append(1000 * (end - start) / (last - first))
    _print_table(times)


def startup(rounds: int) -> None:
    for files in 1, 2000:
        with tempfile.TemporaryDirectory() as folder:
            for number in range(1, files):
                Path(folder, f"module_{number}.py").write_text("import tensorflow as tf\n" + "x = tf.add(1, 2)\n" * 100)
            Path(folder, "s.py").write_text("import tensorflow as tf; print(tf.Session().run(tf.constant(1)))")
            commands = _contestants() | {"tf1 run": [*TF1, "run"]}
            runs = [
                {who: measure([*command, "s.py"], folder) for who, command in commands.items()} for _ in range(rounds)
            ]
        for other in "compat.v1", "old":
            time = [one["tf1 run"].seconds / one[other].seconds for one in runs]
            memory = [one["tf1 run"].megabytes / one[other].megabytes for one in runs]
            print(f"start-up among {files} files, against {other}: time {spread(time)}, memory {spread(memory)}")


def memory(rounds: int) -> None:
    script = """import resource, tensorflow as tf
x = tf.placeholder(tf.float32); y = x + 1; session = tf.Session()
for step in range(1, 1000001):
    session.run([y], {x: step})
    step in (10000, 1000000) and print(resource.getrusage(0).ru_maxrss / 1024)"""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "s.py").write_text(script)
        early, late = (float(line) for _, line in measure([*TF1, "run", "s.py"], folder).lines)
    print(f"peak MB after 10,000 and 1,000,000 calls of run: {early:.1f}, {late:.1f}")


def recording(rounds: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        record = [*TF1, "record", "--force", "-o", "run.h5", "--tf", "1.15"]
        commands = [[*start, str(HERE / "workloads.py"), "conv2d"] for start in (record, _contestants()["tf1 run"])]
        pairs = [
            [json.loads(measure(command, folder).lines[-1][1])["conv2d"] for command in commands] for _ in range(rounds)
        ]
        print("conv2d, recorded against not:", spread(ratios(*zip(*pairs))))
        for name in "a.h5", "b.h5":
            with tf1compat.Recorder(Path(folder, name)) as recorder:
                for number in range(32):
                    with recorder.step() as step:
                        step.output("values", np.random.default_rng(number).random(1 << 24, np.float32))
        size = Path(folder, "a.h5").stat().st_size / 1e9
        run = measure([*TF1, "compare", "a.h5", "b.h5"], folder)
        print(f"comparing two recordings of {size:.1f} GB: {run.seconds:.0f} s, {run.megabytes:.0f} MB")


def check(rounds: int) -> None:
    source = SYSTEMS["lipread"].script("legacy").read_text()
    for files in 1000, 2000:
        with tempfile.TemporaryDirectory() as folder:
            for number in range(files):
                Path(folder, f"train_{number}.py").write_text(source)
            seconds = median(measure([*TF1, "check", folder]).seconds for _ in range(rounds))
            print(f"tf1 check of {files} files: {seconds:.1f} s")


def python2(rounds: int) -> None:
    commands = [interpreter("0.12-py2")], [*TF1, "run", "--tf", "0.12", "--python2"]
    runs = [
        [json.loads(measure([*command, HERE / "python2_loops.py"]).lines[-1][1]) for command in commands]
        for _ in range(rounds)
    ]
    for name in runs[0][0]:
        print(f"{name}, against Python 2.7:", spread([ours[name] / real[name] for real, ours in runs]))


def port(rounds: int) -> None:
    """A training step of each workload's port, against that of the workload under `tf1 run`."""
    for name in "mlp", "conv2d", "conv3d", "lstm":
        with tempfile.TemporaryDirectory() as folder:
            workload = ["--tf", "1.15", str(HERE / "workloads.py"), name]
            measure([*TF1, "port", "-o", folder, *workload])
            pairs = [
                (
                    json.loads(measure([*TF1, "run", *workload]).lines[-1][1])[name],
                    float(measure([sys.executable, HERE / "ported_step.py"], folder).lines[-1][1]),
                )
                for _ in range(rounds)
            ]
        run, ported = zip(*pairs)
        print(f"{name}: tf1 run {median(run):.2f} ms, ported {median(ported):.2f} ms;", spread(ratios(run, ported)))


PARTS = {part.__name__: part for part in (workloads, systems, startup, memory, recording, check, python2, port)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", choices=[*PARTS, []], metavar="PART", help=f"some of: {', '.join(PARTS)}")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    for part in options.parts or PARTS:
        PARTS[part](options.rounds)
