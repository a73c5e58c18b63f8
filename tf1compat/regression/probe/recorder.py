"""Decides which runs are steps, and sends each with the variables around it."""

import collections
import functools
import importlib
import os
import sys
import threading
import time
import weakref

import numpy as np

from . import chance, op_kinds, threads, turns, wire, workers
from .exchange import ask_for, fitting, packed, packed_replay
from .graph_facts import GraphFacts
from .link import Link, leave_now
from .plan import Plan
from .request import Request
from .seeds import take_seeds
from .source import FRAMEWORK, USER, Sources, live_stack
from .step import Step
from .variables import SessionVariables
from .watching import watched

MYPY = False
if MYPY:
    from typing import Any, Callable, Iterable  # noqa: F401

    from .dice import Dice  # noqa: F401
    from .role import Role  # noqa: F401

SMALL_MODEL_BYTES = 256 << 10  # Beyond this, storing them costs a tenth of a fast step.
_KEPT_PLANS = 64
_IGNORED_STOPS = 3
_MOST_PASSED, _MOST_PASSED_SECONDS = 2000, 10  # Of runs that repeat what has been recorded.
# Runs that a library makes for its own book-keeping. They come and go with the release and with the clock.
_BOOKKEEPING_FILES = ("saver.py", "session_manager.py", "supervisor.py", "basic_session_run_hooks.py")
_BOOKKEEPING_FUNCTIONS = ("get_session", "_initialize_variables", "set_value", "batch_set_value")
_RELAY_FUNCTIONS = ("run", "eval", "_eval_using_default_session", "_run_using_default_session", "global_step")


