"""The sentence that says why a name is not there."""

import difflib
import functools

from tf1compat.eras import Era
from tf1compat.names import notes
from tf1compat.names.table import read_rows, table


@functools.cache
def successors() -> dict[str, str]:
    """The name that took over from each one that 1.0 or a later release dropped."""
    return {old: new for old, new in read_rows("successors.tsv")}


def explain_absence(name: str, era: Era) -> str:
    """Empty for a name that no era had and that resembles none."""
    reason = notes.gap(name, era)
    if reason:
        return f"tf.{name} is not provided by tf1compat. {reason}"
    entry = table(era).find(name)
    if entry and entry.kind == "private":
        return f"tf.{name} is not a public name of TensorFlow {era}, and current TensorFlow has nothing by that name."
    if entry:
        return f"tf.{name} was a {entry.kind} of TensorFlow {era} that tf1compat does not provide."
    others = [other for other in Era if (found := table(other).find(name)) and found.kind != "private"]
    if others:
        nearest = min(others, key=lambda other: abs(other - era))
        instead = f"use tf.{successors()[name]}, or " if name in successors() and nearest < era else ""
        return (
            f"tf.{name} is in TensorFlow {' and '.join(map(str, others))}, but this program runs as {era}: "
            f"{instead}run it with --tf {nearest}."
        )
    module, rest = table(era).find_prefix(name)
    close = difflib.get_close_matches(rest[0], table(era).members(module.name), n=1, cutoff=0.8)
    return f"Did you mean {close[0]!r}?" if close else ""
