"""The sentence that says why a name is not there."""

import difflib
import functools

from tf1compat.names import notes
from tf1compat.names.table import read_rows, table
from tf1compat.releases import RELEASES, Release, spelled

FROM_WHEEL = "Run `tf1 install`, which serves it from the release's own wheel."


@functools.cache
def successors() -> dict[str, str]:
    """The name that took over from each one that 1.0 or a later release dropped."""
    return {old: new for old, new in read_rows("successors.tsv")}


def explain_absence(name: str, release: Release) -> str:
    """Empty for a name that no release had and that resembles none."""
    reason = notes.gap(name, release)
    if reason and notes.is_in_wheel(name, release):
        return f"tf.{name} is not provided by tf1compat itself. {FROM_WHEEL}"
    if reason:
        return f"tf.{name} is not provided by tf1compat. {reason}"
    entry = table(release).find(name)
    if entry and entry.kind == "private":
        return (
            f"tf.{name} is not a public name of TensorFlow {release}, and current TensorFlow has nothing by that name."
        )
    if entry:
        return f"tf.{name} was in TensorFlow {release}, but tf1compat does not provide it."
    others = [other for other in RELEASES if (found := table(other).find(name)) and found.kind != "private"]
    if others:
        nearest = min(others, key=lambda other: other.distance(release))
        instead = f"use tf.{successors()[name]}, or " if name in successors() and nearest < release else ""
        return (
            f"tf.{name} is in TensorFlow {spelled(others)}, but this program runs as {release}: "
            f"{instead}run it with --tf {nearest}."
        )
    module, rest = table(release).find_prefix(name)
    close = difflib.get_close_matches(rest[0], table(release).members(module.name), n=1, cutoff=0.8)
    return f"Did you mean {close[0]!r}?" if close else ""
