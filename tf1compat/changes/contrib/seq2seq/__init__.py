"""tf.contrib.seq2seq."""

from tf1compat.changes.contrib.seq2seq import (
    attention,
    attention_wrapper,
    beam_search,
    decoder_functions,
    decoding,
    early_attention,
    helpers,
    losses,
)

__all__ = [
    "attention",
    "attention_wrapper",
    "beam_search",
    "decoder_functions",
    "decoding",
    "early_attention",
    "helpers",
    "losses",
]
