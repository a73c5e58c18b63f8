"""Whatever runs faster gives what the stock kernels, NumPy or the real old release give."""

from pathlib import Path

import numpy as np
import pytest

KERNELS = Path(__file__).with_name("data") / "kernels.py"


def kernel_results(tf1, path, layout, *options):
    result = tf1("run", "--tf", "1.15", *options, KERNELS, path, layout)
    assert result.returncode == 0, result.stderr
    return dict(np.load(path))


@pytest.fixture(scope="module")
def stock(tf1, tmp_path_factory):
    return kernel_results(tf1, tmp_path_factory.mktemp("stock") / "out.npz", "NHWC", "--no-tuning")


@pytest.mark.parametrize("layout", ["NHWC", "NCHW"])
def test_chosen_kernels_agree_with_the_stock_ones(layout, stock, tf1, tmp_path):
    tuned = kernel_results(tf1, tmp_path / "out.npz", layout)
    for name, expected in stock.items():
        assert tuned[name].shape == expected.shape, name
        np.testing.assert_allclose(tuned[name], expected, atol=1e-4 * np.abs(expected).max(initial=0), err_msg=name)


def test_3d_pooling_with_gaps_starts_at_the_edge(run_old):
    result = run_old("""
        import tensorflow as tf
        x = tf.reshape(tf.range(9.0), [1, 9, 1, 1, 1])
        print(tf.Session().run(tf.nn.avg_pool3d(x, [1] * 5, [1, 3, 1, 1, 1], "SAME")).ravel())
    """)
    assert result.stdout == "[0. 3. 6.]\n", result.stderr


def test_a_step_obeys_what_is_forbidden_later(run_old):
    result = run_old("""
        import tensorflow as tf
        x = tf.placeholder(tf.float32)
        y, z = x + 1, x + 2
        s = tf.Session()
        print(sum(s.run(y, {(x,): (1,)}) + s.run(z, {x: 1}) for _ in range(50)))
        for forbid, fetch in (lambda: s.graph.prevent_fetching(y.op), y), (lambda: s.graph.prevent_feeding(x), z):
            forbid()
            try:
                s.run(fetch, {x: 1})
            except ValueError:
                print("refused")
    """)
    assert result.stdout.split() == ["250.0", "refused", "refused"], result.stderr


def test_maps_that_are_batched_give_the_same_bits(run_old):
    result = run_old("""
        import numpy as np, tensorflow as tf
        rows, shift = np.random.randint(256, size=[10, 3]).astype("uint8"), np.float32([1, 2, 3])
        data = tf.data.Dataset.from_tensor_slices((rows, rows[:, 0]))
        for change in lambda x, y, cast: (cast(x) * shift - 1, y), lambda x, y, cast: (cast(x) * cast(y), y):
            batch = data.map(lambda x, y: change(x, y, tf.to_float)).batch(3).make_one_shot_iterator().get_next()
            s = tf.Session()
            found = np.concatenate([s.run(batch)[0] for _ in range(4)])
            print(np.array_equal(found, [change(row, row[0], np.float32)[0] for row in rows]))
    """)
    assert result.stdout.split() == ["True", "True"], result.stderr


SHUFFLE = """
    import zlib, tensorflow as tf
    for data in tf.data.Dataset.range(700), tf.data.Dataset.from_tensor_slices(list(range(700))):
        batch = data.shuffle(300, seed=5).repeat(2).batch(1400).make_one_shot_iterator().get_next()
        print(zlib.crc32(tf.Session().run(batch).astype("int64").tobytes()))
"""


@pytest.mark.parametrize(("release", "checksum"), [("1.4", "96969704"), ("1.15", "174085551")])
def test_a_long_seeded_shuffle_has_the_order_of_the_real_release(release, checksum, run_old):
    result = run_old(SHUFFLE, tf=release)
    assert result.stdout.split() == [checksum] * 2, result.stderr


