"""Decides which runs are steps, and sends each with the variables around it."""

import functools
import os
import sys
import threading
import weakref

import numpy as np

from .graph_facts import GraphFacts
from .link import Link, leave_now
from .plan import Plan
from .request import Request
from .source import FRAMEWORK, Sources, live_stack
from .step import Step, ask_for, packed, packed_replay
from .variables import SessionVariables
from .watching import watched

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401

SMALL_MODEL_BYTES = 256 << 10  # Beyond this, storing them costs a tenth of a fast step.
_KEPT_PLANS = 64
_IGNORED_STOPS = 3
# Runs that a library makes for its own book-keeping. They come and go with the release and with the clock.
_BOOKKEEPING_FILES = ("saver.py", "session_manager.py", "supervisor.py", "basic_session_run_hooks.py")
_BOOKKEEPING_FUNCTIONS = ("get_session", "_initialize_variables", "set_value", "batch_set_value")
_RELAY_FUNCTIONS = ("run", "eval", "_eval_using_default_session", "_run_using_default_session", "global_step")


class Recorder(object):
    def __init__(self, session_module, config):
        # type: (Any, dict[str, Any]) -> None
        self.link = Link(*config["pipes"])
        self.stopped = 0  # How often the script has been told to end.
        self._module, self._config = session_module, config
        self._sources = Sources(config["roots"])
        self._lock = threading.RLock()
        self._thread = threading.local()
        self._stepping_threads = set()  # type: set[Any]
        self._count = 0
        self._sessions = weakref.WeakKeyDictionary()  # type: weakref.WeakKeyDictionary[Any, SessionVariables]
        self._session_count = 0
        # Kept alive until their final variables are read.
        self._unfinished = {}  # type: dict[int, tuple[Any, Callable[..., Any]]]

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
        site = self._sources.site(stack)
        header = {"file": site.file, "line": site.line, "code": site.code}
        header["targets"] = [name for name in request.elements if ":" not in name]
        if plan.is_setup or self._is_bookkeeping(stack):
            if plan.writers:
                self.finish_session(session)
            result = run(fetches, feed_dict, options, run_metadata)
            variables = self._variables(session, plan)
            variables.note_writes(plan.writers, by_setup=True)
            if plan.is_setup:
                variables.setup.append(header)
            return result
        self._stop_at_limit()
        return self._step(run, session, request, plan, header, site.call, options, run_metadata)

    def prepare(self, session, fetches, feed_dict):
        # type: (Any, Any, Any) -> tuple[Any, Plan]
        request = Request(self._module, session.graph, fetches, feed_dict)
        key = tuple(sorted(request.elements)), frozenset(request.feeds)
        with self._lock:
            facts = getattr(session.graph, "_tf1compat_facts", None)
            if facts is None:
                facts = GraphFacts(session.graph, self._sources, self._config["loop_seed"])
                session.graph._tf1compat_facts = facts
            facts.refresh()
            plan = facts.plans.pop(key, None) or Plan(facts, [each for each, _ in request.elements.values()], key[1])
            facts.plans[key] = plan
            if len(facts.plans) > _KEPT_PLANS:
                facts.plans.popitem(last=False)
        return request, plan

    def is_background(self, plan):
        # type: (Plan) -> bool
        """Once a thread other than the main one has served a queue, only training makes it a step."""
        if isinstance(threading.current_thread(), threading._MainThread):  # type: ignore[attr-defined]
            return False
        self._thread.serves_queue = plan.serves_queue or getattr(self._thread, "serves_queue", False)
        return self._thread.serves_queue and not plan.trains

    def finish_session(self, session):
        # type: (Any) -> None
        with self._lock:
            _, run = self._unfinished.pop(id(session), (None, None))
        if run is not None and not self.stopped:
            variables = self._sessions[session]
            values = self._snapshot(variables, variables.read(run), "final", variables.writers)
            self.link.tell({"type": "final", "step": variables.last_step}, values)

    def finish(self, ending):
        # type: (str) -> None
        if not self.stopped:
            self._finish_sessions()
            self.link.ask({"type": "end", "ending": ending})

    def _finish_sessions(self):
        # type: () -> None
        for session, _ in list(self._unfinished.values()):
            self.finish_session(session)

    def _variables(self, session, plan):
        # type: (Any, Plan) -> SessionVariables
        if session not in self._sessions:
            self._sessions[session] = SessionVariables(plan.facts)
        return self._sessions[session]

    def _is_bookkeeping(self, stack):
        # type: (list[tuple[str, int, str]]) -> bool
        for path, _, function in reversed(stack):
            if self._sources.owner(path) != FRAMEWORK:
                return False
            if os.path.basename(path) in _BOOKKEEPING_FILES or function in _BOOKKEEPING_FUNCTIONS:
                return True
            if function not in _RELAY_FUNCTIONS and os.path.dirname(path) != os.path.dirname(__file__):
                return False
        return False

    def _stop_at_limit(self):
        # type: () -> None
        if self._config["steps"] is None or self._count < self._config["steps"]:
            return
        self.finish("limit")
        self.stopped += 1
        if self.stopped > _IGNORED_STOPS:  # A bare `except:` inside the loop.
            leave_now(0)
        sys.exit(0)

    def _step(self, run, session, request, plan, header, call, options, run_metadata):
        # type: (Callable[..., Any], Any, Request, Plan, dict[str, Any], str, Any, Any) -> Any
        number, replaying = self._count, self._config["replay"]
        variables = self._variables(session, plan)
        self._start_variables(run, variables, number)
        step = Step(run, request, plan, self.link)
        steps_to_watch = self._config["watch_steps"]
        watching = self._config["watch"] and (steps_to_watch is None or number in steps_to_watch)
        try:
            step.take_feeds(number if replaying else None)
            if replaying:
                step.replay_inputs(number)
            result = step.execute(watched(plan, self._config["watch"]) if watching else [], call, options, run_metadata)
        except self._module.errors.OpError as error:
            # Running out of input ends many a loop, so where it happens is part of the result.
            self._send(run, session, plan, dict(header, error=type(error).__name__), step.values)
            raise
        self._send(run, session, plan, header, step.values)
        return result

    def _start_variables(self, run, variables, number):
        # type: (Callable[..., Any], SessionVariables, int) -> None
        if variables.number is None:
            self._finish_sessions()  # The script may have dropped them, and they must not pile up.
            variables.number = self._session_count
            self._session_count += 1
        own = variables.read_fresh(run)
        facts = variables.facts
        role = "variable" if self._config["resync"] else "initial"
        given = {}  # type: dict[str, Any]
        if self._config["replay"]:
            names = variables.initialized() if self._config["resync"] else own
            wanted = [({"name": name, "role": role}, facts.variables[name].value) for name in names]
            given = ask_for(self.link, number, wanted)
            variables.write(run, given)
        for name, value in own.items():
            entry = facts.describe(name, "initial", facts.variables[name].op)
            values = packed_replay(entry, given[name], value) if name in given else [packed(entry, value)]
            variables.unsent[name] = values
        if variables.every_step is None and own:
            small = sum(np.asarray(value).nbytes for value in own.values()) <= SMALL_MODEL_BYTES
            variables.every_step = small and self._config["variables"] is None

    def _send(self, run, session, plan, header, values):
        # type: (Callable[..., Any], Any, Plan, dict[str, Any], list[Any]) -> None
        variables = self._sessions[session]
        variables.note_writes(plan.writers, by_setup=False)
        variables.writers.update(plan.writers)
        header = dict(header, type="step", session=variables.number, updates=bool(plan.writers))
        values = [value for name in sorted(variables.unsent) for value in variables.unsent[name]] + values
        if plan.writers and (variables.every_step or self._config["variables"] == "every") and not session._closed:
            values += self._snapshot(variables, variables.read(run), "variable", plan.writers)
        if variables.setup:
            header["setup"] = variables.setup
        variables.unsent, variables.setup = {}, []
        self._stepping_threads.add(threading.current_thread().ident)
        if len(self._stepping_threads) > 1:
            self.link.note("several threads made steps, so their order may not repeat")
        for note in plan.notes:
            self.link.note(note)
        with self._lock:
            if self.stopped:
                return
            variables.last_step = self._count
            self._count += 1
            self._unfinished[id(session)] = session, run
            self.link.tell(header, values)

    def _snapshot(self, variables, values, role, writers):
        # type: (SessionVariables, dict[str, Any], str, dict[str, Any]) -> list[Any]
        """Each variable is put down to the op that updated it, if one did."""
        facts, snapshot = variables.facts, []
        for name in sorted(values):
            entry = facts.describe(name, role, writers.get(name, facts.variables[name].op))
            snapshot.append(packed(entry, values[name], updated=name in writers))
        return snapshot
