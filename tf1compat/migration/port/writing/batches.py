"""Frees the batch size where the old graph had it as a constant.

A number in a shape that equals the batch size is only probably the batch size, so the proof then tries another.
"""

import collections
from collections.abc import Container
from dataclasses import replace

from tf1compat.migration.port.expressions import Expr, Lit, Node, Ref, Seq, free_refs, lit, refs, rewritten
from tf1compat.migration.port.program import Call
from tf1compat.migration.port.writing.entries import Entry, Slicer, live_calls

_SHAPES = ("shape", "output_shape", "dims", "multiples", "noise_shape", "size")


def free_batch_size(slicer: Slicer, entries: list[Entry], fixed: Container[str]) -> None:
    """The entries named in `fixed` keep the shapes of their inputs."""
    sizes = {entry: size for entry in entries if (size := _batch_size(slicer, entry))}
    batched = {ref for entry in sizes for ref in batch_inputs(slicer, entry)}
    needed_by: dict[Ref | Call, set[Entry]] = collections.defaultdict(set)
    for entry in entries:
        for call in entry.calls:
            needed_by[call].add(entry)
        for ref in entry.inputs:
            needed_by[ref].add(entry)
    witnesses = list(batched)  # Tensors whose first axis may be the batch.
    longer: list[Ref] = []  # Those that have the batch flattened with another axis.
    for call in live_calls(slicer.program, entries):
        users = needed_by[call]
        size = next((sizes[entry] for entry in entries if entry in users and entry in sizes), None)
        sources = [ref for ref in free_refs(call.expr) if ref in batched]
        if size:
            candidates = (ref for ref in [*sources, *reversed(witnesses)] if users <= needed_by[ref])
            witness = next((ref for ref in candidates if _leading(slicer, ref) in (size, None)), None)
            flattened = {_leading(slicer, ref): ref for ref in longer if users <= needed_by[ref]}
            call.expr = _Freeing(slicer, size, witness, batched, flattened).apply(call.expr)
            if (
                isinstance(call.expr, Node)
                and call.expr.form == "({} / {})"
                and call.expr.parts[1] in (lit(size), lit(float(size)))
            ):
                slicer.remarks[call.site] = (
                    f"this divides by {size}, which may have been meant as the batch size. It stays a constant"
                )
        for ref in refs(call.target):
            needed_by[ref] |= users
            if any(each in batched for each in free_refs(call.expr)):
                batched.add(ref)
                witnesses += [ref] * (_leading(slicer, ref) == size)
                longer += [ref] * bool(size and (_leading(slicer, ref) or 0) > size)
    slicer.index()
    for entry in entries:
        for ref in batch_inputs(slicer, entry) if entry.name not in fixed else ():
            entry.shapes[ref] = (None, *entry.shapes[ref][1:])
        slicer.slice(entry)


def _leading(slicer: Slicer, ref: Ref) -> int | None:
    shape = slicer.program.values[ref].shape
    return shape[0] if shape else 0


def _batch_size(slicer: Slicer, entry: Entry) -> int | None:
    """Where the inputs leave it open, the code may still have assumed one, unless it varied."""
    inputs = batch_inputs(slicer, entry)
    seen = {len(value) for ref in inputs for run in entry.runs for value in slicer.recorded(run, entry.inputs[ref])}
    is_fixed = any(slicer.program.values[ref].shape and _leading(slicer, ref) for ref in inputs)
    is_assumed = len(seen) == 1 and any(
        _leading(slicer, ref) in seen for call in entry.calls if free_refs(call.expr) for ref in refs(call.target)
    )
    return max(seen) if seen and (is_fixed or is_assumed) else None


def batch_inputs(slicer: Slicer, entry: Entry) -> list[Ref]:
    """The inputs that share the most common first dimension. A sparse input has no row for each example."""
    if any(slicer.program.values[ref].part_of for ref in entry.inputs):
        return []
    lengths = {}
    for ref, tensor in entry.inputs.items():
        values = slicer.recorded(entry.runs[0], tensor)
        if values and values[0].ndim:
            lengths[ref] = len(values[0])
    commonest = collections.Counter(lengths.values()).most_common(1)
    return [ref for ref in lengths if lengths[ref] == commonest[0][0]]


def _has_rows(expr: Node, shape: Seq) -> bool:
    """Whether a first size of one may be the batch, as in a zero state or in the weights of a loss."""
    return shape.hint == "output_shape" or (expr.name in ("tf.zeros", "tf.ones") and len(shape.parts) > 1)


class _Freeing:
    def __init__(
        self, slicer: Slicer, size: int, witness: Ref | None, batched: set[Ref], flattened: dict[int | None, Ref]
    ) -> None:
        self._flattened = flattened
        self._slicer, self._size, self._batched = slicer, size, batched
        self._batch = witness and Node("tf.shape({})[0]", (witness,), "batch_size")

    def apply(self, expr: Expr) -> Expr:
        return rewritten(expr, self._change)

    def _change(self, expr: Expr) -> Expr | None:
        if not isinstance(expr, Node):
            return None
        if expr.name == "tf.range" and self._size > 1 and self._batch:
            return replace(expr, parts=tuple(self._batch if self._is_size(part) else part for part in expr.parts))
        shapes = [part for part in expr.parts if isinstance(part, Seq) and part.hint in _SHAPES and part.parts]
        if not shapes or expr.name in ("tf.constant", "resize_bilinear", "resize_nearest"):
            return None
        sizes = list(shapes[0].parts)
        is_open = any(isinstance(size, Lit) and size.value == -1 for size in sizes)
        if expr.name == "tf.reshape" and not is_open and (expr.parts[0] in self._batched or not self._is_known(expr)):
            exact = [axis for axis, size in enumerate(sizes[:2]) if self._is_size(size)]
            first = sizes[0]
            is_multiple = isinstance(first, Lit) and isinstance(first.value, int) and first.value % self._size == 0
            for axis in (exact or [0] * is_multiple)[:1]:
                sizes[axis] = lit(-1, "size")
        elif expr.name == "tf.slice" and self._is_size(sizes[0]) and expr.parts[0] in self._batched:
            sizes[0] = lit(-1, "size")
        elif self._batch and self._is_size(sizes[0]) and (self._size > 1 or _has_rows(expr, shapes[0])):
            is_fixed_source = expr.name in ("tf.reshape", "tf.slice") and expr.parts[0] not in self._batched
            sizes[0] = sizes[0] if is_fixed_source else self._batch
        elif expr.name == "tf.ones" and isinstance(sizes[0], Lit) and sizes[0].value in self._flattened:
            sizes[0] = Node("tf.shape({})[0]", (self._flattened[sizes[0].value],), "batch_size")
        freed = replace(shapes[0], parts=tuple(sizes))
        return replace(expr, parts=tuple(freed if part is shapes[0] else self.apply(part) for part in expr.parts))

    def _is_known(self, reshape: Node) -> bool:
        """False for what a loop or a branch computes, and for an item of a list."""
        source = reshape.parts[0]
        return not isinstance(source, Node) and (not isinstance(source, Ref) or source in self._slicer.producers)

    def _is_size(self, expr: Expr) -> bool:
        return isinstance(expr, Lit) and type(expr.value) is int and expr.value == self._size
