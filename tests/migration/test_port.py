import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tf1compat.migration.port import table
from tf1compat.names.table import table as names
from tf1compat.releases import RELEASES
from tools import old_releases
from tools.systems.catalogue import ROOT, SYSTEMS

DATA = Path(__file__).with_name("data")
KINDS = {
    "dcgan": "0.12",
    "early_batch_norm": "1.0",
    "late_gradient": "1.4",
    "q_network": "1.6",
    "two_graphs": "1.12",
    "two_modes": "1.12",
    "beam_search": "1.8",
    "peepholes": "1.8",
    "loops": "1.9",
    "block_cells": "1.11",
    "slim_resnet": "1.12",
    "feature_columns": "1.14",
    "transformer": "1.15",
}


def assert_is_native(folder):
    for file in folder.glob("*.py"):
        imported = set(re.findall(r"^(?:import|from) (\w+)", file.read_text(), re.MULTILINE))
        assert imported <= {*sys.stdlib_module_names, "tensorflow", "numpy", "blocks", "model", "weights"}, file
        assert "compat.v1" not in file.read_text(), file
    for words in ["check"], ["check", "--isolated"], ["format", "--check"]:
        result = subprocess.run([sys.executable, "-m", "ruff", *words, "--no-cache"], cwd=folder, capture_output=True)
        assert result.returncode == 0, result.stdout.decode()


@pytest.fixture(scope="module")
def convnet(tf1, tmp_path_factory):
    folder = tmp_path_factory.mktemp("convnet")
    shutil.copy(DATA / "convnet.py", folder)
    result = tf1("port", "-o", "ported", "--tf", "1.15", "convnet.py", ".", cwd=folder)
    assert result.returncode == 0, result.stdout + result.stderr
    return folder, result


def test_a_port_is_proved_and_follows_the_old_structure(convnet):
    folder, result = convnet
    assert result.stdout.startswith("SAME: the port agrees with `tf1 run` as TensorFlow 1.15 in 5 steps of train_step")
    assert "convnet.py:16: `filters > 100` was always false" in result.stdout
    assert sorted(path.name for path in folder.iterdir()) == ["convnet.py", "ported"], "its checkpoint is thrown away"
    text = (folder / "ported" / "model.py").read_text()
    classes = [node.name for node in ast.parse(text).body if isinstance(node, ast.ClassDef)]
    assert classes == ["Block", "Classify", "Model"]
    assert "def predict(self, images, is_training)" in text and "tf.GradientTape()" in text
    assert len(text.splitlines()) < 2 * len((DATA / "convnet.py").read_text().splitlines())
    assert_is_native(folder / "ported")


def test_the_manual_shows_what_is_written(convnet):
    assert (convnet[0] / "ported" / "model.py").read_text() in (ROOT / "docs" / "porting.md").read_text()


@pytest.mark.parametrize(
    "old, new",
    [
        ("tf.nn.relu", "tf.nn.elu"),
        ("exponential_decay(0.01", "exponential_decay(0.0101"),
        pytest.param("net, 0.25", "net, 0.3", marks=pytest.mark.slow),
        pytest.param("momentum=0.9", "momentum=0.91", marks=pytest.mark.slow),
        pytest.param("tf.multiply(0.01", "tf.multiply(0.02", marks=pytest.mark.slow),
    ],
)
def test_a_changed_port_fails_its_test(convnet, plain_python, tmp_path, old, new):
    model = Path(shutil.copytree(convnet[0] / "ported", tmp_path / "ported"), "model.py")
    assert old in model.read_text()
    model.write_text(model.read_text().replace(old, new, 1))
    result = plain_python("test_model.py", cwd=model.parent)
    assert result.returncode and "train_step differs in step 0" in result.stdout, result.stderr


def test_an_export_gives_the_old_outputs_at_another_batch_size(convnet, plain_python, tmp_path):
    """The checkpoint and the outputs are from convnet.py on the real 1.15."""
    old = ROOT / "tests" / "goldens" / "port"
    result = plain_python("weights.py", str(old / "model"), str(tmp_path / "served"), cwd=convnet[0] / "ported")
    assert result.returncode == 0, result.stderr
    (tmp_path / "client.py").write_text(
        "import numpy as np, tensorflow as tf\n"
        f"old, served = np.load({str(old / 'outputs.npz')!r}), tf.saved_model.load('served')\n"
        "logits = served.signatures['serving_default'](images=tf.constant(old['examples'][:2]))['logits']\n"
        "np.testing.assert_allclose(logits, old['outputs'][:2], 1e-4, 1e-5)\n"
    )
    result = plain_python("client.py", cwd=tmp_path)
    assert result.returncode == 0, result.stderr


