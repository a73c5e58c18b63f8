"""An einsum that is no matrix product. Its kernel would make one all the same, of many tiny matrices."""

from tf1compat.backend.kernels.nodes import Replacement


def as_elementwise_product(nodes: Replacement) -> None:
    given, _, wanted = nodes.get("equation").decode().partition("->")
    operands = given.split(",")
    if len(operands) != 2 or "." in given or any(len(set(labels)) < len(labels) for labels in operands):
        return
    summed = sorted(set(given) - {",", *wanted})
    if summed and set(operands[0]) != set(operands[1]):
        return
    order = operands[0] if summed else wanted
    if [label for label in order if label in wanted] != list(wanted):
        return
    aligned = [_aligned(nodes, value, labels, order) for value, labels in zip(nodes.inputs, operands)]
    nodes.become("Mul", *aligned)
    if summed:
        nodes.afterwards(lambda product: nodes.add("Sum", product, nodes.constant(list(map(order.index, summed)))))


def _aligned(nodes: Replacement, value: str, labels: str, order: str) -> str:
    """With its axes in that order, and one of length 1 for each label that it lacks."""
    axes = [labels.index(label) for label in order if label in labels]
    if axes != sorted(axes):
        value = nodes.add("Transpose", value, nodes.constant(axes))
    for axis, label in enumerate(order):
        if label not in labels:
            value = nodes.add("ExpandDims", value, nodes.constant(axis))
    return value
