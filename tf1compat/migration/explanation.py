"""Everything that the tables say about one name."""

import difflib
import functools
import itertools
import re
from collections.abc import Iterator
from typing import Any

from tf1compat.errors import Error
from tf1compat.migration import arguments, current
from tf1compat.migration.forms import TARGETS, form, guide_heading, spellings
from tf1compat.migration.port import table as port_table
from tf1compat.migration.porting import old_parameters
from tf1compat.migration.report import JSON_VERSION, wrapped
from tf1compat.migration.traps import traps
from tf1compat.names import notes
from tf1compat.names.evidence import releases_with
from tf1compat.names.table import table
from tf1compat.releases import RELEASES, Release, span_text, spelled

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
        if any(_was_there(candidate, release) for release in RELEASES):
            return candidate
    if current.exists(f"tf.{name}"):
        raise Error(f"tf.{name} came with TensorFlow 2, and no old release has it")
    close = [f"tf.{suggestion}" for suggestion in _suggestions(name)]
    raise Error(f"no old release has tf.{name}" + (f". Did you mean {' or '.join(close)}?" if close else ""))


def _was_there(name: str, release: Release) -> bool:
    # The tables do not go inside the parts of contrib that are not provided.
    return release in releases_with(name) or notes.gap(name, release) is not None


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
    for name in sorted({name for release in RELEASES for name in table(release).public}):
        names.setdefault(name.rpartition(".")[2].lower(), []).append(name)
    return names


def explain(name: str) -> dict[str, Any]:
    releases = [release for release in RELEASES if _was_there(name, release)]
    return {
        "version": JSON_VERSION,
        "name": f"tf.{name}",
        "eras": {str(release): _in_release(name, release) if release in releases else None for release in RELEASES},
        **{target: _in_target(name, releases, target) for target in TARGETS},
        "port": port_table.sentence(spellings(name, releases[-1])),
        "guide": guide_heading(name, releases[-1]),
    }


def _in_release(name: str, release: Release) -> dict[str, Any]:
    entry, rest = table(release).find_prefix(name)
    gap = notes.gap(name, release)
    is_callable = entry.kind in ("function", "class") and not rest and entry.detail != "?"
    return {
        "kind": "member" if rest or entry.kind == "inner" else entry.kind,
        "defined_as": entry.detail if entry.kind == "foreign" else f"tf.{'.'.join(filter(None, [entry.name, *rest]))}",
        "parameters": entry.detail if is_callable else None,
        "provided": None if entry.kind == "private" and not gap else gap is None,
        "gap": gap,
        "differences": [] if gap else notes.differences(name, release),
    }


def _in_target(name: str, releases: list[Release], target: str) -> dict[str, Any]:
    new = form(name, releases[-1], target)
    remarks: dict[str, list[Release]] = {}
    for release in releases:
        for text in _remarks(name, release, target):
            remarks.setdefault(text, []).append(release)
    watch = [text if since == releases else f"From {spelled(since)}: {text}" for text, since in remarks.items()]
    return {"form": new.code or None, "advice": new.advice or None, "watch_for": watch}


def _remarks(name: str, release: Release, target: str) -> Iterator[str]:
    yield from dict.fromkeys(trap.text for trap in traps(name, release, target))
    new, old = form(name, release, target), old_parameters(name, release)
    parameters = current.parameters(new.code) if new.is_same_function else None
    if old and parameters:
        yield from arguments.differences(old, parameters, arguments.renames(spellings(name, release), old, parameters))


def as_text(facts: dict[str, Any]) -> str:
    lines = [facts["name"], ""]
    for definition, alike in itertools.groupby(
        facts["eras"], lambda one: _definition(facts["name"], facts["eras"][one])
    ):
        lines += _labelled(span_text(map(Release.of, alike)), [definition])
    lines += ["", *_labelled("tf1 run", _under_the_runner(facts["eras"]))]
    for target, label in ("v1", "compat.v1"), ("tf2", "TF2"):
        new = facts[target]
        watch = [f"Watch for: {text}" for text in new["watch_for"]]
        lines += _labelled(label, [new["form"] or "none", *filter(None, [new["advice"]]), *watch])
    lines += _labelled("tf1 port", [facts["port"].removeprefix("`tf1 port` ")]) if facts["port"] else []
    return "\n".join(lines + (["", f'See "{facts["guide"]}" in MIGRATION.md.'] if facts["guide"] else []))


def _definition(name: str, was: dict[str, Any] | None) -> str:
    if was is None:
        return "absent"
    kind = {"foreign": "leaked import", "private": "private, and not listed"}.get(was["kind"], was["kind"])
    signature = "" if was["parameters"] is None else f" ({was['parameters']})"
    return kind + (f", the same as {was['defined_as']}" if was["defined_as"] != name else "") + signature


def _under_the_runner(releases: dict[str, Any]) -> list[str]:
    states: dict[str, list[str]] = {}
    for release, was in releases.items():
        if was:
            state = f"not provided{{}}. {was['gap']}" if was["gap"] else "provided{}"
            state = "served{} if current TensorFlow still has it" if was["provided"] is None else state
            for text in [state, *(f"Differs{{}}: {text}" for text in was["differences"])]:
                states.setdefault(text, []).append(release)
    return [text.replace("{}", f" in {spelled(map(Release.of, which))}", 1) for text, which in states.items()]


def _labelled(label: str, paragraphs: list[str]) -> list[str]:
    lines = [line for text in paragraphs for line in wrapped(text, " " * 13)]
    return [f"  {label:<11}{lines[0].lstrip()}", *lines[1:]]
