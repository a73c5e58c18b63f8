"""Replays the old program's recorded steps through model.py. Run it with pytest, or as a script.

Each step starts from the old program's variables, and gets its inputs and its random draws. The results and the
updated variables must agree. Where one does not, the step is run again with its numbers moved in their last places,
which shows how much of the difference is rounding.
"""

import collections
import functools
import json
import pathlib
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
import tensorflow as tf
from model import Model
from tensorflow.python.framework import op_callbacks
from weights import old_state, old_variables

GOLDEN = np.load(pathlib.Path(__file__).with_name("golden.npz"))
PLAN = json.loads(GOLDEN["plan"].item())
TOLERANCES = {"float16": (1e-2, 1e-3), "float32": (1e-4, 1e-5), "float64": (1e-7, 1e-9)}
FAILURES = (AssertionError, tf.errors.OpError, ValueError, TypeError)
Arrays = dict[str, np.ndarray]


def arrays(keys: dict[str, str]) -> Arrays:
    return {name: GOLDEN[key] for name, key in keys.items()}


def brief(error: Exception) -> str:
    """Without the frames of libraries, which TensorFlow puts into its messages."""
    lines = [line.strip() for line in str(error).splitlines() if "File " not in line or "/model.py" in line]
    return f"{type(error).__name__}: {' '.join(list(filter(None, lines))[-6:])}"


class Replay:
    """A model whose random ops give the recorded draws. Only the private `op_callbacks` can replace an op's output."""

    def __init__(self) -> None:
        self.model, self.functions = Model(), {}  # type: Any, dict[str, Any]
        self.variables, self.slots = old_variables(self.model), set(old_state(self.model))
        self.step: dict[str, Any] = {}
        self.loop_draws: dict[str, list[np.ndarray]] = {}
        self.turns: collections.Counter[str] = collections.Counter()
        tf.random.set_seed(0)  # Restarts the streams of seeded kernels.

    def run(self, step: dict[str, Any], state: Arrays, inputs: Arrays) -> tuple[Arrays, Arrays]:
        if step["number"] != self.step.get("number"):
            self.loop_draws = {}
        self.step = step
        self.turns.clear()
        for name, value in state.items():
            self.variables[name].assign(value)
        results = self.function(step["function"])(*map(tf.constant, inputs.values())) or {}
        after = {name: np.asarray(self.variables[name].numpy()) for name in state}
        return {name: np.asarray(tf.convert_to_tensor(value).numpy()) for name, value in results.items()}, after

    def function(self, name: str) -> Any:
        waiting = list(PLAN["draws"][name])

        def replace(
            kind: str, inputs: Any, attributes: Any, outputs: Any, op_name: Any = None, graph: Any = None
        ) -> Any:
            if graph is None or kind not in PLAN["random_ops"]:
                return None
            assert waiting and waiting[0][0] == kind, f"{name} makes a {kind} draw that the old program did not make"
            supply = functools.partial(self.draw, *waiting.pop(0))
            given = tf.numpy_function(supply, list(outputs), [output.dtype for output in outputs])
            return [tf.ensure_shape(new, old.shape) for new, old in zip(tf.nest.flatten(given), outputs, strict=True)]

        if name not in self.functions:
            op_callbacks.add_op_callback(replace)
            try:
                self.functions[name] = getattr(self.model, name).get_concrete_function()
            finally:
                op_callbacks.remove_op_callback(replace)
        return self.functions[name]

    def draw(self, kind: str, name: str, *own: np.ndarray) -> Any:
        if name in self.step["draws"]:
            return [GOLDEN[key] for key in self.step["draws"][name]]
        if name not in self.step["seeds"]:
            return own
        # A draw in a loop cannot be recorded. Its seeds give the same stream again.
        made, (seed, seed2) = self.loop_draws.setdefault(name, []), self.step["seeds"][name]
        self.turns[name] += 1
        if len(made) < self.turns[name]:
            shape = tf.constant(own[0].shape, tf.int32)
            made.append(getattr(tf.raw_ops, kind)(shape=shape, dtype=own[0].dtype, seed=seed, seed2=seed2).numpy())
        return made[self.turns[name] - 1]


