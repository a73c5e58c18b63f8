"""What a port to tf.compat.v1 or to TensorFlow 2 must change in one file."""

import functools
from collections.abc import Iterator

from tf1compat.migration import arguments, current
from tf1compat.migration.current import V1
from tf1compat.migration.findings import Finding, Kind
from tf1compat.migration.forms import form, guide_heading, spellings
from tf1compat.migration.port import table as port_table
from tf1compat.migration.running import display_name
from tf1compat.migration.traps import traps
from tf1compat.names import evidence
from tf1compat.names.parameters import Parameters, parameters_of
from tf1compat.names.table import table
from tf1compat.names.usage import Usage, Use
from tf1compat.releases import RELEASES, Release

_NEEDS_LEGACY_KERAS = tuple(f"{V1}.{name}" for name in ("layers.", "nn.rnn_cell.", "keras.")) + ("tf_slim",)
_LEGACY_KERAS = Finding(
    Kind.CHANGE,
    "Keras 2",
    "tf.layers, the RNN cells and the old tf.keras need the package tf-keras, and TF_USE_LEGACY_KERAS=1 in the "
    "environment before TensorFlow is imported.",
    guide="Port to tf.compat.v1",
)
_IMPORT_V1 = Finding(
    Kind.CHANGE,
    "import tensorflow",
    "It now gives TensorFlow 2. Also call tf.disable_v2_behavior() once, before any graph is built.",
    blocks=True,
    replacement="import tensorflow.compat.v1 as tf",
    guide="Port to tf.compat.v1",
)
_IMPORT_TF2 = Finding(
    Kind.CHANGE,
    "import tensorflow.compat.v1",
    "The other findings take this as done.",
    blocks=True,
    replacement="import tensorflow as tf",
    guide="Port to TensorFlow 2",
)
# What TensorFlow 2 dropped from objects, by the attribute or by the owner's last word and the attribute.
_GONE_FROM_OBJECTS = {
    "make_one_shot_iterator": "iter(dataset)",
    "make_initializable_iterator": "iter(dataset)",
    "initialized_value": "variable.read_value()",
    "shape[].value": "shape[i]",
    "get_shape[].value": "shape[i]",
}
_GONE_FROM_FLAGS = {"_parse_flags": "FLAGS(sys.argv)", "__parsed": "FLAGS.is_parsed()"}


def findings(uses: list[Use], usage: Usage, release: Release, target: str) -> Iterator[tuple[Use, Finding]]:
    is_native = target == "tf2" and is_tensorflow2(uses)
    if target == "tf2" and (imports := [use for use in uses if use.is_import and use.name == "compat.v1"]):
        yield imports[0], _IMPORT_TF2
        uses = [use._replace(name=use.name.removeprefix("compat.v1.")) for use in uses]
    needs_legacy_keras = False
    for use in uses if not is_native else ():
        own_release = _release_of(use, release)
        if use.guard and own_release != release and not _stands(use, target):
            continue  # The branch for another release.
        finding = _finding(use, own_release, target) if use.name not in ("", "compat.v1") else None
        if finding:
            yield use, finding
        if (
            target == "v1"
            and not needs_legacy_keras
            and form(use.name, own_release, "v1").code.startswith(_NEEDS_LEGACY_KERAS)
        ):
            needs_legacy_keras = True
            yield use, _LEGACY_KERAS
    if target == "v1" and any(not use.name.startswith("compat.") and _moved_to_compat(use.name) for use in uses):
        yield from [(use, _IMPORT_V1) for use in uses if use.is_import and not use.name][:1]
    for use in usage.attributes if uses else ():
        owner, _, attribute = use.name.partition(".")
        gone = _GONE_FROM_FLAGS if owner.lower().endswith("flags") else _GONE_FROM_OBJECTS if target == "tf2" else {}
        replacement = gone.get(attribute) or gone.get(use.name)
        if replacement and not use.guard:
            yield use, Finding(Kind.CHANGE, f".{attribute}", "It is gone.", blocks=True, replacement=replacement)