@pytest.mark.parametrize(("options", "expected"), [([], "False"), (["--tf32"], "True")])
def test_tf32_is_off_unless_asked_for(options, expected, tf1, tmp_path):
    (tmp_path / "script.py").write_text(
        "import sys, tensorflow\n"
        "print(sys.modules['tensorflow.python.framework.config'].tensor_float_32_execution_enabled())"
    )
    assert tf1("run", "--tf", "1.15", *options, tmp_path / "script.py").stdout.strip() == expected


@pytest.mark.parametrize(("visible", "notices"), [("999", 1), ("", 0)])
def test_an_unused_gpu_is_said_once(visible, notices, run_old, tmp_path):
    (tmp_path / "nvidia-smi").touch(0o755)
    environment = {"PATH": str(tmp_path), "CUDA_VISIBLE_DEVICES": visible}
    result = run_old("import tensorflow as tf\ntf.Session(), tf.Session()", env=environment)
    assert result.returncode == 0 and result.stderr.count("tf1compat[gpu]") == notices


@pytest.mark.parametrize(
    "layout, images",
    [("NHWC", "queue.dequeue()[0]"), ("NCHW", "queue.dequeue()[0]"), ("NCHW", "queue.dequeue()[0] / 2")],
)
def test_a_convolution_of_a_fed_batch_takes_none_from_the_queue(layout, images, run_old):
    source = f"""
        import numpy as np, tensorflow as tf
        shape = [1, 16, 64, 16]
        queue = tf.FIFOQueue(9, [tf.float32, tf.int32], [shape, []])
        images = {images}
        weights = tf.ones([4, 4, 16, 4])
        features = tf.nn.conv2d(images, weights, [1, 1, 2, 1], "SAME", data_format="{layout}")
        with tf.Session() as session:
            session.run([queue.enqueue([tf.ones(shape), 0]) for _ in range(5)])
            gradient = tf.gradients(tf.sin(features), weights)
            for fetches in features, gradient, tf.group(features):
                session.run(fetches, {{images: np.ones(shape)}})
            session.run(gradient, {{images: np.ones(shape)}}, tf.RunOptions(timeout_in_ms=60000))
            print(session.run(queue.size()))
    """
    assert run_old(source, "1.15").stdout == "5\n"


@pytest.mark.parametrize(("shape", "stride"), [([1, 20, 20, 8], 1), ([1, 32, 32, 8], 1), ([1, 32, 32, 8], 2)])
def test_a_gradient_that_comes_after_an_update_sees_the_new_weights(shape, stride, run_old):
    """As the generator of a GAN does, when it waits for the discriminator's step. The weights end as zeros."""
    source = f"""
        import numpy as np, tensorflow as tf
        images, weights = tf.placeholder(tf.float32, {shape}), tf.Variable(tf.ones([4, 4, {shape[3]}, 4]))
        loss = tf.reduce_sum(tf.sin(tf.nn.conv2d(images, weights, [1, {stride}, {stride}, 1], "VALID")))
        with tf.control_dependencies([tf.assign_sub(weights, tf.ones_like(weights) * tf.cos(loss))]):
            [gradient] = tf.gradients(loss, images)
        with tf.Session() as session:
            for _ in range(3):
                session.run(weights.initializer)
                print(abs(session.run(gradient, {{images: np.zeros({shape})}})).max())
    """
    assert run_old(source, "1.4").stdout == "0.0\n" * 3


def test_a_tuned_op_that_others_only_wait_for_runs(run_old):
    source = """
        import numpy as np, tensorflow as tf
        x, y = (tf.placeholder(tf.float32, [64, 64]) for _ in range(2))
        with tf.control_dependencies([tf.matmul(tf.exp(x), tf.exp(y))]):
            sums = [tf.reduce_sum(tf.sin(x) + number) for number in range(5)]
        zeros = np.zeros([64, 64])
        print([float(total) for _ in range(2) for total in tf.Session().run(sums, {x: zeros, y: zeros})][3:7])
    """
    result = run_old(source, "1.4")
    assert result.stdout == "[12288.0, 16384.0, 0.0, 4096.0]\n", result.stderr


