"""Says what was ported and what was not, for the port's README and for the terminal."""

import collections
import re
import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tf1compat.migration.port.expressions import refs
from tf1compat.migration.port.folder import Proof, served
from tf1compat.migration.port.golden import Golden
from tf1compat.migration.port.program import Site
from tf1compat.migration.port.writing.printing import printable
from tf1compat.migration.port.writing.source import Source
from tf1compat.regression.report.wording import counted

_RAW_OP = re.compile(r"tf\.raw_ops\.(\w+)")


class Outcome(NamedTuple):
    source: Source
    golden: Golden
    proof: Proof
    reference: str

    @property
    def is_same(self) -> bool:
        return self.proof.batches_agree and not self.source.slicer.gaps and not self.golden.unproved


def verdict(outcome: Outcome) -> list[str]:
    counts = collections.Counter(step["function"] for step in outcome.golden.steps)
    steps = ", ".join(f"{counted(count, 'step')} of {name}" for name, count in counts.items())
    if outcome.is_same:
        return [f"SAME: the port agrees with {outcome.reference} in {steps}."]
    lines = [f"{printable(site)}: not ported: {why}." for site, why in outcome.source.slicer.gaps.items()]
    lines += [f"Not proved: {printable(why)}." for why in outcome.golden.unproved]
    if not outcome.proof.batches_agree:
        return [f"DIFFERENT from {outcome.reference}: {outcome.proof.message}", *lines]
    agreed = f" The rest agrees with {outcome.reference} in {steps}." if steps else ""
    return [f"INCOMPLETE: part of the model is not ported or not proved.{agreed}", *lines]


def remarks(outcome: Outcome) -> Iterator[str]:
    """What the person who takes over the port must know."""
    source = outcome.source
    if outcome.golden.fixed and outcome.proof.steps_agree:
        yield f"The proof failed with another batch size, so that stays as it was in {', '.join(outcome.golden.fixed)}."
    for name in outcome.golden.borrowed:
        yield f"{name} is compared with `tf1 run`, since its result could not be found in the real release's graph."
    for name in sorted(outcome.golden.left_to_chance):
        yield f"{name} is not compared: it draws random numbers in a loop, and ran only after unrecorded steps."
    for function, names in {step["function"]: step["raced"] for step in outcome.golden.steps if step["raced"]}.items():
        yield (
            f"The old {function} updated {counted(len(names), 'variable')}, such as {printable(names[0])}, several "
            "times in no fixed order. The port does that in turn, and the proof leaves them out there."
        )
    for site, text in source.slicer.remarks.items():
        yield f"{printable(site)}: {text}."
    for site, text in source.branches:
        yield f"{printable(site)}: {printable(text)}, so only that way is ported."
    for site in source.unknown_starts:
        yield f"{printable(site)}: this variable starts from zeros, since its initial value could not be translated."
    predict = next((entry for entry in source.entries if entry.name == "predict"), None)
    if predict is None and source.entries:
        yield "There is no `predict`, because no run computed a result for each example while the script was traced."
    elif predict and predict.is_in_training_mode:
        yield "`predict` drops out or normalizes by the batch, because the script ran the model in no other mode."


def _places(sites: Iterable[Site]) -> str:
    return ", ".join(f"`{printable(site)}`" for site in sorted({Site(*site[:2]) for site in sites if site.line}))


def _left_to_you(source: Source) -> Iterator[str]:
    runs, producers = source.program.runs, source.slicer.producers
    inputs = [producers[ref] for entry in source.entries for ref in entry.inputs if ref in producers]
    fed = [call.site for call in inputs if any("Placeholder" == source.program.values[r].op for r in refs(call.target))]
    queued = [call.site for call in inputs if call.site not in fed]
    left_out = {
        kind: [site for run in runs for site, own in run.left_out if own == kind] for kind in ("summary", "assertion")
    }
    for what, sites, pattern in [
        ("Placeholders became arguments. They were made at", fed, "Placeholders and feeds"),
        (
            "The input pipeline stays yours. Its batches, or other tensors that were fed, came from",
            queued,
            "Queue runners",
        ),
        ("The outer loop stays yours. It ran the model at", [run.site for run in runs], "Placeholders and feeds"),
        (
            "Runs that only read or set a value are left to that loop:",
            [run.site for run in source.slicer.skipped],
            "Optimizers",
        ),
        ("Summaries and other results that are text are left out:", left_out["summary"], "Summaries"),
        ("Assertions are left out, also those inside TensorFlow's own functions:", left_out["assertion"], ""),
    ]:
        if _places(sites):
            yield f"{what} {_places(sites)}." + (
                f' See "{pattern}" in the MIGRATION.md of tf1compat.' if pattern else ""
            )
    yield "Seeds and devices are left out. Initial values have the old distributions, which the proof does not test."
    yield "Sizes and rates that came from flags are written as the numbers that they had in this run."


def readme(outcome: Outcome, command: str) -> str:
    source = outcome.source
    lines = [
        "# A port to TensorFlow 2",
        "",
        "It was written from a run of this command:",
        "",
        f"    {printable(command)}",
        "",
    ]
    lines += ["The proof's result was:", "", *textwrap.indent("\n".join(verdict(outcome)), "    ").splitlines(), ""]
    lines += ["## What was ported", "", "| Method of `Model` | Returns | The old run |", "| --- | --- | --- |"]
    for entry in source.entries:
        arguments, results = (", ".join(entry.labels[key] for key in keys) for keys in (entry.inputs, entry.outputs))
        lines.append(
            f"| `{entry.name}({arguments})` | {results or 'nothing'} | {_places(run.site for run in entry.runs)} |"
        )
    default = next((f" Its default signature is `{entry.name}`." for entry in served(source)), "")
    lines += [
        "",
        "Each method returns a dictionary. model.py needs only TensorFlow, and blocks.py if that is beside it.",
        "",
        "```python",
        "from model import Model",
        "from weights import export, load_checkpoint",
        "",
        "model = Model()",
        'load_checkpoint(model, "old/model.ckpt-1000")  # With the optimizer\'s slots, if it has them.',
        'export(model, "saved_model")',
        "```",
        "",
        f"`python weights.py OLD_CHECKPOINT FOLDER` does the same, and writes a SavedModel.{default}",
        "`pytest` replays the recorded steps, which are in golden.npz. Run it after each change.",
        "",
        "## What was not",
        "",
    ]
    raw = sorted(set(_RAW_OP.findall(source.model + "".join(source.spelled_out.values()))))
    notes = [*remarks(outcome), *_left_to_you(source)]
    notes += [f"Some calls have no higher form, and are written as their ops: {', '.join(raw)}."] * bool(raw)
    wrapped = (
        textwrap.fill(note, 120, initial_indent="- ", subsequent_indent="  ", break_long_words=False) for note in notes
    )
    return "\n".join([*lines, *wrapped, ""])
