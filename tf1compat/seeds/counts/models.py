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


@counts(
    "metrics.mean metrics.accuracy contrib.metrics.streaming_mean contrib.metrics.streaming_accuracy", before="1.13"
)
def divided_behind_a_comparison(call: Call) -> int:
    """The value and the update each had a Select where today's has a Maximum."""
    return 4 if before("1.5") else 2


@counts("contrib.layers.embed_sequence")
def flattened_its_ids_by_their_product(call: Call) -> int:
    return int(bool(call.unique))
