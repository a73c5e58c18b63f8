import os
import pickle
import subprocess

import pytest

from tf1compat.releases import RELEASES, Release, span, span_text, spelled


def test_spans():
    assert span("all") == set(RELEASES) and span("-1.0 1.15") == {(0, 12), (1, 0), (1, 15)}
    assert (
        span_text(span("1.9- 0.12 1.0")) == "0.12-1.0 1.9-1.15" and spelled(span("1.2 1.4-1.6")) == "1.2 and 1.4 to 1.6"
    )
    assert Release.of("1.10.1") > Release.of("1.9") > Release.of("0.8") == Release(0, 12)


def test_names_from_before_0_12(run_old):
    source = """
        import tensorflow as tf
        from tensorflow.models.rnn import rnn, rnn_cell
        listed = "per_image_whitening" in dir(tf.image)
        rnn.rnn(rnn_cell.GRUCell(2), [tf.ones([1, 2])], dtype=tf.float32)
        image = tf.image.per_image_whitening(tf.image.resize_images(tf.ones([2, 2, 1]), 4, 3))
        print(image.get_shape(), listed)
    """
    result = run_old(source, tf="0.10")
    assert result.stdout == "(4, 3, 1) False\n", result.stderr


def test_a_state_that_an_earlier_tf1compat_pickled_loads(run_old, tmp_path):
    (tmp_path / "state").write_bytes(b"ctf1compat.api.rnn.base\nLSTMStateTuple\n(I1\nI2\ntR" + pickle.STOP)
    result = run_old("""
        import pickle, tensorflow as tf
        state = pickle.load(open("state", "rb"))
        print(state, isinstance(state, tf.nn.rnn_cell.LSTMStateTuple))
    """)
    assert result.stdout == "LSTMStateTuple(c=1, h=2) True\n", result.stderr


EXPORT = """
    import tensorflow as tf
    x = tf.placeholder(tf.float32, [None, 4, 4, 1], "x")
    net = tf.contrib.slim.conv2d(x, 2, 3, normalizer_fn=tf.contrib.slim.batch_norm)
    net = tf.nn.dynamic_rnn(tf.contrib.rnn.LSTMCell(2), tf.reshape(net, [-1, 4, 8]), dtype=tf.float32)[0]
    loss = tf.reduce_sum(tf.gather(tf.layers.dense(net, 2), [0]) + 1, name="y")
    tf.train.AdamOptimizer().minimize(loss)
    with tf.Session() as session:
        session.run(tf.global_variables_initializer())
        builder = tf.saved_model.builder.SavedModelBuilder("model")
        builder.add_meta_graph_and_variables(session, ["serve"])
        builder.save()
        print(session.run(loss, {x: [[[[1], [2], [3], [4]]] * 4]}))
"""
SERVE = """
import tensorflow as tf
with tf.Session() as session:
    tf.saved_model.loader.load(session, ["serve"], "model")
    print(session.run("y:0", {"x:0": [[[[1], [2], [3], [4]]] * 4]}))
"""


@pytest.mark.parametrize("release", ["1.3", "1.4", "1.12", "1.15"])
def test_an_export_has_only_what_the_release_knew(release, run_old, tmp_path):
    written = run_old(EXPORT, tf=release)
    assert written.returncode == 0 and "cannot load" not in written.stderr, written.stderr
    if python := os.environ.get(f"TF1COMPAT_PYTHON_{release.replace('.', '_')}"):
        served = subprocess.run([python, "-c", SERVE], cwd=tmp_path, capture_output=True, text=True)
        assert float(served.stdout) == pytest.approx(float(written.stdout), rel=1e-4), served.stderr


def test_the_projector_is_there_where_it_was_an_alias_into_tensorboard(run_old):
    source = """
        from tensorflow.contrib.tensorboard.plugins import projector
        print(len(projector.ProjectorConfig().embeddings))
    """
    assert run_old(source, tf="1.2").stdout == "0\n"


def test_flags_keep_the_keywords_of_their_first_form(run_old):
    source = """
        import tensorflow as tf
        tf.flags.DEFINE_integer(flag_name="size", default_value=3, docstring="")
        print(tf.flags.FLAGS.size)
    """
    assert run_old(source, tf="1.12").stdout == "3\n"


def test_a_function_has_its_old_name(run_old):
    source = "import tensorflow as tf\nprint(tf.complex_abs.__name__, tf.constant.__name__, tf.nn.moments.__name__)"
    assert run_old(source, "0.12").stdout == "complex_abs constant moments\n"
