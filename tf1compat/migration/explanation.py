"""Everything that the tables say about one name."""

import difflib
import functools
import re
from collections.abc import Iterator
from typing import Any

from tf1compat.eras import Era
from tf1compat.errors import Error
from tf1compat.migration import arguments, current
from tf1compat.migration.forms import TARGETS, form, guide_heading, spellings
from tf1compat.migration.porting import old_parameters
from tf1compat.migration.report import JSON_VERSION, wrapped
from tf1compat.migration.traps import traps
from tf1compat.names import notes
from tf1compat.names.evidence import eras_with
from tf1compat.names.table import table

_PREFIX = re.compile(r"^(?:(?:tf|tf1|tensorflow)(?:\.|$))?(?:compat\.v1\.)?")
_USUAL_ALIASES = {"slim": "contrib.slim", "tfe": "contrib.eager", "K": "keras.backend", "rnn_cell": "nn.rnn_cell"}
_LONGEST_NAME = 300


def old_name(text: str) -> str:
    """The table's name for what a user typed. Raises Error, with suggestions, if there is none."""
    typed = text.strip().strip("`'\"").partition("(")[0].strip()
    typed = re.sub(r"^from\s+(\S+)\s+import\s+(\w+).*|^import\s+(\S+).*", lambda m: m[3] or f"{m[1]}.{m[2]}", typed)
    name = _PREFIX.sub("", typed)
    if len(name) > _LONGEST_NAME or not re.fullmatch(r"\w+(\.\w+)*", name):
        raise Error(f"{text[:_LONGEST_NAME]!r} is no dotted name; give one such as tf.contrib.layers.batch_norm")
    head, dot, tail = name.partition(".")
    for candidate in name, _USUAL_ALIASES.get(head, head) + dot + tail:
        if any(_was_there(candidate, era) for era in Era):
            return candidate
    if current.exists(f"tf.{name}"):
        raise Error(f"tf.{name} came with TensorFlow 2, and no old release has it")
    close = [f"tf.{suggestion}" for suggestion in _suggestions(name)]
    raise Error(f"no old release has tf.{name}" + (f". Did you mean {' or '.join(close)}?" if close else ""))


def _was_there(name: str, era: Era) -> bool:
    # The tables do not go inside the parts of contrib that are not provided.
    return era in eras_with(name) or notes.gap(name, era) is not None


def _suggestions(name: str) -> list[str]:
    by_last_word = _names_by_last_word()
    last = name.rpartition(".")[2].lower()
    words = difflib.get_close_matches(last, by_last_word, n=5, cutoff=0.7)
    known = [candidate for word in words for candidate in by_last_word[word]]

    def distance(candidate: str) -> tuple[float, int]:
        pairs = (name.lower(), candidate.lower()), (last, candidate.rpartition(".")[2].lower())
        return -sum(difflib.SequenceMatcher(None, *pair).ratio() for pair in pairs), len(candidate)

    return sorted(known, key=distance)[:3]


@functools.cache
def _names_by_last_word() -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for name in sorted({name for era in Era for name in table(era).public}):
        names.setdefault(name.rpartition(".")[2].lower(), []).append(name)
    return names


def explain(name: str) -> dict[str, Any]:
    eras = [era for era in Era if _was_there(name, era)]
    return {
        "version": JSON_VERSION,
        "name": f"tf.{name}",
        "eras": {str(era): _in_era(name, era) if era in eras else None for era in Era},
        **{target: _in_target(name, eras, target) for target in TARGETS},
        "guide": guide_heading(name, eras[-1]),
    }


def _in_era(name: str, era: Era) -> dict[str, Any]:
    entry, rest = table(era).find_prefix(name)
    gap = notes.gap(name, era)
    is_callable = entry.kind in ("function", "class") and not rest and entry.detail != "?"
    return {
        "kind": "member" if rest or entry.kind == "inner" else entry.kind,
        "defined_as": entry.detail if entry.kind == "foreign" else f"tf.{'.'.join(filter(None, [entry.name, *rest]))}",
        "parameters": entry.detail if is_callable else None,
        "provided": None if entry.kind == "private" and not gap else gap is None,
        "gap": gap,
        "differences": [] if gap else notes.differences(name, era),
    }


def _in_target(name: str, eras: list[Era], target: str) -> dict[str, Any]:
    new = form(name, eras[-1], target)
    remarks: dict[str, list[Era]] = {}
    for era in eras:
        for text in _remarks(name, era, target):
            remarks.setdefault(text, []).append(era)
    watch = [
        text if since == eras else f"From {' and '.join(map(str, since))}: {text}" for text, since in remarks.items()
    ]
    return {"form": new.code or None, "advice": new.advice or None, "watch_for": watch}


def _remarks(name: str, era: Era, target: str) -> Iterator[str]:
    yield from dict.fromkeys(trap.text for trap in traps(name, era, target))
    new, old = form(name, era, target), old_parameters(name, era)
    parameters = current.parameters(new.code) if new.is_same_function else None
    if old and parameters:
        yield from arguments.differences(old, parameters, arguments.renames(spellings(name, era), old, parameters))


def as_text(facts: dict[str, Any]) -> str:
    lines = [facts["name"], ""]
    for era, was in facts["eras"].items():
        lines += _labelled(era, [_definition(facts["name"], was)])
    lines += ["", *_labelled("tf1 run", _under_the_runner(facts["eras"]))]
    for target, label in ("v1", "compat.v1"), ("tf2", "TF2"):
        new = facts[target]
        watch = [f"Watch for: {text}" for text in new["watch_for"]]
        lines += _labelled(label, [new["form"] or "none", *filter(None, [new["advice"]]), *watch])
    return "\n".join(lines + (["", f'See "{facts["guide"]}" in MIGRATION.md.'] if facts["guide"] else []))


def _definition(name: str, was: dict[str, Any] | None) -> str:
    if was is None:
        return "absent"
    kind = {"foreign": "leaked import", "private": "private, and not listed"}.get(was["kind"], was["kind"])
    signature = "" if was["parameters"] is None else f" ({was['parameters']})"
    return kind + (f", the same as {was['defined_as']}" if was["defined_as"] != name else "") + signature


def _under_the_runner(eras: dict[str, Any]) -> list[str]:
    states: dict[str, list[str]] = {}
    for era, was in eras.items():
        if was:
            state = f"not provided{{}}. {was['gap']}" if was["gap"] else "provided{}"
            state = "served{} if current TensorFlow still has it" if was["provided"] is None else state
            for text in [state, *(f"Differs{{}}: {text}" for text in was["differences"])]:
                states.setdefault(text, []).append(era)
    return [text.replace("{}", f" in {', '.join(which)}", 1) for text, which in states.items()]


def _labelled(label: str, paragraphs: list[str]) -> list[str]:
    lines = [line for text in paragraphs for line in wrapped(text, " " * 13)]
    return [f"  {label:<11}{lines[0].lstrip()}", *lines[1:]]
