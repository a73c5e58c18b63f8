"""Random ops whose streams or limits changed."""

from typing import Any

import tensorflow.compat.v1 as current

from tf1compat.backend.active import within
from tf1compat.backend.internals import gen_candidate_sampling_ops, gen_random_ops, random_ops, random_seed, tensor_util
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides, replaces
from tf1compat.seeds.counter import counted_as, seed_after


def _shape_tensor(shape: Any) -> Any:
    return tf.convert_to_tensor(shape, tf.int32 if isinstance(shape, (list, tuple)) and not shape else None, "shape")


@provides("random_uniform")
@replaces(random_ops, "random_uniform")
def random_uniform(
    stock: Any,
    shape: Any,
    minval: Any = 0,
    maxval: Any = None,
    dtype: Any = current.float32,
    seed: int | None = None,
    name: str | None = None,
) -> Any:
    """Today's leaves out the bounds where they are 0 and 1."""
    if current.as_dtype(dtype).is_integer:
        return stock(shape, minval, maxval, dtype, seed, name)
    maxval = 1 if maxval is None else maxval
    with current.name_scope(name, "random_uniform", [shape, minval, maxval]) as scope:
        sizes = _shape_tensor(shape)
        low, high = current.convert_to_tensor(minval, dtype, "min"), current.convert_to_tensor(maxval, dtype, "max")
        unit = gen_random_ops.random_uniform(sizes, dtype, *random_seed.get_seed(seed))
        return current.add(unit * (high - low), low, scope)


@provides("random_gamma")
def random_gamma(
    shape: Any, alpha: Any, beta: Any = None, dtype: Any = current.float32, seed: int | None = None, name: Any = None
) -> Any:
    constants = sum(not tf.is_tensor(value) for value in (shape, alpha, beta))
    return current.random_gamma(
        shape, alpha, beta, dtype, seed_after(constants + 2 + 2 * within("1.6", "1.8"), seed), name
    )


@provides("random_poisson", before="1.5")
def random_poisson(lam: Any, shape: Any, dtype: Any = current.float32, seed: Any = None, name: Any = None) -> Any:
    with tf.name_scope(name, "random_poisson", [lam, shape]):
        lam, shape = tf.convert_to_tensor(lam, dtype, "lam"), tf.convert_to_tensor(shape, tf.int32, "shape")
        return gen_random_ops.random_poisson_v2(
            shape, lam, *random_seed.get_seed(seed), dtype=dtype, name="RandomPoisson"
        )


@provides("multinomial", before="1.3")
def multinomial(logits: Any, num_samples: Any, seed: int | None = None, name: str | None = None) -> Any:
    """It searched the cumulative weights for one float each, where today's draws a double."""
    with tf.name_scope(name, "multinomial", [logits]):
        logits = tf.convert_to_tensor(logits, name="logits")
        seeds = random_seed.get_seed(seed)
        with counted_as(1 + (not tf.is_tensor(num_samples))):
            weights = tf.where(
                tf.is_finite(logits),
                tf.exp(tf.to_float(logits - tf.reduce_max(logits, 1, True))),
                tf.zeros_like(logits, tf.float32),
            )
            totals, rows = tf.cumsum(weights, 1), tf.shape(logits)[0]
            # Each run reserved a multiple of four draws a row.
            draws = gen_random_ops.random_uniform([rows * ((num_samples + 3) // 4 * 4)], tf.float32, *seeds)
            draws = tf.reshape(draws[: rows * num_samples], [rows, num_samples])
            found = tf.searchsorted(totals, draws * totals[:, -1:], "right", tf.int64)
            result = tf.minimum(found, tf.shape(logits, out_type=tf.int64)[1] - 1, "Multinomial")
            result.set_shape([logits.shape[0], tensor_util.constant_value(tf.convert_to_tensor(num_samples))])
            return result


def _of_any_class(is_counted: bool) -> Any:
    def sample(stock: Any, classes: Any, num_true: int, num_sampled: int, unique: bool, limit: int, **more: Any) -> Any:
        """A true class could lie outside the range, as in a graph with two kinds of node."""
        classes = tf.convert_to_tensor(classes, tf.int64, "true_classes")
        with counted_as(0), tf.name_scope("class_in_range") as scope:
            inside = current.maximum(current.minimum(classes, limit - 1), 0)
        inside._tf1compat_given = classes
        drawn = stock(inside, num_true, num_sampled, unique, limit, **more)
        if is_counted:
            return drawn
        with counted_as(0), tf.name_scope(scope):
            is_inside = current.cast(current.equal(inside, classes), tf.float32)
            return drawn._replace(true_expected_count=drawn.true_expected_count * is_inside)

    return sample


replaces(gen_candidate_sampling_ops, "uniform_candidate_sampler")(_of_any_class(is_counted=True))
replaces(gen_candidate_sampling_ops, "fixed_unigram_candidate_sampler")(_of_any_class(is_counted=False))
