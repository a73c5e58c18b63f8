"""Prepared steps change nothing that a script can see, and queues and seeds explain themselves."""

import pytest

BEHAVIOUR = """
    import collections, threading
    import numpy as np
    import tensorflow as tf

    v, c = tf.Variable(np.zeros(64, "f")), tf.constant(np.ones(64, "f"))
    x, sparse = tf.placeholder(tf.float32, [None], "x"), tf.sparse_placeholder(tf.float32)
    update, total = v.assign_add(c, use_locking=True).op, tf.reduce_sum(x)
    Pair = collections.namedtuple("Pair", "a b")
    s = tf.Session()
    s.run(v.initializer)
    for _ in range(40):
        before, constant = s.run([v, c])
        s.run(update)
        constant[:] = 5
        nest = s.run({"k": Pair([total, update], (sparse, "x:0"))}, {x: [1, 2], sparse: ([[0]], [3.0], [2])})
    print(before[0], s.run(c)[0], nest, s.run(total + 1, {"x:0": np.arange(3)}))
    threads = [threading.Thread(target=lambda: [s.run(update) for _ in range(100)]) for _ in range(4)]
    [thread.start() for thread in threads], [thread.join() for thread in threads]
    metadata = tf.RunMetadata()
    print(s.run(v, None, tf.RunOptions(trace_level=3), metadata)[0], bool(metadata.step_stats.dev_stats))
    for feeds in {}, {x: [[1]]}, {x: "text"}, {x: c}, {"absent:0": 1}, None:
        try:
            s.run(total, feeds) if feeds is not None else (s.close(), s.run(total, {x: [1]}))
        except Exception as error:
            print(type(error).__name__)
"""


def test_tuning_changes_no_result_and_no_error(tf1, run_old, tmp_path):
    tuned = run_old(BEHAVIOUR)
    assert tuned.stdout.startswith("78.0 1.0 {") and "480.0 True" in tuned.stdout, tuned.stderr
    assert tuned.stdout == tf1("run", "--tf", "1.15", "--no-tuning", "script.py", cwd=tmp_path).stdout


def test_waiting_for_runners_that_never_started_is_explained(run_old):
    result = run_old("""
        import tensorflow as tf
        batch = tf.train.batch([tf.constant(1)], 2)
        try:
            tf.Session(config=tf.ConfigProto(operation_timeout_in_ms=4000)).run(batch)
        except tf.errors.DeadlineExceededError:
            pass
    """)
    assert "start_queue_runners" in result.stderr


def test_a_dead_readers_cause_is_shown(run_old):
    result = run_old("""
        import tensorflow as tf
        batch = tf.train.batch([tf.read_file("absent.jpg")], 1)
        session = tf.Session()
        tf.train.start_queue_runners(session, tf.train.Coordinator())
        session.run(batch)
    """)
    assert "OutOfRangeError" in result.stderr and "absent.jpg; No such file" in result.stderr


@pytest.mark.parametrize(("call", "notices"), [("tf.matmul(x, x)", 0), ("tf.keras.layers.Dense(2)(x)", 1)])
def test_an_unverified_op_count_is_said_once(call, notices, run_old):
    result = run_old(
        f"import tensorflow as tf\ntf.set_random_seed(1)\nx = tf.ones([2, 2])\n{call}\n"
        "tf.random_normal([]), tf.random_normal([])"
    )
    assert result.returncode == 0 and result.stderr.count("random values may differ") == notices


def test_a_transposed_convolution_has_the_shape_that_it_was_given(run_old):
    """The real 1.15 prints the same."""
    result = run_old("""
        import tensorflow as tf
        x = tf.placeholder(tf.float32, [None, 1, 1, 1])
        print(tf.nn.conv2d_transpose(x, tf.ones([2, 2, 1, 1]), [4, 2, 2, 1], [1, 2, 2, 1]).shape.as_list())
    """)
    assert result.stdout == "[4, 2, 2, 1]\n", result.stderr


def test_a_later_op_may_be_named_like_an_earlier_scope(run_old):
    result = run_old("""
        import tensorflow as tf
        session, start = tf.Session(), tf.constant(2.0, name="part/start")
        session.run(start)
        power = tf.while_loop(lambda x: x < 100, lambda x: x * start, [tf.identity(start, name="part/")])
        print(session.run([power, *tf.gradients(power, start)]))
    """)
    assert result.stdout == "[128.0, 448.0]\n", result.stderr


def test_large_arrays_may_be_given_to_any_op(run_old):
    result = run_old("""
        import numpy as np
        import tensorflow as tf
        large = np.ones((1100, 4096), "f")
        weights = tf.Variable(large)
        results = weights, tf.cast(large.astype("d"), tf.float32), tf.matmul(large, weights, transpose_b=True)
        session = tf.Session()
        session.run(weights.initializer)
        print(session.run(list(map(tf.reduce_max, results))))
    """)
    assert result.stdout == "[1.0, 1.0, 4096.0]\n", result.stderr


def test_the_towers_of_a_keras_model_predict_as_it_does(run_old):
    """The GPUs are pretended, so the towers run on the CPU."""
    result = run_old("""
        import sys
        import numpy as np
        import tensorflow as tf
        inputs = [tf.keras.Input([3]), tf.keras.Input([2])]
        outputs = [tf.keras.layers.Dense(2, name=name)(each) for name, each in zip("ab", inputs)]
        model, rows = tf.keras.Model(inputs, outputs), [np.random.rand(7, 3), np.random.rand(7, 2)]
        expected = model.predict(rows)
        sys.modules["tf1compat.changes.keras.towers"].tf.config.get_visible_devices = lambda kind: [0, 1, 2]
        towers = tf.keras.utils.multi_gpu_model(model, 3)
        print(towers.output_names, np.allclose(towers.predict(rows), expected, atol=1e-6))
    """)
    assert result.stdout == "['a', 'b'] True\n", result.stderr
