"""Records the seeds of random ops, and gives the hidden ones the reference's.

A draw in a loop, or in a branch that the step itself chooses, can be neither fetched nor fed. So it is repeated by its
seeds, and one that has none gets recorded ones.
"""

import numpy as np

from . import chance
from .exchange import ask_for, packed, packed_replay

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

    from .graph_facts import GraphFacts  # noqa: F401
    from .link import Link  # noqa: F401


def take_seeds(facts, ops, link, replay_step, loop_seed):
    # type: (GraphFacts, list[Any], Link, int | None, int) -> list[tuple[dict[str, Any], Any]]
    """Returns the values to record. Call it for hidden draws before a session sees them."""
    entries = []
    for op in ops:
        entry = dict(facts.describe(op.name, "seed", op), law=chance.law_of_draw(op), dtype="int64", shape=[2])
        entries.append(dict(entry, place=facts.place(op, "seed"), chance=not any(chance.seeds_of(op))))
    given = {} if replay_step is None else ask_for(link, replay_step, entries)
    values = []
    for op, entry in zip(ops, entries):
        own = used = np.array(chance.seeds_of(op), np.int64)
        if facts.control_flow.may_hide(op.outputs[0]):
            facts.hidden_draws += 1
            used = np.array([loop_seed, facts.hidden_draws], np.int64) if entry["chance"] else own
            chance.set_seeds(op, given.get(op.name, used).tolist())
        values += packed_replay(entry, given[op.name], own) if op.name in given else [packed(entry, used)]
    return values
