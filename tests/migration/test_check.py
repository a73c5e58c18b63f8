import json

import pytest

from tf1compat.cli import main
from tf1compat.migration import forms
from tf1compat.names.table import table
from tf1compat.releases import RELEASES

HEAD = "import tensorflow as tf\n"


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(files, *options):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return main(["check", ".", *options]), capsys.readouterr().out

    return run


def test_a_project_that_runs(check):
    status, text = check({"a.py": HEAD + "slim = tf.contrib.slim\nprint slim.conv2d, tf.pack"})
    assert status == 0 and "TensorFlow 0.12" in text and "Python 2 (a.py:3" in text and "Runs" in text.title()


def test_a_blocked_name_has_its_place_through_an_alias(check):
    status, text = check({"a.py": HEAD + "c = tf.contrib\nx = c.tensor_forest.python.tensor_forest.ForestHParams()"})
    assert status == 1 and "a.py:3:5" in text and "locked" in text


def test_a_port_is_told_of_names_and_argument_orders(check):
    status, text = check({"a.py": HEAD + "tf.mul(a, b)\ntf.concat(1, [a, b])\ntf.reverse(a, [True])"}, "--target", "v1")
    assert (
        status == 1
        and text.index("tf.reverse") < text.index("tf.mul -> tf.compat.v1.multiply")
        and "(values, axis)" in text
    )


def test_a_bad_file_is_reported_and_the_rest_go_on(check):
    files = {
        "bad.py": "def (",
        "deep.py": "(" * 999,
        "huge.py": b"#" * 2_000_000,
        "a.py": HEAD + "tf.pack",
        "venv/pyvenv.cfg": "",
        "venv/x.py": "(",
    }
    status, text = check(files)
    assert (
        status == 2 and all(name in text for name in ("bad.py:1", "deep.py", "huge.py", "0.12")) and "x.py" not in text
    )


def test_notebooks_and_json(check):
    cells = [{"cell_type": "code", "source": ["%matplotlib inline\n", HEAD, "tf.contrib.quantize.create_eval_graph()"]}]
    status, text = check({"n.ipynb": json.dumps({"cells": cells, "metadata": {}, "nbformat": 4})}, "--json")
    assert status == 1 and "contrib.quantize" in json.dumps(json.loads(text))


def test_libraries(check):
    text = check({"a.py": HEAD + "import cPickle, imp, never_installed\nprint 1"})[1]
    assert "never_installed" in text and "cPickle" not in text
    assert "numpy.isin" in check({"a.py": HEAD + "import numpy as np\nnp.in1d([], [])"}, "--target", "v1")[1]


def test_explain(capsys):
    assert main(["explain", "tf.contrib.layers.batch_norm"]) == 0 and "BatchNormalization" in capsys.readouterr().out
    assert main(["explain", "tf.contrib.layers.batchnorm"]) != 0 and "batch_norm" in "".join(capsys.readouterr())


def test_every_replacement_exists(plain_python, tmp_path):
    named = {
        name
        for release in RELEASES
        for old, entry in table(release).public.items()
        if entry.kind in ("function", "class")
        for target in forms.TARGETS
        for name in forms.CURRENT_NAME.findall(" ".join(forms.form(old, release, target)[:2]))
        if name in forms.form(old, release, target).code
    }
    (tmp_path / "find.py").write_text(
        "import sys, absl.app, absl.flags, absl.logging, tf_slim, tensorflow as tf, tf_keras.api._v1.keras as legacy\n"
        "for name in sys.stdin.read().split():\n"
        "    spelled = name.replace('tf.compat.v1.keras', 'legacy')"
        ".replace('tf.compat.v1.layers', 'legacy.__internal__.legacy.layers')\n"
        "    try: eval(spelled.replace('tf.compat.v1.nn.rnn_cell', 'legacy.__internal__.legacy.rnn_cell'))\n"
        "    except AttributeError: print(name)\n"
    )
    result = plain_python("find.py", cwd=tmp_path, stdin="\n".join(sorted(named)))
    assert len(named) > 1000 and (result.returncode, result.stdout) == (0, ""), result.stderr
