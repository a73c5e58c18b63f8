"""Makes identifiers out of the old code's names."""

import builtins
import keyword
import re
import unicodedata
from collections.abc import Container

RESERVED = frozenset([*keyword.kwlist, *dir(builtins), "self", "tf", "np", "tape", "l", "I", "O", "pathlib", "blocks"])
# What tf.Module has itself.
RESERVED_MEMBERS = frozenset(
    [
        *keyword.kwlist,
        "self",
        "name",
        "name_scope",
        "submodules",
        "variables",
        "trainable_variables",
        "non_trainable_variables",
    ]
)


def snake(text: str, fallback: str = "x") -> str:
    text = unicodedata.normalize("NFKC", text)
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", "_", text)
    text = re.sub(r"[\W_]+", "_", text).strip("_").lower()
    return text if text.isidentifier() else f"{fallback}_{text}" if f"_{text}".isidentifier() and text else fallback


def camel(text: str) -> str:
    return text if text[0].isupper() and text.isalnum() else snake(text).title().replace("_", "").replace("2D", "2d")


def unique(name: str, *taken: Container[str], joiner: str = "_") -> str:
    if name in RESERVED and any(name in names for names in taken):
        name = {"input": "inputs", "filter": "kernel", "sum": "total", "l": "layer", "self": "inner"}.get(
            name, f"{name}_"
        )
    candidate, number = name, 1
    while any(candidate in names for names in taken):
        number += 1
        candidate = f"{name.rstrip('_')}{joiner or '_' * name[-1].isdigit()}{number}"
    return candidate
