"""map_fn before 1.9 and scan before 1.8, whose loops had no second counter, which moves the seeds of random ops."""

from collections.abc import Callable
from typing import Any

from tf1compat.backend.active import before, since
from tf1compat.backend.rnn import cache_variable_reads, nest, repeatable_loop
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.seeds.counter import count_ops


def _booked(array: Any) -> Any:
    """In 0.12 every TensorArray object built a constant."""
    count_ops(before("1.0"))
    return array


def _arrays(dtypes: list[Any], length: Any, infer_shape: bool) -> list[Any]:
    return [_booked(tf.TensorArray(dtype, length, infer_shape=infer_shape)) for dtype in dtypes]


def _unstacked(fn: Any, elems: Any) -> tuple[list[Any], Any, list[Any]]:
    if not callable(fn):
        raise TypeError("fn must be callable.")
    tensors = [tf.convert_to_tensor(elem, name="elem") for elem in nest.flatten(elems)]
    length = (since("1.8") and tensors[0].shape[:1].num_elements()) or tf.shape(tensors[0])[0]
    arrays = _arrays([tensor.dtype for tensor in tensors], length, True)
    return tensors, length, [_booked(array.unstack(tensor)) for array, tensor in zip(arrays, tensors)]


def _stacked(arrays: list[Any], like: Any, first: Any) -> Any:
    results = [array.stack() for array in arrays]
    for result in results:
        result.set_shape(first.shape[:1].concatenate(result.shape[1:]))
    return nest.pack_sequence_as(like, results)


@provides("map_fn", before="1.9")
def map_fn(
    fn: Callable[..., Any], elems: Any, dtype: Any = None, infer_shape: bool = True, name: Any = None, **loop: Any
) -> Any:
    with (
        tf.name_scope(name, "map", nest.flatten(elems)),
        tf.variable_scope(tf.get_variable_scope(), auxiliary_name_scope=False) as scope,
    ):
        cache_variable_reads(scope)
        tensors, length, sources = _unstacked(fn, elems)
        dtype = dtype or nest.pack_sequence_as(elems, [tensor.dtype for tensor in tensors])

        def step(index: Any, outputs: list[Any]) -> Any:
            values = fn(nest.pack_sequence_as(elems, [source.read(index) for source in sources]))
            nest.assert_same_structure(dtype, values)
            written = [_booked(output.write(index, value)) for output, value in zip(outputs, nest.flatten(values))]
            return index + 1, written

        start = tf.constant(0), _arrays(nest.flatten(dtype), length, infer_shape)
        _, outputs = repeatable_loop(tf.while_loop, lambda index, _: index < length, step, start, **loop)
        return _stacked(outputs, dtype, tensors[0])


@provides("scan", before="1.8")
def scan(
    fn: Callable[..., Any], elems: Any, initializer: Any = None, infer_shape: bool = True, name: Any = None, **loop: Any
) -> Any:
    like = elems if initializer is None else initializer
    with (
        tf.name_scope(name, "scan", nest.flatten(elems)),
        tf.variable_scope(tf.get_variable_scope(), auxiliary_name_scope=False) as scope,
    ):
        cache_variable_reads(scope)
        tensors, length, sources = _unstacked(fn, elems)
        if initializer is None:
            totals = [source.read(0) for source in sources]
        else:
            totals = [tf.convert_to_tensor(value) for value in nest.flatten(initializer)]
        first, outputs = (
            tf.constant(int(initializer is None)),
            _arrays([total.dtype for total in totals], length, infer_shape),
        )
        if initializer is None:
            outputs = [_booked(output.write(0, total)) for output, total in zip(outputs, totals)]

        def step(index: Any, totals: list[Any], outputs: list[Any]) -> Any:
            items = nest.pack_sequence_as(elems, [source.read(index) for source in sources])
            result = fn(nest.pack_sequence_as(like, totals), items)
            nest.assert_same_structure(like, result)
            written = [_booked(output.write(index, value)) for output, value in zip(outputs, nest.flatten(result))]
            return index + 1, nest.flatten(result), written

        start = first, totals, outputs
        outputs = repeatable_loop(tf.while_loop, lambda index, *_: index < length, step, start, **loop)[2]
        return _stacked(outputs, like, tensors[0])
