"""Floats as indices and sizes. The expected text is what NumPy 1.11.3 printed."""

import pytest

SOURCE = """from __future__ import division, print_function
import gzip
import numpy as np
a, f, half = np.arange(12).reshape(3, 4), np.floor(2.7), 3 / 2
print(a[1.7].tolist(), a[half, f], a[:f].tolist(), a[-half:].tolist(), a[::2.0].tolist(), a[[1.0, 2.0], 0].tolist())
print(a[np.array([1]) :, 0].tolist(), a[a[0, 1] * 0.5 : len(a) / 2, 1].tolist(), {1.5: "kept"}[half])
a[half, :f] = 0
a[f] += 1
print(a.tolist(), a.reshape(f, 6.5).shape, np.reshape(a, [f, -1]).shape, np.tile([1], f).tolist())
print([made.shape for made in (np.zeros(f), np.ones((f, half)), np.empty(shape=[f, 1]), np.eye(f), np.full(f, 0.5))])
print(np.random.rand(f, 1).shape, np.random.normal(0, 1, f).shape, np.random.randint(3, size=(f, 1)).shape)
two = np.frombuffer(b"\\2", np.uint8)
with gzip.open("a.gz", "wb") as packed:
    packed.write(b"abc")
packed = gzip.open("a.gz")
print(list(range(two)), len(packed.read(two * 1)), a.reshape(two, 6).shape, "none" if a == None else "array")
try:
    [1, 2][half]
except TypeError:
    print("a list takes no float")
"""
EXPECTED = """\
[4, 5, 6, 7] 6 [[0, 1, 2, 3], [4, 5, 6, 7]] [[8, 9, 10, 11]] [[0, 1, 2, 3], [8, 9, 10, 11]] [4, 8]
[4, 8] [1] kept
[[0, 1, 2, 3], [0, 0, 6, 7], [9, 10, 11, 12]] (2, 6) (2, 6) [1, 1]
[(2,), (2, 1), (2, 1), (2, 2), (2,)]
(2, 1) (2,) (2, 1)
[0, 1] 2 (2, 6) array
a list takes no float
"""


@pytest.mark.parametrize("dialect", ["--python2", "--no-python2"])
def test_code_for_an_early_release_may_give_floats(dialect, tf1, tmp_path):
    (tmp_path / "old.py").write_text(SOURCE)
    result = tf1("run", "--tf", "0.12", dialect, "old.py", cwd=tmp_path)
    assert result.stdout == EXPECTED, result.stderr
    assert "IndexError" in tf1("run", "--tf", "1.4", dialect, "old.py", cwd=tmp_path).stderr


def test_an_array_of_one_element_indexes_a_list(run_old):
    """The line is what it printed with NumPy 1.11."""
    source = """
        import numpy as np
        row, i = [1, 2, 3], np.array([1])
        row[i] += 5
        del row[np.array([0])]
        print(row[i], row, (4, 5)[np.array([[1]])])
    """
    assert run_old(source, tf="0.12").stdout == "3 [7, 3] 5\n"
