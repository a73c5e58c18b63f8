"""The counts of layers, losses and metrics."""

from tf1compat.backend.active import before
from tf1compat.seeds.counts.registry import Call, counts, is_static, is_tensor


@counts("nn.softmax_cross_entropy_with_logits losses.softmax_cross_entropy", before="1.5")
def did_not_stop_the_gradient_of_its_labels(call: Call) -> int:
    return -call.built("StopGradient")


@counts("nn.depthwise_conv2d nn.separable_conv2d", before="1.1")
def had_no_dilation(call: Call) -> int:
    return -2 * is_static(call.input)


@counts("nn.in_top_k", before="1.4")
def took_k_as_an_attribute(call: Call) -> int:
    return -(not is_tensor(call.k))


@counts("metrics.mean metrics.accuracy", before="1.13")
def divided_behind_a_comparison(call: Call) -> int:
    """The value and the update each had a Select where today's has a Maximum."""
    return 4 if before("1.8") else 2


@counts("contrib.layers.embed_sequence")
def flattened_its_ids_by_their_product(call: Call) -> int:
    return int(bool(call.unique))


@counts("nn.softmax nn.log_softmax", since="1.11", before="1.13")
def swapped_other_axes_in_its_own_way(call: Call) -> int | None:
    return None if call.built("Transpose") else 0


@counts("nn.sparse_softmax_cross_entropy_with_logits", since="1.7", before="1.15")
def had_a_longer_message_in_its_check(call: Call) -> int:
    return 2 * call.built("Assert")


@counts("losses.mean_squared_error", before="1.3")
def subtracted_and_then_squared(call: Call) -> int:
    return 1