def test_it_overwrites_nothing_unasked(convnet, tf1, tmp_path):
    result = tf1("port", "-o", "ported", "convnet.py", cwd=convnet[0])
    assert result.returncode == 2 and "--force" in result.stderr
    (tmp_path / "model.py").write_text("import tensorflow as tf\n")
    result = tf1("port", "-o", ".", "--force", "model.py", cwd=tmp_path)
    assert result.returncode == 2 and "does not hold an earlier port" in result.stderr
    assert (tmp_path / "model.py").read_text() == "import tensorflow as tf\n"


def test_a_script_that_fails_leaves_no_folder(tf1, tmp_path):
    (tmp_path / "train.py").write_text("raise SystemExit('no data')\n")
    result = tf1("port", "-o", "ported", "--tf", "1.15", "train.py", cwd=tmp_path)
    assert result.returncode == 2 and "no data" in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["train.py"]


def test_a_call_without_a_translation_is_named_at_its_line(tf1, tmp_path):
    (tmp_path / "train.py").write_text(
        "import numpy as np, tensorflow as tf\n"
        "x = tf.placeholder(tf.float32, [None])\n"
        "y = x * tf.Variable(2.0)\n"
        "z = tf.py_func(np.sinh, [y], tf.float32)\n"
        "session = tf.Session()\n"
        "session.run(tf.global_variables_initializer())\n"
        "session.run([y, z], {x: [1.0, 2.0]})\n"
    )
    result = tf1("port", "-o", "ported", "--tf", "1.4", "train.py", cwd=tmp_path)
    assert result.returncode == 1 and "train.py:4: not ported: tf.py_func has no translation" in result.stdout
    assert "# NOT PORTED: train.py:4" in (tmp_path / "ported" / "model.py").read_text()


@pytest.mark.parametrize(
    "script", ["tagger", *(pytest.param(name, marks=pytest.mark.slow) for name in ("gan", "towers", "estimator"))]
)
def test_kinds_of_model(script, tf1, tmp_path):
    result = tf1("port", "-o", str(tmp_path / "ported"), "--tf", "1.15", f"{script}.py", cwd=DATA)
    assert result.returncode == 0, result.stdout + result.stderr
    assert_is_native(tmp_path / "ported")


def test_a_gradient_that_waits_for_an_update_keeps_its_meaning(tf1, plain_python, tmp_path):
    result = tf1("port", "-o", str(tmp_path / "ported"), "--tf", "1.4", "late_gradient.py", cwd=DATA)
    assert result.returncode == 0 and "mixes the new weights" in result.stdout, result.stdout + result.stderr
    (tmp_path / "ported" / "client.py").write_text(
        "import numpy as np, model\n"
        "ported = model.Model()\n"
        "rows = ported.predict(np.eye(3, dtype='f'))['fake']\n"
        "np.testing.assert_allclose(rows @ np.transpose(rows), np.eye(3), atol=1e-5)\n"
    )
    result = plain_python("client.py", cwd=tmp_path / "ported")
    assert result.returncode == 0, "predict is the generator, which starts orthogonal: " + result.stderr


def test_racing_reads_lists_of_layers_and_results_that_are_built_again(tf1, tmp_path):
    result = tf1("port", "-o", str(tmp_path / "ported"), "--tf", "1.12", "two_modes.py", cwd=DATA)
    assert result.returncode == 0 and "2 steps of predict" in result.stdout, result.stdout + result.stderr
    text = (tmp_path / "ported" / "model.py").read_text()
    assert "for _ in range(5)]" in text and "for dense in self.denses:" in text and text.count("softmax(") == 1
    assert_is_native(tmp_path / "ported")


def test_a_second_model_with_the_first_ones_names_is_left_out(tf1, tmp_path):
    (tmp_path / "train.py").write_text(
        "import tensorflow as tf\n"
        "for size in 2, 3:\n"
        "    with tf.Graph().as_default(), tf.Session() as session:\n"
        "        x = tf.placeholder(tf.float32, [None, 2])\n"
        "        loss = tf.reduce_sum(tf.layers.dense(x, size) ** 2)\n"
        "        step = tf.train.AdamOptimizer().minimize(loss)\n"
        "        session.run(tf.global_variables_initializer())\n"
        "        session.run(step, {x: [[1.0, 2.0]]})\n"
    )
    result = tf1("port", "-o", "ported", "train.py", cwd=tmp_path)
    assert result.returncode == 1 and "train.py:5: not ported: this belongs to a second model" in result.stdout
    assert "The rest agrees" in result.stdout


