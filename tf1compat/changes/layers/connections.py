"""What a layer remembers of its calls, and which of its updates and losses belong to which inputs."""

from collections.abc import Iterable
from typing import Any

from tf1compat.backend.active import before
from tf1compat.changes.faithful import tf

_INPUT, _OUTPUT = 0, 1


class Connected:
    name: str
    updates: Any
    losses: Any
    _calls: list[tuple[Any, Any]]
    _inputs_of: dict[int, Any]

    input = property(lambda self: self._only(_INPUT))
    output = property(lambda self: self._only(_OUTPUT))
    input_shape = property(lambda self: self._only_shape(_INPUT))
    output_shape = property(lambda self: self._only_shape(_OUTPUT))

    def get_input_at(self, node_index: int) -> Any:
        return self._at(node_index, _INPUT)

    def get_output_at(self, node_index: int) -> Any:
        return self._at(node_index, _OUTPUT)

    def get_input_shape_at(self, node_index: int) -> Any:
        return _shapes(self._at(node_index, _INPUT))

    def get_output_shape_at(self, node_index: int) -> Any:
        return _shapes(self._at(node_index, _OUTPUT))

    def get_updates_for(self, inputs: Any) -> list[Any]:
        return self._belonging(self.updates, inputs)

    def get_losses_for(self, inputs: Any) -> list[Any]:
        return self._belonging(self.losses, inputs)

    def _at(self, index: int, side: int) -> Any:
        if not self._calls:
            raise RuntimeError(f"Layer {self.name} has never been called in a graph")
        if index >= len(self._calls):
            raise ValueError(f"Layer {self.name} has no node {index}: it was called {len(self._calls)} times")
        return self._calls[index][side]

    def _only(self, side: int) -> Any:
        if not self._calls:
            raise AttributeError(f"Layer {self.name} has never been called in a graph")
        return self._calls[0][side]

    def _only_shape(self, side: int) -> Any:
        first = _shapes(self._only(side))
        if any(_shapes(call[side]) != first for call in self._calls):
            raise AttributeError(f"Layer {self.name} was called with several shapes, so ask for that of one node")
        return first

    def _belonging(self, values: list[Any], inputs: Any) -> list[Any]:
        """Since 1.7, a value belongs to every tensor from which it is computed."""
        tensors = _listed(inputs)
        if not tensors or before("1.7"):
            wanted = list(map(id, tensors))
            return [value for value in values if list(map(id, _listed(self._inputs_of.get(id(value))))) == wanted]
        reached = _computed_from(tensors)
        return [value for value in values if getattr(value, "op", value) in reached]


def _listed(inputs: Any) -> list[Any]:
    return [] if inputs is None else tf.nest.flatten(inputs)


def _shapes(tensors: Any) -> Any:
    return tf.nest.map_structure(lambda tensor: tuple(tensor.shape.as_list()), tensors)


def _computed_from(tensors: Iterable[Any]) -> set[Any]:
    reached: set[Any] = set()
    pending = [op for tensor in tensors for op in tensor.consumers()]
    while pending:
        if (op := pending.pop()) not in reached:
            reached.add(op)
            pending += [*op._control_outputs, *(user for output in op.outputs for user in output.consumers())]
    return reached
