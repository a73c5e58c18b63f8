"""tf.test, for the unit tests of old projects."""

from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from tf1compat.backend import lookup, patch
from tf1compat.changes.registry import change, provides

_TEST_UTIL = "python.framework.test_util"


def _unchanged(test: Any) -> Any:
    return test


# These chose between two ways of building a graph, of which only one is left.
for _name in "with_c_api", "disable_c_api", "enable_c_api", "with_c_shapes", "enable_c_shapes":
    provides(f"{_TEST_UTIL}.{_name}", before="1.13")(_unchanged)
provides(f"{_TEST_UTIL}.CudaSupportsHalfMatMulAndConv")(lookup.current(f"{_TEST_UTIL}.GpuSupportsHalfMatMulAndConv"))


@provides(f"{_TEST_UTIL}.{{}}", "contrib.eager.run_test_in_graph_and_eager_modes")
def run_in_graph_and_eager_modes(
    func: Any = None,
    config: Any = None,
    use_gpu: bool = True,
    reset_test: bool = True,
    assert_no_eager_garbage: bool = False,
    *,
    __unused__: Any = None,
    graph: Any = None,
    force_gpu: bool = False,
) -> Any:
    """Today's always sets a test up afresh between its two runs, in a graph of its own."""
    if not reset_test or graph or force_gpu or __unused__:
        raise NotImplementedError("tf1compat cannot honour reset_test=False, graph or force_gpu here")
    stock = lookup.current(f"{_TEST_UTIL}.run_in_graph_and_eager_modes")
    decorate = stock(config=config, use_gpu=use_gpu, assert_no_eager_garbage=assert_no_eager_garbage)
    return decorate(func) if func else decorate


def _round_numbers(message: Any) -> Any:
    """To the digits that a message's text shows."""
    digits = {FieldDescriptor.TYPE_FLOAT: 6, FieldDescriptor.TYPE_DOUBLE: 7}
    for field, value in message.ListFields():
        if field.type in digits and field.is_repeated:
            value[:] = [round(number, digits[field.type]) for number in value]
        elif field.type in digits:
            setattr(message, field.name, round(value, digits[field.type]))
        elif field.message_type:
            is_map = field.message_type.GetOptions().map_entry
            for part in value.values() if is_map else value if field.is_repeated else [value]:
                if hasattr(part, "ListFields"):
                    _round_numbers(part)
    return message


@change()
def _compare_messages() -> None:
    """`assertProtoEquals` reads the label of a field, which protobuf 7 dropped."""
    if not hasattr(lookup.current("core.framework.graph_pb2.GraphDef").DESCRIPTOR.fields[0], "label"):
        patch.assign(lookup.module("python.util.protobuf.compare"), "NormalizeNumberFields", _round_numbers)