def test_a_sparse_input_stays_an_input_when_a_result_shares_its_indices(tf1, tmp_path):
    (tmp_path / "train.py").write_text(
        "import tensorflow as tf\n"
        "links, weights = tf.sparse_placeholder(tf.float32), tf.Variable([[1.0], [2.0]])\n"
        "loss = tf.reduce_sum(tf.sparse_tensor_dense_matmul(links * weights, weights))\n"
        "step = tf.train.AdamOptimizer().minimize(loss)\n"
        "with tf.Session() as session:\n"
        "    session.run(tf.global_variables_initializer())\n"
        "    session.run([step, loss], {links: ([[0, 1], [1, 0]], [1.0, 3.0], [2, 2])})\n"
    )
    result = tf1("port", "-o", "ported", "train.py", cwd=tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr


def real(release):
    try:
        return ["--python", old_releases.interpreter(release), "--tf", release]
    except SystemExit as absent:
        pytest.skip(str(absent))


@pytest.mark.slow
@pytest.mark.parametrize("release", ["0.12", "1.15"])
def test_every_optimizer_against_the_real_release(release, tf1, tmp_path):
    result = tf1("port", "-o", str(tmp_path / "ported"), *real(release), "optimizers.py", cwd=DATA)
    assert result.returncode == 0 and "5 steps of train_step" in result.stdout, result.stdout + result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("script, release", KINDS.items())
def test_kinds_of_model_against_their_real_releases(script, release, tf1, tmp_path):
    result = tf1("port", "-o", str(tmp_path / "ported"), *real(release), f"{script}.py", cwd=DATA)
    assert result.returncode == 0 and "the real TensorFlow" in result.stdout, result.stdout + result.stderr
    assert_is_native(tmp_path / "ported")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["segmentation", "pose", "lipread"])
def test_the_systems_against_their_real_releases(name, tf1, tmp_path):
    system = SYSTEMS[name]
    system.copy_data_to(tmp_path)
    words = [str(system.script("legacy")), *system.options.split(), *["--steps", "6"] * (name != "lipread")]
    result = tf1("port", "-o", "ported", *real(system.release), *words, cwd=tmp_path)
    assert result.returncode == 0 and "the real TensorFlow" in result.stdout, result.stdout + result.stderr
    assert_is_native(tmp_path / "ported")


def test_the_table_names_only_what_existed():
    for name in (name for row in table.rows() for name in row.names if not set(name) & set("*?")):
        assert any(names(release).find(name) for release in RELEASES), name


def test_explain_and_check_read_the_table(tf1, tmp_path):
    assert "writes `Conv(kernel, bias" in tf1("explain", "slim.conv2d").stdout
    (tmp_path / "a.py").write_text("import tensorflow as tf\ny = tf.nn.xw_plus_b(x, w, b)\n")
    report = " ".join(tf1("check", "--target", "tf2", "a.py", cwd=tmp_path).stdout.split())
    assert "`tf1 port` writes `tf.matmul(x, weights) + biases`" in report


def test_explain_reports_only_orders_that_changed(tf1):
    text = " ".join(tf1("explain", "tf.nn.dropout").stdout.split())
    orders = re.findall(r"order was (\(.*?\)), and is (\(.*?\))", text)
    assert orders and all(old != new for old, new in orders)


def test_each_of_our_functions_that_has_a_handler_still_exists(run_old):
    """A handler finds its function by file and name, and would silently lose one that moved."""
    result = run_old(f"""
        import pathlib, types
        import tensorflow
        from tf1compat.migration.port.tracing import handlers

        def names(code):
            yield code.co_qualname
            for inner in code.co_consts:
                yield from names(inner) if isinstance(inner, types.CodeType) else ()

        handlers._by_code()
        files = list(pathlib.Path({str(ROOT / "tf1compat" / "changes")!r}).rglob("*.py"))
        for name, places in handlers._by_name.items():
            for part in [part for part, _ in places if "changes/" in part or "early" in part]:
                codes = [compile(file.read_text(), "", "exec") for file in files if part in str(file)]
                if not any(name in names(code) for code in codes):
                    print(part, name)
    """)
    assert (result.returncode, result.stdout) == (0, ""), result.stderr