def is_tensorflow2(uses: list[Use]) -> bool:
    """Whether code has something that only TensorFlow 2 has, and nothing that it lacks."""
    names = {use.name for use in uses if use.name}
    is_all_there = all(not name.startswith("compat.v1") and current.exists(f"tf.{name}") for name in names)
    if not is_all_there or any(_is_refused_today(use) for use in uses):
        return False
    return any(not evidence.releases_with(name) for name in names) or not names.isdisjoint(
        ("function", "GradientTape", "Module")
    )


def _is_refused_today(use: Use) -> bool:
    parameters = current.parameters(f"tf.{use.name}")
    return bool(use.call and parameters and parameters.refusal(use.call))


@functools.cache
def _moved_to_compat(name: str) -> bool:
    own = f"{V1}.{name}"
    while own != V1 and not current.is_listed(own):
        own = own.rpartition(".")[0]
    return (
        current.exists(f"{V1}.{name}")
        and own != V1
        and current.twin(own) != "tf" + own.removeprefix(V1)
        and (not current.exists(f"tf.{name}") or current.parameters(own) is not None)
    )


def _release_of(use: Use, release: Release) -> Release:
    """In code that is ported by half, or that serves several releases, each use has its own release."""
    plain = use._replace(name=use.name.removeprefix("compat.v1."))
    possible = set(RELEASES)
    for clue in evidence.clues_of(plain):
        possible = possible & clue.releases or possible
    return min(possible, key=lambda other: (other.distance(release), other < release))


def _stands(use: Use, target: str) -> bool:
    """Whether the target has the name as it is written, once the import is changed."""
    name = use.name.removeprefix("compat.v1.")
    if target == "tf2":
        return name == use.name and current.exists(f"tf.{name}")
    return current.exists(f"{V1}.{name}")


def _finding(use: Use, release: Release, target: str) -> Finding | None:
    name = use.name.removeprefix("compat.v1.")
    shown = display_name(name, release).replace("tf.", "tf.compat.v1." if name != use.name else "tf.", 1)
    if not evidence.releases_with(name):
        if current.exists(f"tf.{use.name}") or _stands(use, target) or use.guard:
            return None
        return Finding(Kind.CHANGE, shown, "No release that tf1compat knows has this name.", blocks=True)
    if name.startswith(("__", "compat.v2", "raw_ops")):
        return None

    new, old = form(name, release, target), old_parameters(name, release)
    written = (f"{V1}." if target == "v1" else "tf.") + spellings(name, release)[0]
    is_kept = _stands(use, target) and (new.code == written or new.is_same_function or use.call is None)
    heir = written if is_kept else new.code
    given = None if use.call is None else (old.bind(use.call) if old else use.call.keywords)
    sprung = [trap for trap in traps(name, release, target) if trap.applies(given) and not use.is_import]
    changes = [arguments.Change(trap.text, True) for trap in sprung]
    must_change = not is_kept or any(trap.must_change for trap in sprung)

    replacement = None if is_kept else new.code or None
    parameters = current.parameters(heir) if new.is_same_function else None
    if use.call is not None and old and parameters:
        known = {trap.parameter for trap in sprung if trap.must_change} | ({"dims"} if name == "reverse" else set())
        renamed = arguments.renames(spellings(name, release), old, parameters)
        call = arguments.rewrite(use.call, old, parameters, renamed, known)
        changes += call.changes
        must_change |= bool(call.changes)
        replacement = f"{heir}({call.arguments})" if call.changes and not known else replacement
        if evidence.releases_taking_flag(name, use.call):
            must_change = True
            changes.append(arguments.Change("absl has a flag of this name, or refuses the default's type.", False))
    if not changes and not must_change:
        return None
    texts = [change.text for change in changes] + ([] if is_kept else [new.advice])
    message = " ".join(filter(None, texts)) or ("It has another name." if new.is_same_function else "It is gone.")
    if target == "tf2" and (automatic := port_table.sentence(spellings(name, release))):
        message += f" {automatic}"
    kind = Kind.TRAP if any(change.is_silent for change in changes) else Kind.CHANGE
    return Finding(kind, shown, message, must_change, replacement, guide_heading(name, release))


@functools.cache
def old_parameters(name: str, release: Release) -> Parameters | None:
    entry = table(release).find(name)
    return parameters_of(entry.detail) if entry and entry.kind in ("function", "class") else None
