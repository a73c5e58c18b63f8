"""Examples are parsed by the ops of the time, which an old server can run too."""

from typing import Any

from tf1compat.backend.active import since
from tf1compat.backend.internals import gen_parsing_ops
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import replaces


@replaces(gen_parsing_ops, "parse_example_v2")
def _parse(stock: Any, *, serialized: Any, names: Any, ragged_keys: Any, **features: Any) -> Any:
    if ragged_keys:
        return stock(serialized=serialized, names=names, ragged_keys=ragged_keys, **features)
    count = features.pop("num_sparse")
    del features["ragged_value_types"], features["ragged_split_types"]
    if serialized.shape.ndims != 0:
        return *gen_parsing_ops.parse_example(serialized, names, **features), [], []
    if since("1.6") and isinstance(names, list) and not names:
        return *gen_parsing_ops.parse_single_example(serialized, num_sparse=count, **features), [], []
    names = names if isinstance(names, list) else tf.expand_dims(names, 0)
    indices, values, shapes, dense = gen_parsing_ops.parse_example(tf.expand_dims(serialized, 0), names, **features)
    return (
        [tf.slice(one, [0, 1], [-1, -1]) for one in indices],
        values,
        [tf.slice(one, [1], [-1]) for one in shapes],
        [tf.squeeze(one, [0]) for one in dense],
        [],
        [],
    )
