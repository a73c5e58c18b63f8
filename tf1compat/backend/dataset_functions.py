"""What the functions of a dataset do."""

from collections.abc import Iterator
from typing import Any


def op_types(dataset: Any) -> Iterator[str]:
    """Of every op in its functions, in those that they call, and in those of the datasets that it is made from."""
    for wrapper in dataset._functions():
        function = wrapper.function
        if hasattr(function, "graph"):
            definition, called = function.function_def, function.graph._functions
        else:  # A Defun, which `map_with_legacy_function` and its like make.
            definition, called = function.definition, function._sub_functions
        for each in [definition, *(inner.cached_definition for inner in called.values())]:
            yield from (node.op for node in each.node_def)
    for source in dataset._inputs():
        yield from op_types(source)
