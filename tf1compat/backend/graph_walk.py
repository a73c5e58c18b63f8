"""Which ops a step runs."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any


def ancestors(roots: Iterable[Any], fed: Iterable[Any] = ()) -> Iterator[Any]:
    """The ops `roots` and all that they depend on, but not through the `fed` tensors."""
    cut = {tensor.name for tensor in fed}
    pending = list(roots)
    seen = set(pending)
    while pending:
        operation = pending.pop()
        yield operation
        sources = [tensor.op for tensor in operation.inputs if not cut or tensor.name not in cut]
        for source in (*sources, *operation.control_inputs):
            if source not in seen:
                seen.add(source)
                pending.append(source)


def readers_to_keep(roots: Iterable[Any], fed: Sequence[Any]) -> list[Any]:
    """The ops of a step that read a fed tensor, where the op behind that tensor must not run.

    If nothing uses a reader's result, Grappler puts a wait for that op in its place, which may take a batch from a
    queue. It leaves alone a reader that the step asks for.
    """
    cut = {tensor.name for tensor in fed if tensor.op.inputs and any(map(_takes_input, ancestors([tensor.op])))}
    return [
        operation
        for operation in (ancestors(roots, fed) if cut else ())
        if any(tensor.name in cut for tensor in operation.inputs)
        and not operation.type.endswith(("Switch", "Enter"))
        and operation._get_control_flow_context() is None
    ]


def _takes_input(operation: Any) -> bool:
    return operation.type.startswith(("QueueDequeue", "IteratorGetNext", "ReaderRead", "PyFunc", "Unstage"))
