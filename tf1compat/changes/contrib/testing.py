"""Helpers for tests of code that writes summaries."""

import glob
import os
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.backend import lookup, patch
from tf1compat.changes.registry import provides

member = provides("contrib.testing.{}")


@member
def to_summary_proto(summary_str: bytes) -> Any:
    return tf.Summary.FromString(summary_str)


@member
def assert_summary(
    expected_tags: Iterable[str], expected_simple_values: Mapping[str, float], summary_proto: Any
) -> None:
    found = {value.tag: value.simple_value for value in summary_proto.value}
    for tag in found.keys() & expected_simple_values.keys():
        np.testing.assert_almost_equal(found[tag], expected_simple_values[tag], decimal=2, err_msg=tag)
    if found.keys() != set(expected_tags):
        raise ValueError(f"the summary has the tags {sorted(found)}, not {sorted(expected_tags)}")


@member
def latest_event_file(base_dir: str) -> str | None:
    return max(glob.glob(os.path.join(glob.escape(base_dir), "events.*")), default=None)


@member
def latest_events(base_dir: str) -> Iterable[Any]:
    path = latest_event_file(base_dir)
    return tf.train.summary_iterator(path) if path else []


@member
def latest_summaries(base_dir: str) -> list[Any]:
    return [event for event in latest_events(base_dir) if event.HasField("summary")]


@member
def simple_values_from_events(events: Iterable[Any], tags: Collection[str]) -> dict[str, float]:
    """Each tag's value at its highest step."""
    found: dict[str, float] = {}
    for event in sorted(events, key=lambda event: -event.step):
        for value in (value for value in event.summary.value if value.tag in tags):
            if not value.HasField("simple_value"):
                raise ValueError(f"the summary {value.tag} is not a scalar")
            found.setdefault(value.tag, value.simple_value)
    return found


@member
class FakeSummaryWriter:
    """Keeps what it is given. While installed, it stands in for every FileWriter that TensorFlow makes."""

    _real_writer: Any = None

    @classmethod
    def install(cls) -> None:
        if cls._real_writer:
            raise ValueError("FakeSummaryWriter is installed already")
        cls._real_writer = tf.summary.FileWriter
        _make_writers_with(FakeSummaryWriter)

    @classmethod
    def uninstall(cls) -> None:
        if not cls._real_writer:
            raise ValueError("FakeSummaryWriter is not installed")
        _make_writers_with(cls._real_writer)
        cls._real_writer = None

    def __init__(self, logdir: str, graph: Any = None) -> None:
        self._logdir, self._graph = logdir, graph
        self.summaries: dict[Any, list[Any]] = {}
        self._added_graphs: list[Any] = []
        self._added_meta_graphs: list[Any] = []
        self._added_session_logs: list[Any] = []
        self._added_run_metadata: dict[str, Any] = {}

    def add_summary(self, summ: Any, current_global_step: Any) -> None:
        summary = to_summary_proto(summ) if isinstance(summ, bytes) else summ
        self.summaries.setdefault(current_global_step, []).append(summary)

    def add_graph(self, graph: Any, global_step: Any = None, graph_def: Any = None) -> None:
        if graph_def is not None:
            raise ValueError("FakeSummaryWriter takes a graph, and no graph_def")
        _check_step(global_step)
        self._added_graphs.append(graph)

    def add_meta_graph(self, meta_graph_def: Any, global_step: Any = None) -> None:
        _check_step(global_step)
        self._added_meta_graphs.append(meta_graph_def)

    def add_session_log(self, session_log: Any, global_step: Any = None) -> None:
        self._added_session_logs.append(session_log)

    def add_run_metadata(self, run_metadata: Any, tag: str, global_step: Any = None) -> None:
        _check_step(global_step)
        self._added_run_metadata[tag] = run_metadata

    def flush(self) -> None:
        """It has no file."""

    reopen = close = flush

    def assert_summaries(
        self,
        test_case: Any,
        expected_logdir: Any = None,
        expected_graph: Any = None,
        expected_summaries: Any = None,
        expected_added_graphs: Any = None,
        expected_added_meta_graphs: Any = None,
        expected_session_logs: Any = None,
    ) -> None:
        for expected, kept in [
            (expected_logdir, self._logdir),
            (expected_graph, self._graph),
            (expected_added_graphs, self._added_graphs),
            (expected_session_logs, self._added_session_logs),
        ]:
            if expected is not None:
                test_case.assertEqual(expected, kept)
        for step, scalars in (expected_summaries or {}).items():
            test_case.assertIn(step, self.summaries)
            values = [value for summary in self.summaries[step] for value in summary.value]
            test_case.assertEqual(
                scalars, {one.tag: one.simple_value for one in values if one.tag != "global_step/sec"}
            )
        if expected_added_meta_graphs is not None:
            assert_same = lookup.current("python.framework.test_util.assert_meta_graph_protos_equal")
            test_case.assertEqual(len(expected_added_meta_graphs), len(self._added_meta_graphs))
            for pair in zip(expected_added_meta_graphs, self._added_meta_graphs):
                assert_same(test_case, *pair)


def _check_step(step: Any) -> None:
    if step is not None and step < 0:
        raise ValueError(f"the global step cannot be {step}")


def _make_writers_with(writer_class: type) -> None:
    for module in "writer", "writer_cache":
        patch.assign(lookup.module(f"python.summary.writer.{module}"), "FileWriter", writer_class)
