"""Which ops a step runs."""

from collections.abc import Iterable, Iterator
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
