"""What to write for an old name in tf.compat.v1, and in TensorFlow 2.

Most forms follow from the recorded tables. to-v1.tsv and to-tf2.tsv hold the others, as names, form and advice.
A row that spells a name out wins over what follows from the tables, and a wildcard applies only after that. A form is
`-` for none, `=NAME` for the same function under another name, or else code. In a form, `{}` is the old name's last
word, which `{Camel}` and `{lower}` respell, `{-TEXT}` strips of a prefix and `{~TEXT}` of any part. A wildcard's row
is passed over where the name that this makes does not exist.
"""

import functools
import re
from typing import NamedTuple

from tf1compat.migration import current
from tf1compat.migration.current import V1
from tf1compat.migration.data import Rule, rules
from tf1compat.names import notes
from tf1compat.names.absence import successors
from tf1compat.names.table import table
from tf1compat.releases import LAST, Release

TARGETS = {"v1": "tf.compat.v1", "tf2": "TensorFlow 2"}
CURRENT_NAME = re.compile(r"(?<![\w./-])(?:tf|tf_slim|absl)(?:\.\w+)+")
_IN_TF_SLIM = re.compile(r"contrib\.(?:slim|layers|framework)\.(.+)")
_ONLY_IN_V1 = "TensorFlow 2 has nothing like it. It remains as {}."


class Form(NamedTuple):
    code: str  # Empty if there is none.
    advice: str = ""
    is_same_function: bool = False  # So a call carries over, argument by argument.


@functools.cache
def spellings(name: str, release: Release) -> tuple[str, ...]:
    """Each name of the object that `tf.<name>` was or belonged to: the written one, then its own."""
    entry, rest = table(release).find_prefix(name)
    if entry.kind == "module" and rest:
        return (name,)
    written = name.rsplit(".", len(rest))[0].removeprefix("compat.v1.")
    return tuple(dict.fromkeys([written, *table(release).spellings(entry.name)]))


@functools.cache
def form(name: str, release: Release, target: str) -> Form:
    names = spellings(name, release)
    if target == "v1":
        return _spelled_out(names, "to-v1.tsv") or _derived_v1(names) or _fallback_v1(names, release)
    old = form(name, release, "v1")
    heir = old.code.removeprefix(f"{V1}.") if old.is_same_function and old.code.startswith(V1) else None
    if heir:
        names = tuple(dict.fromkeys([*names, *spellings(heir, LAST)]))
    found = _spelled_out(names, "to-tf2.tsv") or _derived_tf2(names) or _by_wildcard(names, "to-tf2.tsv")
    return found or _carried_over(old)


def guide_heading(name: str, release: Release) -> str | None:
    """The section of MIGRATION.md that shows the name at work."""
    names = [name, *_public(spellings(name, release))]
    return next((rule.cells[0] for rule in rules("guide.tsv", 1) if rule.covers(names)), None)


def _public(names: tuple[str, ...]) -> list[str]:
    """Leaves out the aliases that contrib gave to names of the core, unless that is all there is."""
    return [name for name in names if not name.startswith(("contrib.", "python."))] or list(names)


def _derived_v1(names: tuple[str, ...]) -> Form | None:
    heirs = [successors()[name] for name in names if name in successors()]
    candidates = [f"{V1}.{name}" for name in [*heirs, *names]]
    candidates += [f"{V1}.{name.removeprefix('contrib.')}" for name in names if name.startswith("contrib.keras.")]
    found = next(filter(current.is_listed, candidates), None)
    if found:
        return Form(found, is_same_function=True)
    for match in filter(None, map(_IN_TF_SLIM.fullmatch, names)):
        if current.is_listed(f"tf_slim.{match[1]}"):
            return Form(f"tf_slim.{match[1]}", is_same_function=True)
    return None


def _fallback_v1(names: tuple[str, ...], release: Release) -> Form:
    found = _by_wildcard(names, "to-v1.tsv")
    reason = None if found and found.code else notes.gap(names[0], release)
    return Form("", reason) if reason else found or Form("", "It was removed, and nothing took its place.")


def _derived_tf2(names: tuple[str, ...]) -> Form | None:
    namesakes = [f"tf.{name}" for name in names]
    twins = [current.twin(f"{V1}.{name}") for name in names]
    # A compat.v1 name that is just an alias of a newer one, such as `log`, has a twin; else its namesake took over.
    found = next(filter(current.is_listed, [twins[0], namesakes[0], *twins, *namesakes]), None)
    return Form(found, is_same_function=True) if found else None


def _carried_over(old: Form) -> Form:
    """A form for tf.compat.v1 serves TensorFlow 2 too, if each name in it does."""
    needed = [name for name in CURRENT_NAME.findall(old.code) if name.startswith((V1, "tf_slim"))]
    if not needed and old.code != "tf_slim":
        return old
    if all(name.startswith(V1) and current.is_listed("tf" + name.removeprefix(V1)) for name in needed) and needed:
        return old._replace(code=old.code.replace(V1, "tf"))
    return Form("", _ONLY_IN_V1.format(old.code))


def _spelled_out(names: tuple[str, ...], file: str) -> Form | None:
    exact = _exact_rules(file)
    return next((_filled(exact[name], name) for name in names if name in exact), None)


@functools.cache
def _exact_rules(file: str) -> dict[str, Rule]:
    return {pattern: rule for rule in rules(file, 2) for pattern in rule.patterns}


def _by_wildcard(names: tuple[str, ...], file: str) -> Form | None:
    for rule in rules(file, 2):
        for name in _public(names):
            if rule.covers([name]):
                found = _filled(rule, name)
                if all(map(current.exists, CURRENT_NAME.findall(found.code))):
                    return found
    return None


def _filled(rule: Rule, name: str) -> Form:
    code, advice = rule.cells
    word = name.rpartition(".")[2]
    filled = re.sub(r"\{(.*?)\}", lambda match: _respelled(word, match[1]), code.removeprefix("="))
    return Form("" if code == "-" else filled, advice, code.startswith("="))


def _respelled(word: str, how: str) -> str:
    if how == "Camel":
        return re.sub(r"(?<=\d)d", "D", word.removeprefix("streaming_").title().replace("_", ""))
    if how == "lower":
        return word.lower().replace("directory", "dir")
    return word.removeprefix(how[1:]) if how.startswith("-") else word.replace(how[1:], "")