def shaken(values: Arrays, seed: int) -> Arrays:
    """Moves floats by 8 to 15 units in their last place. Scalars and round numbers stay, and ties stay ties."""
    moved = dict(values)
    for name, value in values.items():
        if value.size > 1 and value.dtype.name in ("float32", "float64"):
            bits = np.ascontiguousarray(value).view(f"u{value.itemsize}")
            mixed = bits.astype(np.uint32) * np.uint32(2654435761 + 123456790 * (seed // 2))
            units = np.where((bits & 0xFFF == 0) | ~np.isfinite(value), 0, (mixed >> 28) & 7 | 8).astype(bits.dtype)
            moved[name] = np.where(mixed >> 31 == seed % 2, bits + units, bits - units).view(value.dtype)
    return moved


def length(values: np.ndarray) -> float:
    return float(np.linalg.norm(np.nan_to_num(values.astype(float)).ravel()))


def difference(old: np.ndarray, new: np.ndarray, start: np.ndarray | None, noise: float, is_slot: bool) -> str | None:
    """`start` is a variable's value before the step. Its update is judged too, since that may be tiny."""
    if old.shape != new.shape or (old.dtype != new.dtype and old.dtype.kind != "S"):
        return f"is {new.dtype}{list(new.shape)}, and was {old.dtype}{list(old.shape)}"
    if old.dtype.name not in TOLERANCES:
        return None if np.array_equal(old, new.astype(old.dtype)) else "has other values"
    if not np.array_equal(np.isfinite(old), np.isfinite(new)) or np.isnan(old).mean(dtype=float) > 0.5:
        return "is not finite"
    rtol, atol = TOLERANCES[old.dtype.name]
    gap, size = np.abs(new.astype(float) - old), length(old if start is None else old - start)
    agrees = np.allclose(new, old, rtol, atol, equal_nan=True)
    if start is not None:
        slack = 2 * np.finfo(old.dtype).eps * np.maximum(np.abs(start), np.abs(old))
        gap = np.maximum(gap - slack, 0)
        agrees = agrees and length(gap) <= rtol * size
    # A gradient that is mostly rounding may be 32 times as large with another kernel. A slot that sums its squares,
    # such as Adam's second, is then 32 * 32 times as large.
    is_rounding = noise > 0.1 * min(size, length(new if start is None else new - start))
    is_squares = is_slot and min(old.min(), new.min()) >= 0 and old.max() < atol
    if agrees or length(gap) <= (32 ** (1 + is_squares) if is_rounding else 8) * noise:
        return None
    return f"is off by {length(gap):.3g}, where {'it' if start is None else 'its update'} has a length of {size:.3g}"


def judge(replay: Replay, step: dict[str, Any], state: Arrays) -> list[str]:
    inputs = arrays(step["inputs"])
    old = arrays(step["outputs"]), {} if step["is_partial"] else {**state, **arrays(step["after"])}
    new = replay.run(step, state, inputs)
    doubted = {(part, name): 0.0 for part in (0, 1) for name in old[part] if not (part and name in step["raced"])}
    for seed in range(7):
        found = {
            (part, name): difference(
                old[part][name],
                new[part][name],
                state[name] if part else None,
                noise,
                part == 1 and name in replay.slots,
            )
            for (part, name), noise in doubted.items()
        }
        doubted = {key: noise for key, noise in doubted.items() if found[key]}
        if not doubted or seed == 6:
            break
        start = shaken(state, seed)
        again = replay.run(step, start, shaken(inputs, seed))
        for part, name in doubted:
            if again[part][name].dtype.kind == "f" and again[part][name].shape == new[part][name].shape:
                moved = start[name].astype(float) - state[name] if part else 0
                noise = length(again[part][name].astype(float) - new[part][name] - moved)
                doubted[part, name] = max(doubted[part, name], noise)
    return [f"{key[1]} {found[key]}" for key in doubted]


def steps() -> Iterator[tuple[dict[str, Any], Arrays]]:
    """Each step, with the variables before it."""
    state: Arrays = {}
    for step in PLAN["steps"]:
        state = {**state, **arrays(step["before"])}
        yield step, state
        state = {**state, **arrays(step["after"])}


def test_the_recorded_steps() -> None:
    replay = Replay()
    for step, state in steps():
        found = judge(replay, step, state)
        more = f"\n  and {len(found) - 8} more" if len(found) > 8 else ""
        assert not found, f"{step['function']} differs in step {step['number']}:\n  " + "\n  ".join(found[:8]) + more


def test_another_batch_size() -> None:
    """Each function takes a batch of twice the size, and where examples are independent it repeats its results."""
    model, waiting, failed = Model(), dict(PLAN["batches"]), []
    for step, state in steps():
        batch = waiting.pop(step["function"], None)
        if batch is None:
            continue
        for name, variable in old_variables(model).items():
            variable.assign(state.get(name, variable))
        inputs = arrays(step["inputs"])
        inputs.update({name: np.concatenate([inputs[name]] * 2) for name in batch["inputs"]})
        try:
            results = getattr(model, step["function"])(**inputs)
            for name in step["outputs"].keys() & batch["outputs"]:
                old = GOLDEN[step["outputs"][name]]
                scale = 1e-4 * max(1.0, float(np.abs(old).max()))
                np.testing.assert_allclose(results[name], np.concatenate([old] * 2), 1e-3, scale, err_msg=name)
        except FAILURES as error:
            failed.append(f"{step['function']} fails with another batch size: {brief(error)}")
    assert not failed, "\n".join(failed)


if __name__ == "__main__":
    for status, test in (10, test_the_recorded_steps), (11, test_another_batch_size):
        try:
            test()
        except FAILURES as error:
            print(error if isinstance(error, AssertionError) else f"model.py raised {brief(error)}")
            sys.exit(status)
