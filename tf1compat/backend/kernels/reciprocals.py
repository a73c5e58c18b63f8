"""Today's kernels estimate a float32 reciprocal, so that the one of 1 may be 0.99999994. The old ones divided."""

from tf1compat.backend.kernels.nodes import Replacement


def by_division(nodes: Replacement) -> None:
    """Grappler would make a reciprocal of an ordinary division."""
    nodes.become("Xdivy", nodes.constant(1.0, nodes.dtype), nodes.inputs[0])


def softmax_of_one_class(nodes: Replacement) -> None:
    """Attention over the wrong axis is a common slip. Its gradient must stay 0, or else Adam makes steps of it."""
    if nodes.output_shape and nodes.output_shape[-1] == 1:
        nodes.afterwards(lambda nearly_one: nodes.add("RealDiv", nearly_one, nearly_one))
