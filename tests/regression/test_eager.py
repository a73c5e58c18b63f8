"""`tf1 verify` of scripts that enable eager execution, against the real releases. `NEW` is true under `tf1 run`."""

import json
import sys
import textwrap

import pytest

import tf1compat
from tools import old_releases

START = """import os
import numpy as np
import tensorflow.compat.v1 as tf
tf.disable_v2_behavior()
tf.enable_eager_execution()
NEW = "TF1COMPAT_SETTINGS" in os.environ
"""
TRAINING = """
    rows = tf.data.Dataset.from_tensor_slices(np.linspace(0, 1, 96, dtype="f").reshape(24, 4)).shuffle(24).batch(4)
    weights, optimizer = tf.Variable(tf.random_normal([4, 2]), name="w"), tf.train.MomentumOptimizer({rate}, 0.9)
    for batch in rows.repeat():
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean(tf.nn.dropout(tf.matmul(batch + tf.random_normal([4]), weights), {kept}) ** 2)
        optimizer.apply_gradients([(tape.gradient(loss, weights), weights)])
        print(loss.numpy())
"""
MODEL = """
    layers = tf.keras.layers
    net = tf.keras.Sequential([layers.Embedding(10, 4), layers.GRU(5), layers.Dropout(0.2), layers.Dense(2)])
    optimizer = tf.train.AdamOptimizer()

    def train(words):
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean(tf.square(net(words, training=True) - tf.random_normal([4, 2])))
        optimizer.apply_gradients(zip(tape.gradient(loss, net.trainable_variables), net.trainable_variables))
        return loss

    train = {wrapper}(train)
    while True:
        train(tf.constant(np.random.randint(10, size=(4, 5))))
"""


@pytest.fixture
def verify(tf1, tmp_path):
    def run(source, python=sys.executable, start=START, steps=4):
        (tmp_path / "script.py").write_text(start + textwrap.dedent(source))
        release = ["--tf", "1.15"] if python == sys.executable else []
        return tf1("verify", "--python", python, *release, "--json", "--steps", steps, "script.py", cwd=tmp_path)

    return run


@pytest.mark.parametrize(
    ("rate", "kept", "first"), [("0.1", "0.5", None), ("0.1 + NEW / 1e3", "0.5", "w"), ("0.1", "0.5 + NEW / 9", "loss")]
)
def test_an_unseeded_loop_is_compared_step_by_step(verify, rate, kept, first):
    result = json.loads(verify(TRAINING.format(rate=rate, kept=kept)).stdout)
    assert (result["first_divergence"] or {}).get("name") == first
    assert result["verdict"] == ("different" if first else "same") and result["candidate"]["steps"] == 4
    assert {"gradient/w", "w/Momentum", "batch", "value"} <= {tensor["name"] for tensor in result["tensors"]}


def test_a_script_that_only_computes_has_steps_too(tf1, tmp_path):
    (tmp_path / "script.py").write_text(START + "for n in range(40):\n    tf.square(n).numpy()")
    assert tf1("record", "-o", "run.h5", "--tf", "1.15", "script.py", cwd=tmp_path).returncode == 0
    with tf1compat.Recording(tmp_path / "run.h5") as recording:
        read = [value for step in range(len(recording)) for value in recording.values(step, "fetch").values()]
    assert sorted(read) == [n * n for n in range(40)]


def test_training_in_a_further_thread_gives_no_verdict(verify):
    result = verify("""
        import threading
        weight = tf.Variable(1.0)
        def train():
            with tf.GradientTape() as tape:
                loss = weight * weight
            tape.gradient(loss, weight)
        train()
        thread = threading.Thread(target=train)
        thread.start()
        thread.join()
    """)
    assert result.returncode == 2 and "further thread" in result.stdout


@pytest.mark.slow
@pytest.mark.parametrize(("release", "wrapper"), [("1.12", ""), ("1.15", ""), ("1.15", "tf.function")])
def test_a_model_is_the_same_as_on_the_real_release(verify, release, wrapper):
    try:
        python = old_releases.interpreter(release)
    except SystemExit as absent:
        pytest.skip(str(absent))
    start = "import numpy as np\nimport tensorflow as tf\ntf.enable_eager_execution()\n"
    result = verify(MODEL.format(wrapper=wrapper), python, start)
    assert result.returncode == 0, result.stdout + result.stderr
