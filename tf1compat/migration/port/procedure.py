"""Traces a script, records the reference, writes the port and proves it."""

import contextlib
import dataclasses
import os
import pathlib
import pickle
import shlex
import shutil
import tempfile
from collections.abc import Iterator

from tf1compat.errors import Error
from tf1compat.migration.port import folder, readme
from tf1compat.migration.port.golden import Golden, Steps
from tf1compat.migration.port.program import Program
from tf1compat.migration.port.readme import Outcome
from tf1compat.migration.port.writing.source import write
from tf1compat.regression import capture
from tf1compat.regression.child import Command
from tf1compat.regression.isolation import Isolation
from tf1compat.regression.store.recording import Recording
from tf1compat.regression.verification import record_quietly

FILES = (
    "model.py",
    "blocks.py",
    "weights.py",
    "test_model.py",
    "golden.npz",
    "constants.npz",
    "README.md",
    "ruff.toml",
)
_OBSERVER = "tf1compat.migration.port.tracing.observer"
_MOST_BYTES = 2 << 30


def check_folder(path: str, overwrite: bool, root: str) -> None:
    """Fails now, not after a long run."""
    target = pathlib.Path(path).resolve()
    if not path or (target.exists() and not target.is_dir()):
        raise Error(f"cannot write the port to {path!r}: it is not a folder")
    if not target.parent.is_dir() or not os.access(target if target.exists() else target.parent, os.W_OK | os.X_OK):
        raise Error(f"cannot write the port to {path}: {target.parent} is no folder in which you may write")
    if target.exists() and any(target.iterdir()):
        if not overwrite:
            raise Error(f"{path} exists and is not empty; to replace the port in it, pass --force")
        is_port = (target / "golden.npz").exists() and target != pathlib.Path(root).resolve()
        if not is_port and (own := [name for name in FILES if os.path.lexists(target / name)]):
            raise Error(f"will not replace {os.path.join(path, own[0])}: {path} does not hold an earlier port")


def port(
    command: Command, old_python: str | None, path: str, repeats: int, isolation: Isolation | None, verbose: bool
) -> Outcome:
    with contextlib.ExitStack() as resources:
        scratch = resources.enter_context(tempfile.TemporaryDirectory(prefix="tf1-"))
        traced, old = os.path.join(scratch, "traced.h5"), os.path.join(scratch, "old.h5")
        options = capture.Options(
            variables="every",
            isolation=isolation,
            ends_hangs=True,
            repeats=repeats,
            reads_first=True,
            settles_orders=True,
        )
        tracing = dataclasses.replace(options, observer=_OBSERVER, most_bytes=_MOST_BYTES)
        outcome, failure = record_quietly(command, traced, tracing, "tracing the script", verbose)
        if failure and outcome.status == 0 and not outcome.steps:
            raise Error(
                "there is nothing to port: the script made no Session.run in its own process, other than set-up"
            )
        if failure or outcome.report is None:
            raise Error(f"the script fails under tf1 run: {failure}")
        program: Program = pickle.loads(outcome.report)
        reference = f"`tf1 run` as TensorFlow {program.release}"
        if old_python:
            replay = dataclasses.replace(
                options, replay=traced, resync=True, steps=outcome.steps, watch=program.watched
            )
            on_old = dataclasses.replace(command, python=old_python)
            if failure := record_quietly(on_old, old, replay, "recording on the old TensorFlow", verbose)[1]:
                raise Error(f"the script fails on the old TensorFlow ({old_python}): {failure}")
        recordings = [resources.enter_context(Recording(each)) for each in [traced, *[old] * bool(old_python)]]
        if old_python:
            reference = f"the real TensorFlow {recordings[1].about['versions']['tensorflow']}"
        steps = Steps(recordings[0], recordings[1] if old_python else None)
        with _replacing(pathlib.Path(path).resolve()) as draft:
            return write_and_prove(outcome.report, steps, list(command.words), reference, draft)


def write_and_prove(report: bytes, steps: Steps, words: list[str], reference: str, draft: pathlib.Path) -> Outcome:
    """Falls back to the script's own batch size if the proof refuses a free one."""

    def attempt(fixed: set[str] | None, known: folder.Proof | None = None) -> Outcome:
        source = write(pickle.loads(report), steps.recorded, os.path.basename(words[words[0] == "-m"]), fixed)
        if not source.entries and not source.slicer.gaps:
            raise Error("there is nothing to port: no run of the script computed anything from a variable or an input")
        golden = Golden(source, steps, fixed)
        before = (draft / "model.py").read_bytes() if known else None
        folder.write_code(draft, source, steps, golden)
        is_known = known and before == (draft / "model.py").read_bytes()
        return Outcome(source, golden, known if known and is_known else folder.prove(draft), reference)

    outcome = attempt(set())
    proof = outcome.proof
    if proof.steps_agree and not proof.batches_agree:
        outcome = attempt(
            {line.partition(" ")[0] for line in proof.message.splitlines()}, proof._replace(batches_agree=True)
        )
    elif not proof.steps_agree:
        outcome = attempt(None, proof)
    (draft / "README.md").write_text(readme.readme(outcome, shlex.join(words)), encoding="utf-8")
    return outcome


@contextlib.contextmanager
def _replacing(target: pathlib.Path) -> Iterator[pathlib.Path]:
    """Gives a folder for the files, which reach the target once all are written. Other files there stay."""
    try:
        holder = pathlib.Path(tempfile.mkdtemp(prefix=".tf1-", dir=target if target.exists() else target.parent))
        try:
            draft = holder / "port"
            draft.mkdir()
            yield draft
            if not target.exists():
                draft.rename(target)
                return
            for name in FILES:
                (draft / name).replace(target / name) if (draft / name).exists() else (target / name).unlink(True)
        finally:
            shutil.rmtree(holder, ignore_errors=True)
    except OSError as error:
        raise Error(f"cannot write the port to {target}: {error.strerror}") from None
