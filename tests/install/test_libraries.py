"""Small programs on old libraries, each with the last line that it printed on the real release in its header."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.test_cases import assert_same

SCRIPTS = sorted(Path(__file__).with_name("libraries").glob("*.py"))
pytestmark = pytest.mark.slow


def install(script, folder, tf1, *options):
    release, listed = re.match(r"# tensorflow: ([\d.]+)\n# requires:(.*)", script.read_text()).groups()
    (folder / "requirements.txt").write_text("\n".join([f"tensorflow=={release}.*", *listed.split()]))
    shutil.copy(script, folder / "main.py")
    result = tf1("install", *options, cwd=folder)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_library_gives_what_it_gave_on_the_old_release(script, tf1, tmp_path):
    install(script, tmp_path, tf1)
    # In a fresh process, since the shared one has loaded today's TensorBoard.
    command = [sys.executable, "-m", "tf1compat", "run", "main.py"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert_same(json.loads(script.with_suffix(".json").read_text()), json.loads(result.stdout.splitlines()[-1]), "")


def test_an_old_pin_gets_a_numpy_that_it_can_import(tf1, tmp_path):
    (tmp_path / "requirements.txt").write_text("tensorflow==1.6\nscikit-image==0.13.0\n")
    (tmp_path / "main.py").write_text(
        "import skimage.transform, tensorflow as tf\ntf.Session().run(tf.ones([2]) * 2)\n"
    )
    assert tf1("install", "--old", cwd=tmp_path).returncode == 0
    result = tf1("verify", "main.py", cwd=tmp_path)
    assert result.returncode == 0, result.stderr


def test_a_model_is_drawn_on_both_sides(tf1, tmp_path):
    (tmp_path / "requirements.txt").write_text("tensorflow==1.12\n")
    (tmp_path / "main.py").write_text(
        "import keras, numpy\n"
        "model = keras.Sequential([keras.layers.Dense(1, input_dim=2)])\n"
        "keras.utils.plot_model(model, 'model.png')\n"
        "assert open('model.png', 'rb').read(4)[1:] == b'PNG'\n"
        "model.predict(numpy.ones((1, 2)))\n"
    )
    assert tf1("install", "--old", cwd=tmp_path).returncode == 0
    result = tf1("verify", "main.py", cwd=tmp_path)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("printing", ["print(loss)", "print loss"])
def test_verify_uses_the_old_release_that_was_installed(printing, tf1, tmp_path):
    (tmp_path / "main.py").write_text(
        "import tensorflow as tf\n"
        "x = tf.Variable(1.0)\n"
        "step = tf.train.AdamOptimizer().minimize(tf.mul(x, x))\n"
        "session = tf.Session()\n"
        "session.run(tf.initialize_all_variables())\n"
        "session.run(step)\n"
        f"loss = session.run(x)\n{printing}\n"
    )
    assert tf1("install", "--old", cwd=tmp_path).returncode == 0
    result = tf1("verify", "main.py", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert f"TensorFlow 0.12.1, Python {3 if '(' in printing else 2}" in result.stdout
