"""Packs the values that the probe sends, and asks for the reference's."""

import numpy as np

from . import wire

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

    from .link import Link  # noqa: F401


def packed(entry, value, **more):
    # type: (dict[str, Any], Any, **Any) -> tuple[dict[str, Any], Any]
    form, data = wire.pack(value)
    return dict(dict(entry, **more), **form), data


def packed_replay(entry, value, own):
    # type: (dict[str, Any], Any, Any) -> list[tuple[dict[str, Any], Any]]
    """A replayed value, and the script's own if that is known and was something else."""
    if own is None:
        return [packed(entry, value, replayed="unseen")]
    (form, data), (own_form, own_data) = packed(entry, value), packed(entry, own, role="own", own_role=entry["role"])
    if (form["dtype"], form["shape"]) == (own_form["dtype"], own_form["shape"]) and np.array_equal(data, own_data):
        return [(dict(form, replayed="same"), data)]
    return [(dict(form, replayed="changed"), data), (own_form, own_data)]


def fitting(entry, tensor):
    # type: (dict[str, Any], Any) -> dict[str, Any]
    """The entry, with what a value must be like to stand in for the tensor."""
    shape = tensor.get_shape()
    return dict(entry, dtype=tensor.dtype.base_dtype.name, shape=None if shape.ndims is None else shape.as_list())


def ask_for(link, number, entries):
    # type: (Link, int, list[dict[str, Any]]) -> dict[str, Any]
    """The reference's values in a step, by name. Those that would not fit are left out."""
    answer = link.ask({"type": "want", "step": number, "entries": entries}) if entries else []
    return {form["name"]: wire.unpack(form["dtype"], form["shape"], data) for form, data in answer}
