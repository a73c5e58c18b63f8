"""Files that the real releases wrote (tools/record_old_files.py) compute under `tf1 run` what they did there."""

import functools
import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parents[2]
TOOL = str(ROOT / "tools" / "record_old_files.py")
FILES = ROOT / "tests" / "goldens" / "files"
ERAS = ["0.12", "1.4", "1.15"]
EXPECTED = {era: json.loads((FILES / era / "expected.json").read_text()) for era in ERAS}


def assert_same(actual, expected):
    assert isinstance(actual, dict), actual
    assert sorted(actual) == sorted(expected)
    for name, value in expected.items():
        assert np.shape(actual[name]) == np.shape(value), name
        if np.asarray(value).dtype.kind == "f":
            np.testing.assert_allclose(actual[name], value, rtol=1e-4, atol=1e-6, err_msg=name)
        else:
            assert actual[name] == value, name


@pytest.fixture(scope="module")
def read(tf1, tmp_path_factory):
    @functools.cache
    def read(written_by, read_as):
        folder = shutil.copytree(FILES / written_by, tmp_path_factory.mktemp("files") / "copy")
        result = tf1("run", "--tf", read_as, TOOL, "read", str(folder), *EXPECTED[written_by])
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    return read


@pytest.mark.parametrize(
    "written_by, read_as, model",
    [(era, reader, model) for era in ERAS for reader in sorted({era, "1.15"}) for model in EXPECTED[era]],
)
def test_old_file_computes_what_it_did(read, written_by, read_as, model):
    assert_same(read(written_by, read_as)[model], EXPECTED[written_by][model])


@pytest.mark.parametrize("era", ERAS)
def test_checkpoint_restores_on_the_real_release(tf1, tmp_path, era):
    python = os.environ.get("TF1COMPAT_PYTHON_" + era.replace(".", "_"))
    if not python:
        pytest.skip("needs the real release")
    written = tf1("run", "--tf", era, TOOL, "write", str(tmp_path), "checkpoints")
    assert written.returncode == 0, written.stderr
    output = subprocess.run([python, TOOL, "read", tmp_path, "checkpoints"], capture_output=True, check=True).stdout
    assert_same(json.loads(output)["checkpoints"], EXPECTED[era]["checkpoints"])


def test_import_options_work_on_an_updated_graph(run_old):
    result = run_old(
        f"""
        import numpy as np
        import tensorflow as tf

        graph_def = tf.GraphDef.FromString(open({str(FILES / "1.4" / "frozen.pb")!r}, "rb").read())
        kinds = [node.op for node in graph_def.node]
        images = tf.constant(np.ones([2, 4, 4, 3], "float32"))
        first, = tf.import_graph_def(graph_def, dict(images=images), ["out_sampled:0"], "first")
        assert tf.import_graph_def(graph_def, name="second") is None
        assert [node.op for node in graph_def.node] == kinds
        assert tf.Session().run(tf.gradients(first, images)[0]).sum() > 0
        print(first.name, first.shape)
        """
    )
    assert result.stdout == "first/out_sampled:0 (2, 5, 3)\n", result.stderr


def test_op_without_a_stand_in_is_explained(run_old):
    result = run_old(
        """
        import tensorflow as tf

        tf.import_graph_def(tf.GraphDef(node=[tf.NodeDef(name="forest/predict", op="TreePredictionsV4")]))
        """
    )
    assert result.returncode == 1
    assert "'forest/predict'" in result.stderr and "TreePredictionsV4" in result.stderr
    assert "left TensorFlow with contrib" in result.stderr


def test_op_whose_kernel_moved_still_runs(run_old):
    """No release that installs today can write BatchFFT, so NumPy is the judge."""
    result = run_old(
        """
        import numpy as np
        import tensorflow as tf

        signal = np.arange(8).reshape(2, 4).astype("complex64")
        tf.fft(signal, name="spectrum")
        graph_def = tf.get_default_graph().as_graph_def()
        graph_def.versions.producer, graph_def.node[-1].op = 10, "BatchFFT"
        graph_def.node[-1].ClearField("attr")
        spectrum, = tf.import_graph_def(graph_def, return_elements=["spectrum:0"])
        np.testing.assert_allclose(tf.Session().run(spectrum), np.fft.fft(signal), atol=1e-5)
        """
    )
    assert result.returncode == 0, result.stderr
