"""Makes steps of eager code, which has no run to mark them.

A step lasts from one training pass to the next, so it holds the updates that follow its gradients, whatever makes them.
"""

import collections
import weakref

import numpy as np

from .exchange import ask_for, fitting, packed, packed_replay
from .source import untraced_stack

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

    from .recorder import Recorder  # noqa: F401

_SESSION = -1  # Eager variables belong to none.
_MOST_READS = 32  # Of values and batches in a step. A program that only predicts has nothing else to end one.


def _numbered(name, counts):
    # type: (str, collections.Counter[str]) -> str
    counts[name] += 1
    return name if counts[name] == 1 else "%s_%d" % (name, counts[name] - 1)


def _array(tensor):
    # type: (Any) -> Any
    if not hasattr(tensor, "indices"):
        return np.array(tensor.numpy())
    values = tensor.values.numpy()
    dense = np.zeros(np.asarray(tensor.dense_shape), values.dtype)
    np.add.at(dense, np.asarray(tensor.indices), values)
    return dense


class EagerSteps(object):
    def __init__(self, recorder, config):
        # type: (Recorder, dict[str, Any]) -> None
        self._recorder, self._config = recorder, config
        self._variables = collections.OrderedDict()  # type: dict[str, Any]  # Weak references, by name.
        self._variable_counts = collections.Counter()  # type: collections.Counter[str]
        self._names = {}  # type: dict[int, str]  # By the identity of each variable's handle.
        self._declarations = {}  # type: dict[str, dict[str, Any]]
        self._unstarted = []  # type: list[str]  # Made before the first pass, so they may still be restored.
        self._has_passed = False
        self._every_step = None  # type: bool | None
        self._pass = {}  # type: dict[str, Any]  # Describes the step, once a pass of it has given results.
        self._values = []  # type: list[tuple[dict[str, Any], Any]]
        self._counts = collections.Counter()  # type: collections.Counter[str]
        self._reads = 0

    def add_variable(self, variable, has_value, is_by_chance):
        # type: (Any, bool, bool) -> None
        name = _numbered(variable.name.rpartition(":")[0] or "Variable", self._variable_counts)
        self._variables[name], self._names[id(variable.handle)] = weakref.ref(variable), name
        self._declarations[name] = dict(self._site(), name=name, order=len(self._variables), chance=is_by_chance)
        if has_value:
            self._unstarted.append(name)
            if self._has_passed:
                self._start_variables()

    def begin_pass(self):
        # type: () -> None
        if self._pass:
            self._turn()
        self._has_passed = True
        self._start_variables()

    def add_results(self, kind, tensors, sources=()):
        # type: (str, list[Any], Any) -> None
        """Of a pass. A gradient is named after its source, if that is a variable."""
        self._pass = self._pass or self._describe_step()
        for place, tensor in enumerate(tensors):
            source = self._names.get(id(sources[place])) if sources else None
            if tensor is not None:
                entry = self._entry(kind + "/" + source if source else kind, "fetch")
                self._values.append(packed(entry, _array(tensor)))

    def make_room(self):
        # type: () -> None
        """Call it between passes, before a value or a batch is read."""
        if self._reads >= _MOST_READS:
            self._turn()

    def add_value(self, array):
        # type: (Any) -> None
        self._reads += 1
        self._values.append(packed(self._entry("value", "fetch"), np.array(array)))

    def take_batch(self, tensors, is_by_chance):
        # type: (list[Any], bool) -> list[Any]
        """The reference's array for each tensor, or None."""
        self._reads += 1
        entries = [dict(self._entry("batch", "batch"), chance=is_by_chance) for _ in tensors]  # type: list[Any]
        wanted = [dict(entry, dtype=tensor.dtype.name, shape=None) for entry, tensor in zip(entries, tensors)]
        given = self._ask_for(wanted)
        for entry, tensor in zip(entries, tensors):
            self._add_input(entry, given, _array(tensor))
        return [given.get(entry["name"]) for entry in entries]

    def finish(self):
        # type: () -> None
        if self._values:
            self._send()
        if self._has_passed and self._recorder.count:
            self._recorder.link.tell({"type": "final", "step": self._recorder.count - 1}, self._snapshot("final"))

    def _turn(self):
        # type: () -> None
        trained = bool(self._pass)
        self._send()
        self._recorder.stop_at_limit()
        if trained and self._config["resync"]:
            live = self._live()
            entries = [fitting({"name": name, "role": "variable"}, live[name]) for name in live]
            for name, value in ask_for(self._recorder.link, self._recorder.count - 1, entries).items():
                live[name].assign(value)

    def _send(self):
        # type: () -> None
        header, values = self._pass or self._describe_step(), self._values
        if self._pass:
            if self._every_step is None:
                self._every_step = self._recorder.stores_every_step(map(_array, self._live().values()))
            values += self._snapshot("variable") if self._every_step else []
        header.update(type="step", session=_SESSION, updates=bool(self._pass), targets=[])
        self._pass, self._values, self._reads = {}, [], 0
        self._counts.clear()
        self._recorder.send_step(header, values)

    def _start_variables(self):
        # type: () -> None
        names, self._unstarted = self._unstarted, []
        for name, variable in [(name, self._variables[name]()) for name in names]:
            if variable is not None:
                entry = dict(self._declarations[name], role="initial")
                given = self._ask_for([fitting(entry, variable)])
                self._add_input(entry, given, _array(variable))
                if given:
                    variable.assign(given[name])

    def _add_input(self, entry, given, own):
        # type: (dict[str, Any], dict[str, Any], Any) -> None
        name = entry["name"]
        self._values += packed_replay(entry, given[name], own) if name in given else [packed(entry, own)]

    def _ask_for(self, entries):
        # type: (list[dict[str, Any]]) -> dict[str, Any]
        return ask_for(self._recorder.link, self._recorder.count, entries) if self._config["replay"] else {}

    def _live(self):
        # type: () -> dict[str, Any]
        found = ((name, reference()) for name, reference in self._variables.items())
        return {name: variable for name, variable in found if variable is not None}

    def _snapshot(self, role):
        # type: (str) -> list[tuple[dict[str, Any], Any]]
        live = self._live()
        return [packed(self._declarations[name], _array(live[name]), role=role, updated=True) for name in sorted(live)]

    def _entry(self, name, role):
        # type: (str, str) -> dict[str, Any]
        return dict(self._site(), name=_numbered(name, self._counts), role=role, order=len(self._values))

    def _describe_step(self):
        # type: () -> dict[str, Any]
        return dict(self._site(), dice=self._recorder.describe_dice())

    def _site(self):
        # type: () -> dict[str, Any]
        site = self._recorder.sources.site(untraced_stack())
        return {"file": site.file, "line": site.line, "code": site.code}
