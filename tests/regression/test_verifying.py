"""`tf1 verify`, with today's tf.compat.v1 standing in for the old release. `NEW` is true under `tf1 run`."""

import json
import os
import sys
import textwrap

import pytest

import tf1compat
from tools import old_releases

START = """import os, sys
import numpy as np
import tensorflow.compat.v1 as tf
tf.disable_v2_behavior()
NEW = "TF1COMPAT_SETTINGS" in os.environ
"""


@pytest.fixture
def verify(tf1, tmp_path):
    def run(source, *options):
        (tmp_path / "script.py").write_text(START + textwrap.dedent(source))
        words = ["--python", sys.executable, "--tf", "1.15", "--json", "--no-locate", *options]
        return json.loads(tf1("verify", *words, "script.py", cwd=tmp_path).stdout)

    return run


def old_python(release):
    try:
        return old_releases.interpreter(release)
    except SystemExit as absent:
        pytest.skip(str(absent))


def failing(result):
    return {tensor["name"]: tensor["first_divergence"]["kind"] for tensor in result["tensors"] if not tensor["same"]}


def test_rounding_chance_and_checkpoints_give_no_alarm(verify, tmp_path, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (tmp_path / "trained.txt").write_text("the user's")
    result = verify(f"""
        assert open("trained.txt").read() == "the user's" and not os.listdir({str(outside)!r})
        open("trained.txt", "w").close()
        rows = np.random.RandomState().rand(64, 6).astype("f")
        x = tf.data.make_one_shot_iterator(tf.data.Dataset.from_tensor_slices(rows).shuffle(64).batch(8)).get_next()
        hidden = tf.matmul(x, tf.get_variable("weights", [6, 16])) + tf.get_variable("bias", [16])
        hidden -= tf.reduce_mean(hidden[::-1] if NEW else hidden, 0)  # Another order of summation.
        dropped = lambda i, value: (i + 1, tf.nn.dropout(value, rate=0.1))
        loss = tf.reduce_sum(tf.sin(tf.while_loop(lambda i, _: i < 3, dropped, (0, hidden))[1]))
        train = tf.train.AdamOptimizer().minimize(loss)
        picture = tf.image.encode_png(tf.cast(x[..., None] * 255, tf.uint8), compression=9 if NEW else 0, name="png")
        with tf.Session() as session:
            session.run(tf.global_variables_initializer())
            for _ in range(6):
                session.run([loss, train, picture])
            tf.train.Saver().save(session, {str(outside / "model")!r})
    """)
    assert result["verdict"] == "same", (failing(result), result["problems"])
    tensors = {(tensor["name"], tensor["role"]): tensor for tensor in result["tensors"]}
    assert tensors["bias", "variable"]["rounding"] > 0.1 and tensors["weights", "initial"]["replayed"] == "law"
    assert (tmp_path / "trained.txt").read_text() == "the user's" and not list(outside.iterdir())


def test_what_a_replay_overwrites_is_still_checked(verify):
    result = verify("""
        own = np.random.RandomState()
        ids, noise, pixels = (tf.placeholder(tf.float32, name=name) for name in ("ids", "noise", "pixels"))
        weight = tf.Variable(tf.random_normal([3], stddev=1.01 if NEW else 1.0), name="weight")
        small = tf.Variable([0.7, 0.9], name="small")
        train = tf.train.GradientDescentOptimizer(-1e-6 if NEW else 1e-6).minimize(tf.reduce_sum(small * small))
        draws = tf.random_uniform([4], 0, 7 if NEW else 9, tf.int32, name="ints"), tf.random_normal([4], seed=1 + NEW)
        with tf.Session() as session:
            session.run(tf.global_variables_initializer())
            for step in range(5):
                feeds = {ids: [step, NEW], noise: own.randn(64, 8) * (2 if NEW else 1)}
                session.run([train, draws], {**feeds, pixels: own.randint(256, size=[64, 64]) / (255 + NEW)})
    """)
    assert failing(result) == {
        "ids:0": "values",
        "noise:0": "values",
        "pixels:0": "values",
        "weight": "distribution",
        "small": "update",
        "ints/input_2": "values",
        "random_normal_1/RandomStandardNormal": "values",
    }


@pytest.mark.parametrize("rate, verdict", [(0.5, "same"), (0.4, "different")])
def test_draws_in_a_branch_that_the_step_chooses_are_repeated(verify, rate, verdict):
    result = verify(f"""
        x, count = tf.linspace(1.0, 2.0, 50), tf.Variable(0)
        dropped = lambda: tf.nn.dropout(x, rate={rate} if NEW else 0.5)
        conditions = tf.random_uniform([]) < 0.3, tf.assign_add(count, 1) > 5
        results = [tf.cond(condition, lambda: x, dropped) for condition in conditions]
        with tf.Session() as session:
            session.run(count.initializer)
            for _ in range(8):
                session.run(results)
    """)
    assert result["verdict"] == verdict and not any("not replayed" in note for note in result["notes"])


def test_chance_that_cannot_be_replayed_is_not_taken_for_rounding(verify):
    result = verify("""
        noisy = tf.py_func(lambda x: x + np.random.RandomState().rand(9), [tf.zeros([9], tf.float64)], tf.float64)
        tf.Session().run(noisy)
    """)
    assert result["verdict"] == "inconclusive" and "PyFunc:0" in result["problems"][0]


@pytest.mark.slow
def test_a_run_that_hangs_on_a_dead_reader_is_ended(verify):
    result = verify("""
        import threading
        queue = tf.FIFOQueue(1, tf.int32)
        threading.Thread(target=lambda: open("absent.txt")).start()
        tf.Session().run(queue.dequeue())
    """)
    assert result["exit_status"] == 2 and "hung" in result["problems"][0] and "absent.txt" in result["problems"][0]


@pytest.mark.slow
@pytest.mark.parametrize("release", ["1.9", "1.10", "1.11", "1.12", "1.13", "1.14", "1.15"])
def test_a_keras_model_is_the_same_in_spite_of_its_bookkeeping(release, tf1, tmp_path):
    source = """
        import numpy as np, tensorflow as tf
        from tensorflow.keras.layers import *
        np.random.seed(0)
        words = Input([5])
        summary = Bidirectional(LSTM(3, dropout=0.2))(Embedding(9, 4, mask_zero=True)(words))
        model = tf.keras.Model(words, Dense(3, activation="softmax")(Dropout(0.3)(BatchNormalization()(summary))))
        model.compile("rmsprop", "sparse_categorical_crossentropy", ["accuracy"])
        model.fit(np.random.randint(9, size=[32, 5]), np.random.randint(3, size=[32, 1]), 8, 2, validation_split=0.25)
        model.predict(np.ones([1, 5]))
    """
    (tmp_path / "script.py").write_text(textwrap.dedent(source))
    result = tf1("verify", "--python", old_python(release), "script.py", cwd=tmp_path)
    assert result.returncode == 0 and f"--tf {release}." in result.stdout, result.stdout + result.stderr


def test_a_race_is_settled_and_an_order_is_kept(verify, tmp_path):
    result = verify(
        """
        tf.disable_resource_variables()
        average, count = tf.Variable([0.0, 0.0], name="average"), tf.Variable([0.0, 0.0], name="count")
        updates = [tf.assign_sub(average, (average - seen) / 2, use_locking=True) for seen in (4.0, 8.0, 16.0)]
        with tf.control_dependencies([tf.assign_add(count, [1.0, 1.0])]):
            doubled = tf.multiply(count, 2.0, "doubled")
        with tf.Session() as session:
            session.run(tf.global_variables_initializer())
            session.run([tf.group(*updates), doubled])
        """,
        *("--keep", "kept"),
    )
    assert result["verdict"] == "same" and any(note.endswith("either order: average") for note in result["notes"])
    with tf1compat.Recording(tmp_path / "kept" / "old.h5") as recording:
        values = recording.values(0, "variable", "fetch")
    assert values["average"].tolist() == [14, 14] and values["doubled:0"].tolist() == [2, 2]


def test_the_race_of_a_resource_variable_is_settled(verify, tmp_path):
    result = verify(
        """
        step = tf.Variable(0.0, name="step", use_resource=True)
        rate = tf.identity(step, "rate")
        with tf.Session() as session:
            session.run(step.initializer)
            session.run([step.assign_add(1.0, read_value=False), rate])
        """,
        *("--keep", "kept"),
    )
    assert result["verdict"] == "same" and any(note.endswith("either order: step") for note in result["notes"])
    with tf1compat.Recording(tmp_path / "kept" / "old.h5") as recording:
        assert recording.values(0, "fetch")["rate:0"] == 0


def test_a_thread_that_carries_input_between_queues_makes_no_step(verify, tmp_path):
    result = verify(
        """
        import threading
        first, second, given = tf.FIFOQueue(2, tf.float32), tf.FIFOQueue(2, tf.float32), tf.placeholder(tf.float32)
        taken, put, total = first.dequeue(), second.enqueue(given), tf.Variable(0.0)
        step = tf.assign_add(total, tf.reshape(second.dequeue(), []))
        with tf.Session() as session:
            session.run([total.initializer, first.enqueue(3.0)])
            threading.Thread(target=lambda: session.run(put, {given: session.run(taken)})).start()
            session.run(step)
        """,
        *("--keep", "kept"),
    )
    assert result["verdict"] == "same"
    with tf1compat.Recording(tmp_path / "kept" / "old.h5") as recording:
        assert [name for step in range(len(recording)) for name in recording.values(step, "fetch")] == ["AssignAdd:0"]


def test_the_order_of_sparse_entries_counts_only_where_it_can_matter(verify):
    result = verify("""
        multiplied, listed = (tf.sparse_placeholder(tf.float32, name=name) for name in ("multiplied", "listed"))
        order = slice(None, None, -1 if NEW else 1)
        entries = [[0, 1], [1, 0]][order], [2.0, 3.0][order], [2, 2]
        results = tf.sparse_tensor_dense_matmul(multiplied, tf.eye(2)), listed.values[0]
        tf.Session().run(results, {multiplied: entries, listed: entries})
    """)
    assert failing(result).keys() == {"listed/indices:0", "listed/values:0"}


def test_an_unseeded_gym_environment_repeats_and_no_gpu_is_needed(verify, tmp_path):
    (tmp_path / "gym" / "utils").mkdir(parents=True)
    seeding = "import numpy\n\ndef np_random(seed=None):\n    return numpy.random.mtrand.RandomState(*[seed]), seed\n"
    (tmp_path / "gym" / "utils" / "seeding.py").write_text(seeding)
    result = verify("""
        from gym.utils import seeding
        world, state = seeding.np_random()[0], tf.placeholder(tf.float32, name="state")
        with tf.device("/gpu:0"):
            doubled = state * 2
        tf.Session().run(doubled, {state: world.rand(4)})
    """)
    assert result["verdict"] == "same" and not any(tensor["replayed"] for tensor in result["tensors"])


@pytest.mark.parametrize(("factor", "verdict"), [(2, "same"), (3, "different")])
def test_a_fed_result_may_have_another_name(factor, verdict, verify):
    result = verify(f"""
        adjusted = tf.identity(tf.placeholder(tf.float32), "adjust/Identity" if NEW else "adjust/Identity_1")
        tf.Session().run(adjusted * ({factor} if NEW else 2), {{adjusted: [1.0, 2.0]}})
    """)
    assert result["verdict"] == verdict and "was paired with adjust/Identity:0" in str(result["notes"])


def test_the_random_names_of_gpflow_repeat(verify, tmp_path):
    (tmp_path / "gpflow" / "core").mkdir(parents=True)
    (tmp_path / "gpflow" / "core" / "parentable.py").write_text("import uuid\n\nname = lambda: str(uuid.uuid4())[:8]\n")
    result = verify("""
        from gpflow.core import parentable
        weights = [tf.Variable(value, name="Model-" + parentable.name()) for value in (1.0, 2.0)]
        session = tf.Session()
        session.run(tf.global_variables_initializer())
        session.run([weight.assign_add(1.0) for weight in weights])
    """)
    assert result["verdict"] == "same" and any("Model-00000001" in tensor["name"] for tensor in result["tensors"])


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two cores")
def test_samples_that_follow_the_number_of_cores_are_compared_on_one(verify):
    result = verify("""
        threads = len(os.sched_getaffinity(0)) if NEW else 1
        drawn = tf.map_fn(lambda _: tf.multinomial(tf.zeros([64, 5000]), 1), tf.zeros([2], tf.int64))
        tf.Session(config=tf.ConfigProto(intra_op_parallelism_threads=threads)).run(drawn)
    """)
    assert result["verdict"] == "same" and "one core" in str(result["notes"])


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two cores")
def test_a_run_on_fewer_cores_keeps_its_threads_for_ops(verify, tmp_path):
    """With a single one, a py_func that runs the session would wait for ever."""
    result = verify("""
        session = tf.Session()
        assert NEW or (session._config.inter_op_parallelism_threads or len(os.sched_getaffinity(0))) > 1
        session.run(tf.constant(1.0 + NEW) * 2)
    """)
    assert result["verdict"] == "different" and "did not finish" not in str(result["notes"])


def test_a_run_inside_a_py_func_counts_through_its_result(verify):
    result = verify("""
        x, session = tf.placeholder(tf.float32), tf.Session(config=tf.ConfigProto(inter_op_parallelism_threads=4))
        doubled = x * 2
        measured = tf.py_func(lambda: session.run(doubled, {x: 5.0}), [], tf.float32, name="measured")
        session.run([measured, doubled + tf.random_normal([])], {x: np.float32(1)})
    """)
    assert result["verdict"] == "same" and "measured:0" in [tensor["name"] for tensor in result["tensors"]]


def test_a_supervisors_timed_summaries_change_no_variable(verify, tmp_path):
    result = verify("""
        import time
        seen, weight = tf.Variable(0.0), tf.Variable(1.0)
        tf.summary.scalar("seen", seen.assign_add(1.0))
        step = weight.assign_add(seen)
        with tf.train.Supervisor(logdir="logs", save_summaries_secs=0.05).managed_session() as session:
            for _ in range(3):
                time.sleep(0.3 * NEW)
                session.run(step)
    """)
    assert result["verdict"] == "same"


def test_what_a_timer_evaluates_is_no_step(verify):
    result = verify("""
        import time
        weight = tf.Variable(1.0)
        step, doubled, supervisor = weight.assign_add(1.0), weight * 2, tf.train.Supervisor()
        with supervisor.managed_session() as session:
            supervisor.loop(0.05, session.run, [doubled])
            for _ in range(3):
                time.sleep(0.2 * NEW)
                session.run(step)
    """)
    assert result["verdict"] == "same"


@pytest.mark.parametrize(("factor", "verdict"), [(1, "same"), (2, "different")])
def test_a_summary_that_is_named_after_a_gradient_is_paired(verify, factor, verdict):
    result = verify(f"""
        tag = "gradients/add_grad/" + ("Reshape_0" if NEW else "Reshape_1_0") + "/mean"
        tf.Session().run(tf.summary.scalar(tag, tf.constant({factor}.0 if NEW else 1.0)))
    """)
    assert result["verdict"] == verdict


def test_a_batch_is_paired_by_its_statement_where_its_op_has_another_name(verify):
    result = verify("""
        rows = tf.data.Dataset.range(1000).map(lambda _: tf.random_uniform([50]))
        batch = tf.data.make_one_shot_iterator(rows).get_next("new" if NEW else "old")
        tf.Session().run(tf.reduce_sum(batch))
    """)
    assert result["verdict"] == "same"


@pytest.mark.parametrize(("rate", "verdict"), [(0.01, "same"), (0.0101, "different")])
def test_a_step_of_adam_follows_the_rounding_of_its_momentum(verify, rate, verdict):
    result = verify(f"""
        weights, large = tf.Variable(tf.zeros([3]), name="weights"), tf.Variable([900.1, 700.3, 0.0])
        # The first two elements are what is left of large terms. The last is too small beside them to be seen.
        gradient = large - [900.0, 700.0, 0.0] + [2e-4 * NEW, 0, 1e-5 if NEW else -1e-5]
        train = tf.train.AdamOptimizer({rate} if NEW else 0.01).apply_gradients([(gradient, weights)])
        with tf.Session() as session:
            session.run(tf.global_variables_initializer())
            session.run(train)
    """)
    assert result["verdict"] == verdict, failing(result)


def test_workers_that_never_end_do_not_hold_up_the_verdict(verify):
    source = """
        import multiprocessing
        batches = multiprocessing.Queue(2)
        def load():
            while True:
                batches.put([1.0, 2.0])
        multiprocessing.get_context("fork").Process(target=load).start()
        x, session = tf.placeholder(tf.float32), tf.Session()
        doubled = 2 * x
        while True:
            session.run(doubled, {x: batches.get()})
    """
    assert verify(source, "--steps", "2")["verdict"] == "same"


def test_a_callable_may_be_fed_another_rank(verify):
    """Keras runs its steps so, and many a model's targets have one axis more than their placeholder."""
    result = verify("""
        from tensorflow.core.protobuf.config_pb2 import CallableOptions
        targets = tf.placeholder(tf.float32, [None, None])
        options = CallableOptions(feed=[targets.name], fetch=[(2 * targets).name])
        tf.Session()._make_callable_from_options(options)(np.ones([3, 2, 1], "float32"))
    """)
    assert result["verdict"] == "same"


FOLDS = """
    import multiprocessing, random
    def train():
        x = tf.placeholder(tf.float32, [])
        step = tf.Variable(1.0).assign_add(x * (1 + {error} * NEW))
        with tf.Session() as session:
            session.run(tf.global_variables_initializer())
            for _ in range(3):
                session.run(step, {{x: random.random()}})
        {then}
    for fold in range({count}):
        worker = multiprocessing.get_context("fork").Process(target=train)
        worker.start(), worker.join()
"""


@pytest.mark.parametrize(
    ("count", "error", "options", "status"),
    [(1, 0, [], 0), (5, 0, ["--steps", "2"], 0), (5, 0.5, ["--steps", "2"], 1), (2, 0, [], 2)],
)
def test_the_first_worker_is_recorded_if_the_script_has_no_session(verify, count, error, options, status):
    result = verify(FOLDS.format(count=count, error=error, then=""), *options)
    assert result["exit_status"] == status, result


def test_a_worker_that_fails_is_no_finished_script(tf1, tmp_path):
    (tmp_path / "script.py").write_text(START + textwrap.dedent(FOLDS.format(count=1, error=0, then="1 / 0")))
    result = tf1("verify", "--python", sys.executable, "script.py", cwd=tmp_path)
    assert result.returncode == 2 and "after 3 steps, the script's worker failed" in result.stderr


@pytest.mark.slow
def test_a_script_that_leaves_its_sessions_to_spawned_workers_is_ended(tf1, tmp_path):
    source = """
        import multiprocessing, time
        def train():
            tf.Session(), time.sleep(1000)
        if __name__ == "__main__":
            worker = multiprocessing.get_context("spawn").Process(target=train)
            worker.start(), worker.join()
    """
    (tmp_path / "script.py").write_text(START + textwrap.dedent(source))
    result = tf1("verify", "--python", sys.executable, "--steps", "2", "script.py", cwd=tmp_path)
    assert result.returncode == 2 and "child process" in result.stderr


@pytest.mark.parametrize(("steps_off", "verdict"), [("[0]", "same"), ("[0, 1, 2, 3]", "different")])
def test_one_sign_of_a_gradient_near_zero_may_flip_now_and_then(verify, steps_off, verdict):
    """The optimizer is made of assignments, as those of Keras are."""
    result = verify(f"""
        weights, momentum = (tf.Variable(tf.zeros([64]), name=name) for name in ("weights", "momentum"))
        is_off, scale = tf.placeholder(tf.float32, []), tf.placeholder(tf.float32, [])
        gradient = tf.concat([scale * np.linspace(-1, 2, 63).astype("f") + 0.01, [1e-9 - 2e-9 * is_off * NEW]], 0)
        train = weights.assign_sub(0.01 * tf.sign(momentum.assign(gradient)))
        with tf.Session() as session:
            session.run(tf.global_variables_initializer())
            for step in range(4):
                session.run(train.op, {{is_off: step in {steps_off}, scale: step + 1}})
    """)
    assert result["verdict"] == verdict


@pytest.mark.parametrize(("gap", "verdict"), [(4e-6, "same"), (4e-4, "different")])
def test_rounding_may_cross_a_kink(verify, gap, verdict):
    """In one step, the two sides lie on either side of a ReLU's corner, each at that gap."""
    result = verify(f"""
        weights, x = tf.Variable([1.1, 1.3], name="weights"), tf.placeholder(tf.float32, [2])
        corner = np.float32(1.1) * np.float32(0.7) + ({gap} if NEW else -{gap})
        train = tf.train.GradientDescentOptimizer(0.1).minimize(tf.reduce_sum(tf.nn.relu(weights * x - corner)))
        with tf.Session() as session:
            session.run(tf.global_variables_initializer())
            for scale in 1, 2, 3, 4:
                session.run(train, {{x: [0.7 * scale, 0.9 * scale]}})
    """)
    assert result["verdict"] == verdict


@pytest.mark.slow
@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two cores")
@pytest.mark.parametrize(("factor", "status"), [(1, 0), (1.5, 1)])
def test_the_bias_of_a_long_sum_in_an_early_release_is_rounding(factor, status, tf1, tmp_path):
    (tmp_path / "script.py").write_text(
        "import os, numpy as np, tensorflow as tf\n"
        "x = tf.placeholder(tf.float32, [2])\n"
        f"total = tf.reduce_sum(tf.tile(x, [4000000])) * ({factor} if 'TF1COMPAT_SETTINGS' in os.environ else 1)\n"
        "tf.Session().run(total, {x: [0.7, 4.9]})\n"
    )
    assert tf1("verify", "--python", old_python("1.0"), "script.py", cwd=tmp_path).returncode == status


@pytest.mark.slow
@pytest.mark.parametrize("release", ["1.4", "1.15"])
def test_an_old_release_runs_channels_first_without_a_gpu(release, tf1, tmp_path):
    source = """
        import numpy as np
        import tensorflow as tf

        layout = {"data_format": "NCHW"}
        rows = tf.train.batch([tf.random_normal([3, 8, 6], seed=1)], 2)
        weights, scale = tf.Variable(tf.random_normal([3, 2, 3, 4])), tf.Variable(tf.random_normal([4]))
        x = tf.nn.bias_add(tf.nn.conv2d(rows, weights, [1, 1, 2, 1], "SAME", **layout), scale, **layout)
        x = tf.nn.max_pool(tf.sin(x), [1, 1, 1, 2], [1, 1, 1, 2], "VALID", **layout)
        x, mean, _ = tf.nn.fused_batch_norm(x, scale, scale, **layout)
        smooth = lambda i, y: (i + 1, tf.nn.avg_pool(y, [1, 1, 2, 1], [1, 1, 1, 1], "SAME", **layout))
        x = tf.while_loop(lambda i, _: i < 2, smooth, (0, x))[1]
        train = tf.train.GradientDescentOptimizer(0.01).minimize(tf.reduce_sum(tf.sin(x)))
        with tf.Session() as session:
            session.run(tf.global_variables_initializer())
            coordinator = tf.train.Coordinator()
            threads = tf.train.start_queue_runners(session, coordinator)
            session.run([x, mean, train])
            session.run(tf.nn.conv2d(x, np.ones([1, 1, 4, 1], "f"), [1] * 4, "SAME", **layout))
            coordinator.request_stop()
            coordinator.join(threads)
    """
    (tmp_path / "script.py").write_text(textwrap.dedent(source))
    result = tf1("verify", "--python", old_python(release), "script.py", cwd=tmp_path)
    assert result.returncode == 0 and "between transpositions" in result.stdout, result.stdout + result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("release", ["1.2", "1.7"])
def test_an_old_release_finds_the_places_of_maxima_without_a_gpu(release, tf1, tmp_path):
    source = """
        import tensorflow as tf

        x = tf.Variable(tf.random_normal([3, 7, 6, 2]))
        cases = ([1, 2, 2, 1], "SAME"), ([1, 3, 3, 1], "SAME"), ([1, 3, 2, 1], "VALID")
        pooled = [tf.nn.max_pool_with_argmax(x, window, [1, 2, 2, 1], padding) for window, padding in cases]
        train = tf.train.GradientDescentOptimizer(0.1).minimize(sum(tf.reduce_sum(y * y) for y, _ in pooled))
        with tf.Session() as session:
            session.run(tf.global_variables_initializer())
            session.run([pooled, train])
    """
    (tmp_path / "script.py").write_text(textwrap.dedent(source))
    result = tf1("verify", "--python", old_python(release), "script.py", cwd=tmp_path)
    assert result.returncode == 0 and "computed with NumPy" in result.stdout, result.stdout + result.stderr


@pytest.mark.parametrize(("factor", "verdict"), [(1, "same"), (1.5, "different")])
def test_threads_that_train_take_turns_in_the_references_order(verify, factor, verdict):
    result = verify(f"""
        import threading, time
        shared, x = tf.Variable(1.0, name="shared"), tf.placeholder(tf.float32, name="x")
        def work(number, pull, action, train):
            time.sleep(0.1 * (2 - number if NEW else number))
            for _ in range(3):
                session.run(pull)
                for _ in range(np.random.randint(1, 4)):
                    session.run(action, {{x: np.random.rand()}})
                session.run(train, {{x: np.random.rand()}})
        threads = []
        for number in range(3):
            own = tf.Variable(0.0, name="own")
            loss = tf.square(shared * x - own) * ({factor} if NEW and number == 1 else 1)
            train = tf.train.GradientDescentOptimizer(0.1).minimize(loss, var_list=[shared])
            threads.append(threading.Thread(target=work, args=(number, own.assign(shared), own * x, train)))
        session = tf.Session()
        session.run(tf.global_variables_initializer())
        [thread.start() for thread in threads], [thread.join() for thread in threads]
    """)
    assert result["verdict"] == verdict and "take turns" in str(result["notes"])
    assert failing(result).keys() <= {"shared"} and "reference's order" not in str(result["notes"])


def test_a_thread_that_waits_for_another_gives_up_its_turn(verify):
    result = verify("""
        import queue, threading
        weight, x, batches = tf.Variable(1.0), tf.placeholder(tf.float32), queue.Queue(1)
        act, learn, session = weight * x, weight.assign_add(x), tf.Session()
        session.run(weight.initializer)
        threading.Thread(target=lambda: [batches.put(session.run(act, {x: 0.5})) for _ in range(4)]).start()
        for _ in range(4):
            session.run(learn, {x: batches.get()})
    """)
    assert result["verdict"] == "same" and "reference's order" not in str(result["notes"])


def test_a_script_that_gives_up_quietly_has_its_last_words_shown(tf1, tmp_path):
    (tmp_path / "script.py").write_text("print('the picture is too small')")
    result = tf1("verify", "--python", sys.executable, "script.py", cwd=tmp_path)
    assert result.returncode == 2 and "nothing to verify" in result.stderr and "too small" in result.stderr


@pytest.mark.parametrize(("factor", "verdict"), [(1, "same"), (2, "different")])
def test_a_callable_may_connect_a_batch_to_a_placeholder(verify, factor, verdict):
    """Keras does so when it fits a dataset."""
    result = verify(f"""
        from tensorflow.core.protobuf import config_pb2
        batch = tf.data.make_one_shot_iterator(tf.data.Dataset.range(9).shuffle(9)).get_next()
        row = tf.placeholder(tf.int64, [])
        options = config_pb2.CallableOptions(fetch=[(row * ({factor} if NEW else 1) + 1).name])
        options.tensor_connection.add(from_tensor=batch.name, to_tensor=row.name)
        step = tf.Session()._make_callable_from_options(options)
        print(sorted(step()[0] for _ in range(9)))
    """)
    assert result["verdict"] == verdict


def test_variables_may_be_initialized_after_the_first_step(verify):
    result = verify("""
        early, late = tf.Variable(1.0, name="early"), [tf.Variable(2.0) for _ in range(40)]
        session = tf.Session()
        session.run(early.initializer)
        session.run(early * 2)
        session.run(tf.variables_initializer(late))
        session.run(tf.add_n(late))
    """)
    assert result["verdict"] == "same" and sum(tensor["role"] == "initial" for tensor in result["tensors"]) == 41


def test_a_result_is_paired_by_its_statement_where_its_op_has_another_name(verify):
    result = verify("""
        doubled = tf.multiply(tf.constant(2.0), 2, name="new" if NEW else "old")
        session = tf.Session()
        if NEW:
            session.run(doubled)
        else:
            session.run([doubled])
    """)
    assert result["verdict"] == "same"
