"""Runs one step of the script, with what replay gives it, and collects its values."""

import numpy as np

from . import op_kinds, races, sparse_feeds, summaries
from .exchange import ask_for, fitting, packed, packed_replay
from .graph_facts import unrestricted
from .source import digest

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401

    from .link import Link  # noqa: F401
    from .plan import Plan, Tap  # noqa: F401
    from .request import Request  # noqa: F401
    from .variables import SessionVariables  # noqa: F401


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

    def sort_sparse_feeds(self):
        # type: () -> None
        ordered = sparse_feeds.in_order(self._plan, self._feeds)
        self._feeds.update(ordered)
        self._replayed.update(ordered)

    def take_feeds(self, replay_step):
        # type: (int | None) -> None
        wanted = []
        for name, (tensor, value) in sorted(self._request.feeds.items()):
            self._recorded.add(name)
            if not (type(value).__name__ == "TensorHandle" or any(map(op_kinds.takes_handle, tensor.consumers()))):
                wanted.append((self._plan.facts.describe(name, "feed", tensor.op), tensor))
        given = {} if replay_step is None else ask_for(self._link, replay_step, [fitting(*each) for each in wanted])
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
        given = ask_for(self._link, replay_step, [fitting(tap.entry, tap.tensor) for tap in taps])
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

    def read_first(self, variables):
        # type: (SessionVariables) -> list[str]
        """Feeds the reads that race with an update, and returns the names of their variables."""
        if self._plan.racing_reads is None:
            self._plan.racing_reads = races.racing_reads(self._plan)
        values = variables.read(self._run, set(self._plan.racing_reads))
        for name, value in values.items():
            for read in self._plan.racing_reads[name]:
                self._feeds[read.name] = self._replayed[read.name] = np.array(value)
        return sorted(values)

    def execute(self, watched, call, options, run_metadata, variables=None):
        # type: (list[Tap], str, Any, Any, SessionVariables | None) -> Any
        """Fetches everything in the script's one run, so that nothing is computed, drawn or dequeued twice.

        With `variables`, a race between optimizers is settled first.
        """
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
        wanted += [(tap.entry, tap.tensor) for tap in self._plan.parameters if self._is_live(tap)]
        if variables is not None:
            self._compute_first(races.to_compute_first(self._plan, [tensor for _, tensor in wanted]), variables)
        fetches = [self._request.fetches, [tensor for _, tensor in wanted], self._also_run]
        with unrestricted():
            result, values, _ = self._run(fetches, self._current_feeds(), options, run_metadata)
        for (entry, tensor), value in zip(wanted, values):
            if op_kinds.gives_summary(tensor):
                self.values += self._summary_values(entry, value)
            else:
                self.values.append(packed(entry, value))
        return result

    def _compute_first(self, tensors, variables):
        # type: (list[Any], SessionVariables) -> None
        """What this writes on the way, such as batch statistics, is undone, since the run itself writes it again."""
        tensors = [tensor for tensor in tensors if tensor.name not in self._feeds]
        if tensors:
            before = variables.read(self._run, set(self._plan.writers))
            with unrestricted():
                values = self._run({tensor.name: tensor for tensor in tensors}, self._feeds)
            variables.write(self._run, before)
            self._feeds.update(values)
            self._replayed.update(values)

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
        values = []
        for name, value, since in summaries.contents(serialized):
            if name not in self._recorded:
                self._recorded.add(name)
                values.append(packed(entry, value, name=name, place="", since=since))
        return values
