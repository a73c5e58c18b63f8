"""Bidirectional layers, each fed both directions of the one below."""

import contextlib
from collections.abc import Generator
from typing import Any

from tf1compat.backend.active import before
from tf1compat.changes.contrib.rnn.sized import member
from tf1compat.changes.faithful import tf
from tf1compat.changes.rnn.conventions import spelled
from tf1compat.changes.rnn.dynamic import bidirectional_dynamic_rnn
from tf1compat.changes.rnn.static import static_bidirectional_rnn


def _layers(
    cells_fw: Any, cells_bw: Any, states_fw: Any, states_bw: Any, scope: Any
) -> Generator[dict[str, Any], None, None]:
    """Each layer's cells and initial states, inside its variable scope."""
    if not (cells_fw and cells_bw and isinstance(cells_fw, list) and isinstance(cells_bw, list)):
        raise ValueError("cells_fw and cells_bw must be lists of RNNCells (one per layer).")
    if any(given is not None and len(given) != len(cells_fw) for given in (cells_bw, states_fw, states_bw)):
        raise ValueError("Forward and Backward cells and their initial states must have the same depth.")
    with tf.variable_scope(scope or spelled("StackRNN", "stack_bidirectional_rnn")):
        for index, cells in enumerate(zip(cells_fw, cells_bw)):
            states = [None if given is None else given[index] for given in (states_fw, states_bw)]
            with tf.variable_scope(spelled(f"Layer{index}", f"cell_{index}")):
                yield dict(zip(("cell_fw", "cell_bw", "initial_state_fw", "initial_state_bw"), (*cells, *states)))


@member
def stack_bidirectional_rnn(
    cells_fw: Any,
    cells_bw: Any,
    inputs: Any,
    initial_states_fw: Any = None,
    initial_states_bw: Any = None,
    scope: Any = None,
    **options: Any,
) -> Any:
    states = []
    with contextlib.closing(_layers(cells_fw, cells_bw, initial_states_fw, initial_states_bw, scope)) as layers:
        for layer in layers:
            inputs, *ends = static_bidirectional_rnn(
                inputs=inputs, scope=None if before("1.2") else tf.get_variable_scope(), **layer, **options
            )
            states.append(ends)
    return inputs, *zip(*states)


@member
def stack_bidirectional_dynamic_rnn(
    cells_fw: Any,
    cells_bw: Any,
    inputs: Any,
    initial_states_fw: Any = None,
    initial_states_bw: Any = None,
    scope: Any = None,
    **options: Any,
) -> Any:
    states = []
    with contextlib.closing(_layers(cells_fw, cells_bw, initial_states_fw, initial_states_bw, scope)) as layers:
        for layer in layers:
            outputs, ends = bidirectional_dynamic_rnn(inputs=inputs, **layer, **options)
            inputs = tf.concat(outputs, 2)
            states.append(ends)
    return inputs, *zip(*states)