class Recorder(object):
    def __init__(self, session_module, config, dice, role):
        # type: (Any, dict[str, Any], Dice, Role) -> None
        self.link = Link(*config["pipes"])
        self.stopped = 0  # How often the script has been told to end.
        self.on_finish = []  # type: list[Callable[[], None]]
        self._module, self._config, self._dice, self._role = session_module, config, dice, role
        self.sources = Sources(config["roots"])
        self._lock = threading.RLock()
        self._thread = threading.local()
        self._turns = turns.Turns(self.link, config["follows_turns"])
        turns.name_threads(self.sources)
        self.count = 0
        self._sessions = weakref.WeakKeyDictionary()  # type: weakref.WeakKeyDictionary[Any, SessionVariables]
        self._session_count = 0
        self._new_bytes = 0
        self._has_saved = False
        self._seeds = []  # type: list[Any]  # They go with the next step.
        # Kept alive until their final variables are read.
        self._unfinished = {}  # type: dict[int, tuple[Any, Callable[..., Any]]]
        self._repeats = collections.Counter()  # type: dict[Any, int]
        self._passed, self._passed_since = 0, 0.0
        self._observer = config["observer"] and importlib.import_module(config["observer"]).Observer(config)

    def run(self, real_run, session, fetches, feed_dict, options, run_metadata):
        # type: (Callable[..., Any], Any, Any, Any, Any, Any) -> Any
        run = functools.partial(real_run, session)
        try:
            request, plan = self.prepare(session, fetches, feed_dict)
        except Exception as error:
            problem = "%s: %s" % (type(error).__name__, error)
            request = None
        if request is None or session._closed:
            result = run(fetches, feed_dict, options, run_metadata)  # Raises TensorFlow's own error.
            self.link.note("a run could not be recorded (%s)" % problem, gap=True)
            return result
        if self.is_background(plan):
            return run(fetches, feed_dict, options, run_metadata)
        stack = live_stack()
        is_nested = threads.is_in_py_func(stack)
        if is_nested and not plan.trains:
            return run(fetches, feed_dict, options, run_metadata)
        is_step = not (plan.is_setup or self._is_bookkeeping(stack))
        if is_nested:  # The run around it has the turn.
            return self._record(run, session, request, plan, stack, is_step, options, run_metadata)
        with self._turns.taken(plan, is_step):
            return self._record(run, session, request, plan, stack, is_step, options, run_metadata)

    def _record(self, run, session, request, plan, stack, is_step, options, run_metadata):
        # type: (Callable[..., Any], Any, Request, Plan, list[Any], bool, Any, Any) -> Any
        fetches, feed_dict, site = request.fetches, request.feed_dict, self.sources.site(stack)
        header = {"file": site.file, "line": site.line, "code": site.code}
        header["targets"] = [name for name in request.elements if ":" not in name]
        if not is_step:
            if plan.writers:
                self.finish_session(session)
            variables, saves = self._variables(session, plan), any(map(op_kinds.is_save, plan.ops))
            self._has_saved |= saves
            if saves or plan.writers:
                self._resync(run, variables)
            result = run(fetches, feed_dict, options, run_metadata)
            variables.note_writes(plan.writers, by_setup=True)
            if plan.is_setup:
                variables.setup.append(header)
            return result
        self.stop_at_limit()
        if self._is_repeat(request, plan):
            if self._observer:
                self._observer.before_repeat(self.count, plan)
            variables = self._variables(session, plan)
            self._resync(run, variables)  # Or else the next step would undo this run's updates.
            result = run(fetches, feed_dict, options, run_metadata)
            variables.note_writes(plan.writers, by_setup=True)
            return result
        if self._observer:
            self._observer.before_step(self.count, request, plan)
        return self._step(run, session, request, plan, header, site.call, options, run_metadata)

    def prepare(self, session, fetches, feed_dict):
        # type: (Any, Any, Any) -> tuple[Any, Plan]
        request = Request(self._module, session.graph, fetches, feed_dict)
        key = tuple(sorted(request.elements)), frozenset(request.feeds)
        with self._lock:
            facts = getattr(session.graph, "_tf1compat_facts", None)
            if facts is None:
                facts = GraphFacts(session.graph, self.sources)
                session.graph._tf1compat_facts = facts
            self._take_seeds(facts, facts.refresh())
            plan = facts.plans.pop(key, None) or Plan(facts, [each for each, _ in request.elements.values()], key[1])
            facts.plans[key] = plan
            if len(facts.plans) > _KEPT_PLANS:
                facts.plans.popitem(last=False)
        return request, plan

    def _take_seeds(self, facts, ops):
        # type: (GraphFacts, list[Any]) -> None
        ops = [op for op in ops if op.name not in facts.seeded]
        facts.seeded.update(op.name for op in ops)
        replay_step = self.count if self._config["replay"] else None
        self._seeds += take_seeds(facts, ops, self.link, replay_step, self._config["loop_seed"])

    def is_background(self, plan):
        # type: (Plan) -> bool
        """Once a further thread has served a queue, or if it is a timer, only training makes a step."""
        if threads.is_main():
            return False
        is_serving = plan.serves_queue or plan.only_takes_input
        self._thread.serves_queue = is_serving or getattr(self._thread, "serves_queue", False)
        return (self._thread.serves_queue or threads.is_timer()) and not plan.trains

    def finish_session(self, session):
        # type: (Any) -> None
        with self._lock:
            _, run = self._unfinished.pop(id(session), (None, None))
        if run is not None and not self.stopped:
            variables = self._sessions[session]
            values = self._snapshot(variables, variables.read(run), "final", variables.writers)
            for entry, _ in values:
                entry.update({"replayed": "unseen"} if entry["name"] in variables.resynced else {})
            self.link.tell({"type": "final", "step": variables.last_step}, values)

    def finish(self, ending):
        # type: (str) -> None
        if not self.stopped:
            self._finish_sessions()
            for callback in self.on_finish:
                callback()
            if self._observer:
                self.link.tell({"type": "report"}, [packed({"name": "report"}, self._observer.report())])
            self.link.ask({"type": "end", "ending": ending})

    def _finish_sessions(self):
        # type: () -> None
        for session, _ in list(self._unfinished.values()):
            self.finish_session(session)

    def _variables(self, session, plan):
        # type: (Any, Plan) -> SessionVariables
        if session not in self._sessions:
            if self._config["settles_orders"]:
                threads.idle_timed_summaries()
            self._sessions[session] = SessionVariables(plan.facts, not session._target)
        return self._sessions[session]

    def _is_bookkeeping(self, stack):
        # type: (list[tuple[str, int, str]]) -> bool
        if any(function == "verify_dataset_shuffled" for _, _, function in stack):
            return True
        for path, _, function in reversed(stack):
            if self.sources.owner(path) != FRAMEWORK:
                return False
            if os.path.basename(path) in _BOOKKEEPING_FILES or function in _BOOKKEEPING_FUNCTIONS:
                return True
            if function not in _RELAY_FUNCTIONS and os.path.dirname(path) != os.path.dirname(__file__):
                return False
        return False

    def _is_repeat(self, request, plan):
        # type: (Request, Plan) -> bool
        """Whether enough runs of this kind have been recorded. Further ones then count as set-up."""
        kind = tuple(sorted(request.elements)), tuple(sorted(request.feeds))
        self._repeats[kind] += 1
        enough = self._config["repeats"]
        if enough is None or self._repeats[kind] <= enough:
            return False
        self._passed += 1
        self._passed_since = self._passed_since or time.time() * bool(plan.writers)
        return True

    def stop_at_limit(self):
        # type: () -> None
        is_late = self._passed_since and time.time() > self._passed_since + _MOST_PASSED_SECONDS
        if self._config["steps"] is None and (is_late or self._passed >= _MOST_PASSED):
            self.finish("limit")
        elif self._config["steps"] is not None and self.count >= self._config["steps"]:
            self.finish("limit")
        elif self._config["most_bytes"] is not None and self._new_bytes > self._config["most_bytes"]:
            self.finish("size")
        else:
            return
        self.stopped += 1
        if not self._role.is_script():
            workers.end_script(self._role)
        if self.stopped == 1:
            threads.shorten_waits()
            workers.end_workers()
        if self.stopped > _IGNORED_STOPS:  # A bare `except:` inside the loop.
            leave_now(0)
        sys.exit(0)

    def _step(self, run, session, request, plan, header, call, options, run_metadata):
        # type: (Callable[..., Any], Any, Request, Plan, dict[str, Any], str, Any, Any) -> Any
        number, replaying = self.count, self._config["replay"]
        variables = self._variables(session, plan)
        header["dice"] = self.describe_dice()
        self._start_variables(run, variables, number)
        self._resync(run, variables)
        with self._lock:
            draws = [
                tap.tensor.op for tap in plan.inputs if tap.entry["role"] == "random" and not tap.tensor.value_index
            ]
            self._take_seeds(plan.facts, draws)
        step = Step(run, request, plan, self.link)
        steps_to_watch = self._config["watch_steps"]
        watching = self._config["watch"] and (steps_to_watch is None or number in steps_to_watch)
        try:
            if self._config["settles_orders"]:
                step.sort_sparse_feeds()
            step.take_feeds(number if replaying else None)
            if replaying:
                step.replay_inputs(number)
            if self._config["settles_orders"]:
                header["read_first"] = step.read_first(variables)
            taps = watched(plan, self._config["watch"]) if watching else []
            result = step.execute(taps, call, options, run_metadata, variables if self._config["reads_first"] else None)
        except self._module.errors.OpError as error:
            # Running out of input ends many a loop, so where it happens is part of the result.
            self._send(run, session, plan, dict(header, error=type(error).__name__), step.values)
            raise
        self._send(run, session, plan, header, step.values)
        return result

    def describe_dice(self):
        # type: () -> Any
        return self._dice.describe(lambda path: self.sources.owner(path) == USER)

    def _start_variables(self, run, variables, number):
        # type: (Callable[..., Any], SessionVariables, int) -> None
        if variables.number is None:
            self._finish_sessions()  # The script may have dropped them, and they must not pile up.
            variables.number = self._session_count
            self._session_count += 1
        own, facts = variables.read_fresh(run), variables.facts
        entries = {name: self._describe_initial(variables, name) for name in own}
        given = {}  # type: dict[str, Any]
        if self._config["replay"]:
            given = ask_for(self.link, number, [fitting(entries[name], facts.variables[name].value) for name in own])
        elif self._config["compact"]:
            # Random numbers do not compress. A few thousand of them, repeated, serve a test as well.
            for name, value in own.items():
                if "law" in entries[name] and value.size > wire.LARGE:
                    entries[name]["repeats"] = wire.PERIOD
                    given[name] = np.resize(value.ravel()[: wire.PERIOD], value.shape)
        variables.write(run, given)
        for name, value in own.items():
            if name in given and self._config["replay"]:
                variables.unsent[name] = packed_replay(entries[name], given[name], value)
            else:
                variables.unsent[name] = [packed(entries[name], given.get(name, value))]
        if variables.every_step is None and own:
            variables.every_step = self.stores_every_step(own.values())

    def stores_every_step(self, values):
        # type: (Iterable[Any]) -> bool
        if self._config["variables"] is not None:
            return self._config["variables"] == "every"
        return sum(np.asarray(value).nbytes for value in values) <= SMALL_MODEL_BYTES

    def _describe_initial(self, variables, name):
        # type: (SessionVariables, str) -> dict[str, Any]
        entry = variables.facts.describe(name, "initial", variables.facts.variables[name].op)
        origin = variables.origins.get(name)
        if origin is not None and op_kinds.is_assignment(origin):
            law, above = chance.law_of_initializer(origin.inputs[1]), list(chance.sources(origin.inputs[1].op))
            entry.update({"law": law} if law else {})
            # Other variables, and what this run has saved, may come from draws that nothing replayed.
            is_derived = any(op_kinds.is_variable(op) or (self._has_saved and op_kinds.is_restore(op)) for op in above)
            draws = [chance.seeds_of(op) for op in above if op_kinds.is_random(op)]
            entry.update({"chance": True} if is_derived or not all(map(any, draws)) else {})
            entry.update({"drawn": True} if draws else {})
        return entry

    def _resync(self, run, variables):
        # type: (Callable[..., Any], SessionVariables) -> None
        """Gives the variables that steps have updated the values that the reference had after those steps."""
        if self._config["resync"] and variables.stale:
            known = variables.facts.variables
            entries = [fitting({"name": name, "role": "variable"}, known[name].value) for name in variables.stale]
            given = ask_for(self.link, variables.last_step, entries)
            variables.write(run, given)
            variables.resynced.update(given)
            variables.stale = set()

    def _send(self, run, session, plan, header, values):
        # type: (Callable[..., Any], Any, Plan, dict[str, Any], list[Any]) -> None
        variables = self._sessions[session]
        variables.note_writes(plan.writers, by_setup=False)
        header = dict(header, type="step", session=variables.number, updates=bool(plan.writers))
        values = [value for name in sorted(variables.unsent) for value in variables.unsent[name]] + values
        if plan.writers and (variables.every_step or self._config["variables"] == "every") and not session._closed:
            values += self._snapshot(variables, variables.read(run), "variable", plan.writers)
        if variables.setup:
            header["setup"] = variables.setup
        variables.unsent, variables.setup = {}, []
        taken = self._turns.end_step()
        if taken:
            header["turns"] = taken
        for note in plan.notes:
            self.link.note(note)
        with self._lock:
            if not self.stopped:
                variables.last_step = self.count
                self._unfinished[id(session)] = session, run
                self.send_step(header, values)

    def send_step(self, header, values):
        # type: (dict[str, Any], list[Any]) -> None
        with self._lock:
            if not self.stopped:
                values, self._seeds = self._seeds + values, []
                self._new_bytes += sum(len(data) for entry, data in values if entry.get("updated", True))
                self.count += 1
                self.link.tell(header, values)

    def _snapshot(self, variables, values, role, writers):
        # type: (SessionVariables, dict[str, Any], str, dict[str, Any]) -> list[Any]
        """Each variable is put down to the op that updated it, if one did."""
        facts, snapshot = variables.facts, []
        for name in sorted(values):
            entry = facts.describe(name, role, writers.get(name, facts.variables[name].op))
            snapshot.append(packed(entry, values[name], updated=name in writers))
        return snapshot
