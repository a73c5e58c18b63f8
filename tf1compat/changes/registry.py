"""Where a topic module says which old names it supplies, and what it changes inside TensorFlow, with the dates.

Write an implementation with the 1.15 signature. It is served under every alias of the name, in each release that had
the name, behind that release's own parameter order and defaults (see api/signatures.py).
"""

import functools
import importlib
import importlib.util
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from tf1compat.backend import patch
from tf1compat.backend.active import within
from tf1compat.backend.internals import is_eager

Value = TypeVar("Value")

# A name's topic module is imported when the name is first used. `contrib.X` is in contrib/X unless listed here.
TOPICS = {
    "layers": "layers",
    "python.layers": "layers",
    "keras": "keras",
    "python.keras": "keras",
    "contrib.keras": "keras",
    "estimator": "estimator",
    "python.estimator": "estimator",
    "data.experimental.CheckpointInputPipelineHook": "estimator",
    "examples": "examples",
    "test": "testing",
    "contrib.eager.run_test_in_graph_and_eager_modes": "testing",
    "python.platform.test": "testing",
    "python.platform.googletest": "testing",
    "python.framework.test_util": "testing",
    "python.util.protobuf.compare": "testing",
    "tools.graph_transforms": "graph_transforms",
    "contrib.training.FeedingQueueRunner": "estimator",
    "data.experimental.shuffle_and_repeat": "contrib.data",
    "cluster_resolver": "contrib.cluster_resolver",
    "distributions": "contrib.distributions",
    "python.ops.distributions": "contrib.distributions",
    "python.ops.nccl_ops": "contrib.nccl",
    **dict.fromkeys(
        "nn.rnn_cell nn.seq2seq nn.rnn nn.bidirectional_rnn nn.state_saving_rnn nn.raw_rnn nn.dynamic_rnn "
        "nn.bidirectional_dynamic_rnn nn.static_rnn nn.static_bidirectional_rnn nn.static_state_saving_rnn "
        "python.ops.rnn python.ops.rnn_cell python.ops.rnn_cell_impl python.ops.seq2seq".split(),
        "rnn",
    ),
}


class Implementation(NamedTuple):
    value: Any
    renamed: Mapping[str, str] = {}
    own_signature: bool = False
    wrap: Callable[[Any], Any] | None = None


implementations: dict[str, Implementation] = {}
lenders: dict[str, list[Any]] = {}
assigned: dict[str, Any] = {}  # What old code has put in the place of a name.
forgetters: list[Callable[[str], None]] = []
has_core = False  # Until the core overrides have all loaded, a name may still get another implementation.
_loaded_topics: set[str] = set()
_pending_changes: list[Callable[[], Any]] = []


def provides(
    *names: str,
    since: str | None = None,
    before: str | None = None,
    renamed: Mapping[str, str] | None = None,
    own_signature: bool = False,
    wrap: Callable[[Any], Any] | None = None,
) -> Callable[[Value], Value]:
    """Registers a function, class or value under old names.

    In a name, `{}` stands for the value's own. `module.*` lets the members that nobody else provides come from the
    value's attributes. `renamed` maps older parameter names to the implementation's. `own_signature` serves the object
    as it is, and hides it from `faithful.tf`. `wrap` is applied last, as a decorator such as `add_arg_scope` needs.
    """

    def register(value: Any) -> Any:
        for name in names if within(since, before) else ():
            if name.endswith(".*"):
                lenders.setdefault(name[:-2], []).append(value)
            else:
                name = name.format(value.__name__) if "{}" in name else name
                implementations[name] = Implementation(value, renamed or {}, own_signature, wrap)
        return value

    return register


def change(*, since: str | None = None, before: str | None = None) -> Callable[[Callable[[], Any]], None]:
    """Registers a function that patches TensorFlow for these releases. Its docstring says what they did."""

    def register(make: Callable[[], Any]) -> None:
        if within(since, before):
            _pending_changes.append(make)

    return register


def replaces(
    owner: Any, name: str, *, since: str | None = None, before: str | None = None, eager: bool = False
) -> Callable[[Any], Any]:
    """A `change` of one function, and so of the composites built from it. Eager code needs `eager` to get it.

    The decorated function gets the stock one as its first argument. What is returned is for `provides`.
    """

    def register(replacement: Callable[..., Any]) -> Any:
        def in_graphs(stock: Any, *arguments: Any, **keywords: Any) -> Any:
            if is_eager() and not eager:
                return stock(*arguments, **keywords)
            return replacement(stock, *arguments, **keywords)

        change(since=since, before=before)(lambda: patch.wrap(owner, name, in_graphs))
        return functools.wraps(getattr(owner, name))(lambda *values, **named: getattr(owner, name)(*values, **named))

    return register


def load(topic: str) -> Any:
    """Imports a module of this package, and makes the changes that it registered."""
    module = importlib.import_module(f"tf1compat.changes.{topic}")
    while _pending_changes:
        _pending_changes.pop(0)()
    return module


def load_topic(name: str) -> None:
    parts = name.split(".")
    prefixes = (".".join(parts[:length]) for length in range(len(parts), 0, -1))
    topic = next((TOPICS[prefix] for prefix in prefixes if prefix in TOPICS), None)
    if topic is None and parts[0] == "contrib" and len(parts) > 1:
        topic = f"contrib.{parts[1]}"
    if topic is not None and topic not in _loaded_topics:
        if importlib.util.find_spec(f"tf1compat.changes.{topic}"):
            load(topic)
        _loaded_topics.add(topic)


def provide_anew(name: str, value: Any) -> None:
    """For a name that may have been served already."""
    provides(name, own_signature=True)(value)
    for forget in forgetters:
        forget(name)
