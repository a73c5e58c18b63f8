"""Where topic modules say which old names they implement.

Write an implementation with the 1.15 signature and branch on `era()` inside it. It is served under every alias of
the name, in each era that had the name, behind that era's own parameter order and defaults (see signatures.py).
"""

import importlib
import importlib.util
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from tf1compat.api.runtime import era
from tf1compat.eras import Era

Value = TypeVar("Value")

# A name's topic module is imported when the name is first used. `contrib.X` is in api/contrib/X unless listed here.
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
has_core = False  # Until the core overrides have all loaded, a name may still get another implementation.
_loaded_topics: set[str] = set()


def provides(
    *names: str,
    since: Era = Era.V0_12,
    until: Era = Era.V1_15,
    renamed: Mapping[str, str] | None = None,
    own_signature: bool = False,
    wrap: Callable[[Any], Any] | None = None,
) -> Callable[[Value], Value]:
    """Registers a function, class or value under old names, for the eras from `since` to `until`.

    `renamed` maps an older era's parameter names to the implementation's. `own_signature` serves the object as
    it is, and hides it from `faithful.tf`. `wrap` is applied last, as a decorator such as `add_arg_scope` needs.
    """

    def register(value: Value) -> Value:
        if since <= era() <= until:
            for name in names:
                implementations[name] = Implementation(value, renamed or {}, own_signature, wrap)
        return value

    return register


def borrow(module: str, *sources: Any) -> None:
    """Lets the members of an old module that nobody provides come from these objects' attributes."""
    lenders.setdefault(module, []).extend(sources)


def load_topic(name: str) -> None:
    parts = name.split(".")
    prefixes = (".".join(parts[:length]) for length in range(len(parts), 0, -1))
    topic = next((TOPICS[prefix] for prefix in prefixes if prefix in TOPICS), None)
    if topic is None and parts[0] == "contrib" and len(parts) > 1:
        topic = f"contrib.{parts[1]}"
    if topic is not None and topic not in _loaded_topics:
        if importlib.util.find_spec(f"tf1compat.api.{topic}"):
            importlib.import_module(f"tf1compat.api.{topic}")
        _loaded_topics.add(topic)