def test_dilated_and_grouped_convolutions_have_gradients_without_a_gpu(run_old):
    result = run_old("""
        import itertools, numpy as np, tensorflow as tf
        draw = lambda *shape: tf.constant(np.random.RandomState(0).rand(*shape).astype("f"))
        def check(image, weights, result, reference):
            pairs = zip(*(tf.gradients(tf.sin(one), [image, weights]) for one in (result, reference)))
            print(all(np.allclose(*pair, atol=1e-4) for pair in tf.Session().run(list(pairs))))
        for groups, rates, padding in itertools.product([1, 2], [[1, 1], [2, 3]], ["SAME", "VALID"]):
            image, weights = draw(2, 9, 8, 4), draw(3, 2, 4 // groups, 6)
            parts = zip(tf.split(image, groups, 3), tf.split(weights, groups, 3))
            reference = tf.concat([tf.nn.convolution(*part, padding, dilation_rate=rates) for part in parts], 3)
            check(image, weights, tf.nn.conv2d(image, weights, 1, padding, dilations=rates), reference)
            turned = tf.nn.conv2d(tf.transpose(image, [0, 3, 1, 2]), weights, 1, padding, True, "NCHW", rates)
            check(image, weights, tf.transpose(turned, [0, 2, 3, 1]), reference)
        image, weights = draw(1, 6, 5, 7, 2), draw(2, 2, 3, 2, 3)
        reference = tf.nn.convolution(image, weights, "SAME", dilation_rate=[2, 1, 2])
        check(image, weights, tf.nn.conv3d(image, weights, [1] * 5, "SAME", dilations=[1, 2, 1, 2, 1]), reference)
    """)
    assert result.stdout == "True\n" * 17, result.stderr


@pytest.mark.parametrize(
    ("waiting", "result"),
    [
        ("tf.reshape(draw([32, 4]), [4, 4, 2, 4])", "tf.nn.conv2d(draw([2, 4, 4, 2]), waiting, [1] * 4, 'VALID')"),
        ("tf.nn.conv2d_transpose(image, filters, [2, 16, 16, 8], [1] * 4)", "waiting"),
    ],
)
def test_an_update_that_a_convolution_waits_for_is_made(run_old, waiting, result):
    run = run_old(f"""
        import tensorflow as tf
        draw, updated = tf.random_normal, tf.Variable(0.0)
        image, filters = draw([2, 16, 16, 8]), draw([3, 3, 8, 8])
        with tf.control_dependencies([updated.assign(5.0)]):
            waiting = {waiting}
        session = tf.Session()
        session.run(updated.initializer)
        session.run({result})
        print(session.run(updated))
    """)
    assert run.stdout == "5.0\n", run.stderr


def test_einsums_and_their_gradients_are_numpys(run_old):
    result = run_old("""
        import numpy as np, tensorflow as tf
        sizes, session = dict(a=2, b=3, c=4), tf.Session()
        for equation in "ab,abc->abc ac,abc->cab a,b->ba abc,abc->ac abc,cab->b ab,ab-> abc,bac->ca ab,bc->ac".split():
            (first, second), last = equation.split("->")[0].split(","), equation.split("->")[1]
            x, y, weights = (np.random.RandomState(0).rand(*map(sizes.get, one)) for one in (first, second, last))
            given = tf.placeholder(tf.float32, [None] * x.ndim)
            product = tf.einsum(equation, given, tf.constant(y, tf.float32))
            got = session.run([product, *tf.gradients(product * np.float32(weights), given)], {given: x})
            wanted = np.einsum(equation, x, y), np.einsum(f"{last},{second}->{first}", weights, y)
            print(all(np.shape(a) == np.shape(b) and np.allclose(a, b) for a, b in zip(got, wanted)))
    """)
    assert result.stdout == "True\n" * 8, result.stderr
