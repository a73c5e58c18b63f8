import numpy as np
import pytest

import tf1compat

KERNEL = np.arange(6, dtype=np.float32).reshape(2, 3)
CONVERSIONS = {
    "top": ("kernel", lambda kernel: kernel[:1]),
    "bottom": ("kernel", lambda kernel: kernel[1:].T),
    "joined": ("a", "b", lambda a, b: np.concatenate([a, b])),
}


class Variable:
    def __init__(self, value):
        self.value = np.array(value, np.float32)
        self.dtype, self.shape = self.value.dtype, self.value.shape

    def assign(self, value):
        self.value = value

    def numpy(self):
        return self.value


def ported():
    return {"top": Variable(np.zeros((1, 3))), "bottom": Variable(np.zeros((3, 1))), "joined": Variable([0, 0])}


def train(path, variables, factor, **options):
    with tf1compat.Recorder(path, variables=variables, **options) as recorder:
        for _ in range(2):
            with recorder.step():
                for variable in variables.values():
                    variable.assign(variable.value * np.float32(factor))


@pytest.mark.parametrize("factor", [0.5, 0.6])
def test_a_replay_and_a_comparison_split_join_and_transpose(tmp_path, factor):
    old, new = tmp_path / "old.h5", tmp_path / "new.h5"
    train(old, {"kernel": Variable(KERNEL), "a": Variable([4]), "b": Variable([8])}, 0.5)
    variables = ported()
    train(new, variables, factor, replay=old, conversions=CONVERSIONS)
    np.testing.assert_allclose(variables["bottom"].value, np.array([[3], [4], [5]]) * factor**2, 1e-6)
    assert tf1compat.compare(old, new, conversions=CONVERSIONS).same == (factor == 0.5)


def test_loading_converts_and_assigns_all_or_nothing(tmp_path):
    path = tmp_path / "old.npz"
    np.savez(path, kernel=KERNEL, a=np.float32([4]), b=np.float32([8]), bias=np.float32(7))
    variables = {**ported(), "offset": Variable(0)}
    with pytest.raises(tf1compat.Error, match="no variable for offset. Its unused variables are: bias"):
        tf1compat.load_checkpoint(path, variables, conversions=CONVERSIONS)
    assert not variables["joined"].value.any()
    tf1compat.load_checkpoint(path, variables, names={"bias": "offset"}, conversions=CONVERSIONS)
    assert variables["joined"].value.tolist() == [4, 8] and variables["offset"].value == 7


@pytest.mark.parametrize(
    "rule, message",
    [
        (np.transpose, "must be \\(OLD_NAME"),
        (("kernal", np.transpose), "needs kernal, which"),
        (("kernel", lambda kernel: kernel[9]), "raised IndexError"),
        (("kernel", lambda kernel: None), "must return an array"),
    ],
)
def test_a_bad_conversion_is_named(tmp_path, rule, message):
    np.savez(tmp_path / "old.npz", kernel=KERNEL)
    with pytest.raises(tf1compat.Error, match=f"the conversion for new {message}"):
        tf1compat.compare(tmp_path / "old.npz", tmp_path / "old.npz", conversions={"new": rule})
