"""Runs one step of the script, with what replay gives it, and collects its values."""

import sys

import numpy as np

from . import op_kinds, wire
from .graph_facts import unrestricted
from .source import digest

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401

    from .link import Link  # noqa: F401
    from .plan import Plan, Tap  # noqa: F401
    from .request import Request  # noqa: F401


def packed(entry, value, **more):
    # type: (dict[str, Any], Any, **Any) -> tuple[dict[str, Any], Any]
    form, data = wire.pack(value)
    form.update(entry, **more)
    return form, data


def packed_replay(entry, value, own):
    # type: (dict[str, Any], Any, Any) -> list[tuple[dict[str, Any], Any]]
    """A replayed value, and the script's own if that is known and was something else."""
    if own is None:
        return [packed(entry, value, replayed="unseen")]
    (form, data), (own_form, own_data) = packed(entry, value), packed(entry, own, role="own")
    if form["shape"] == own_form["shape"] and np.array_equal(data, own_data):
        return [(dict(form, replayed="same"), data)]
    return [(dict(form, replayed="changed"), data), (own_form, own_data)]


def ask_for(link, number, wanted):
    # type: (Link, int, list[tuple[dict[str, Any], Any]]) -> dict[str, Any]
    """The reference's values for some entries, each given with its tensor. Those that would not fit are left out."""
    entries = []
    for entry, tensor in wanted:
        shape = tensor.get_shape()
        entries.append(
            dict(entry, dtype=tensor.dtype.base_dtype.name, shape=None if shape.ndims is None else shape.as_list())
        )
    answer = link.ask({"type": "want", "step": number, "entries": entries}) if entries else []
    return {form["name"]: wire.unpack(form["dtype"], form["shape"], data) for form, data in answer}


class Step(object):
    def __init__(self, run, request, plan, link):
        # type: (Callable[..., Any], Request, Plan, Link) -> None
        self.values = []  # type: list[tuple[dict[str, Any], Any]]
        self._run, self._request, self._plan, self._link = run, request, plan, link
        self._feeds = {name: value for name, (_, value) in request.feeds.items()}
        self._replayed = {}  # type: dict[str, Any]
        self._predicates = {}  # type: dict[str, bool]
        self._recorded = set()  # type: set[str]
        self._also_run = []  # type: list[Any]

    def take_feeds(self, replay_step):
        # type: (int | None) -> None
        wanted = []
        for name, (tensor, value) in sorted(self._request.feeds.items()):
            self._recorded.add(name)
            if not (type(value).__name__ == "TensorHandle" or any(map(op_kinds.takes_handle, tensor.consumers()))):
                wanted.append((self._plan.facts.describe(name, "feed", tensor.op), tensor))
        given = {} if replay_step is None else ask_for(self._link, replay_step, wanted)
        for entry, tensor in wanted:
            own = np.asarray(self._feeds[tensor.name], tensor.dtype.as_numpy_dtype)
            if tensor.name in given and tensor.get_shape().is_compatible_with(own.shape):
                self._replay(entry, given[tensor.name], own)
            else:
                self.values.append(packed(entry, own))

    def replay_inputs(self, replay_step):
        # type: (int) -> None
        """Feeds the reference's batches and draws. The script's own queues still advance, and so still run out."""
        taps = [tap for tap in self._plan.inputs if self._is_live(tap)]
        given = ask_for(self._link, replay_step, [(tap.entry, tap.tensor) for tap in taps])
        # All the outputs of an op belong together.
        partial = {tap.tensor.op.name for tap in taps if tap.tensor.name not in given}
        for name in partial & {tap.tensor.op.name for tap in taps if tap.tensor.name in given}:
            self._link.note("%s is not replayed, because only some of its outputs could be" % name)
        taps = [tap for tap in taps if tap.tensor.op.name not in partial]
        fed = frozenset(self._feeds).union(tap.tensor.name for tap in taps)
        batches = [tap.tensor for tap in taps if tap.entry["role"] == "batch"]
        early = [tensor for tensor in batches if self._plan.is_separable(tensor.op, fed)]
        with unrestricted():
            own = dict(zip([tensor.name for tensor in early], self._run(early, self._feeds))) if early else {}
        for tap in taps:
            self._replay(tap.entry, given[tap.tensor.name], own.get(tap.tensor.name))
            if tap.tensor.name not in own:
                self._also_run.append(tap.tensor.op)

    def execute(self, watched, call, options, run_metadata):
        # type: (list[Tap], str, Any, Any) -> Any
        """Fetches everything in the script's one run, so that nothing is computed, drawn or dequeued twice."""
        taps = [(tap.entry, tap.tensor) for tap in self._plan.inputs if self._is_live(tap)]
        for name, (element, position) in self._request.elements.items():
            if (
                hasattr(element, "value_index")
                and op_kinds.has_value(element)
                and not op_kinds.makes_handle(element.op)
            ):
                entry = self._plan.facts.describe(name, "fetch", element.op)
                taps.append((dict(entry, place=digest(call, position)) if call else entry, element))
        taps += [(tap.entry, tap.tensor) for tap in watched if self._is_live(tap)]
        wanted = []
        for entry, tensor in taps:
            if entry["name"] not in self._recorded:
                self._recorded.add(entry["name"])
                wanted.append((entry, tensor))
        fetches = [self._request.fetches, [tensor for _, tensor in wanted], self._also_run]
        with unrestricted():
            result, values, _ = self._run(fetches, self._current_feeds(), options, run_metadata)
        for (entry, tensor), value in zip(wanted, values):
            if op_kinds.is_summary(tensor.op):
                self.values += self._summary_values(entry, value)
            else:
                self.values.append(packed(entry, value))
        return result

    def _current_feeds(self):
        # type: () -> Any
        return self._feeds if self._replayed else self._request.feed_dict

    def _replay(self, entry, value, own):
        # type: (dict[str, Any], Any, Any) -> None
        self._feeds[entry["name"]] = self._replayed[entry["name"]] = value
        self._recorded.add(entry["name"])
        self.values += packed_replay(entry, value, own)

    def _is_live(self, tap):
        # type: (Tap) -> bool
        for predicate, needed in tap.guards:
            if predicate.name not in self._predicates:
                with unrestricted():
                    self._predicates[predicate.name] = bool(self._run(predicate, self._current_feeds()))
            if self._predicates[predicate.name] != needed:
                return False
        return True

    def _summary_values(self, entry, serialized):
        # type: (dict[str, Any], bytes) -> list[tuple[dict[str, Any], Any]]
        """The numbers in a summary. As a string it would differ with the last bit of any of them."""
        __import__("tensorflow.core.framework.summary_pb2")
        summary = sys.modules["tensorflow.core.framework.summary_pb2"].Summary.FromString(serialized)
        values = []
        for item in summary.value:
            kind, name = item.WhichOneof("value"), "summary/" + item.tag
            if kind not in ("simple_value", "histo"):
                self._link.note("only scalar and histogram summaries are recorded")
            elif name not in self._recorded:
                self._recorded.add(name)
                numbers = item.simple_value if kind == "simple_value" else [item.histo.min, item.histo.max]
                values.append(packed(entry, np.array(numbers, np.float32), name=name, place=""))
        return values
