"""Asks the libraries themselves for the names that a program uses, in a process of `tf1 run`.

That process runs none of the project's code. It loads TensorFlow only if that is allowed.
"""

import json
import pathlib
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from typing import NamedTuple

from tf1compat.migration.findings import Finding, Kind
from tf1compat.releases import Release

_SECONDS = 120
_LOAD = "`tf1 check --load-tensorflow`"
_SCRIPT = pathlib.Path(__file__).with_name("look_up.py")


class Setting(NamedTuple):
    """What decides how `tf1 run` serves a name."""

    folder: str
    release: Release
    python2: bool


class Question(NamedTuple):
    name: str
    is_import: bool


class Answer(NamedTuple):
    state: str  # "found", "lacking", "needs tensorflow" or "unanswered".
    name: str = ""  # The start of the name at which it failed.
    error: str = ""

    def finding(self, asked: str) -> Finding | None:
        library = asked.partition(".")[0]
        if self.state == "lacking":
            return Finding(Kind.BLOCKED, _short(self.name), f"Under `tf1 run` it gives {self.error}", blocks=True)
        if self.state == "unanswered":
            return Finding(Kind.UNVERIFIED, library, f"The process that looks up its names failed: {self.error}.")
        if self.state == "found":
            return None
        if library == "tensorflow":
            return Finding(Kind.UNVERIFIED, _short(asked), f"The tables do not list it. {_LOAD} looks it up.")
        return Finding(Kind.UNVERIFIED, library, f"Importing it loads TensorFlow. {_LOAD} looks up its names.")


def _short(name: str) -> str:
    return re.sub(r"^tensorflow\.", "tf.", name.removesuffix(".*"))


def ask(setting: Setting, questions: Iterable[Question], loads_tensorflow: bool) -> dict[Question, Answer]:
    asked = sorted(set(questions), key=lambda question: (not question.is_import, question.name))
    if not asked:
        return {}
    with tempfile.TemporaryDirectory(prefix="tf1-") as folder:
        # A copy counts as old code, and has no module of the project beside it.
        script, given, answered = (pathlib.Path(folder, name) for name in ("look_up.py", "asked", "answered"))
        script.write_bytes(_SCRIPT.read_bytes())
        given.write_text(json.dumps({"questions": asked, "loads_tensorflow": loads_tensorflow}))
        answered.touch()
        dialect = "--python2" if setting.python2 else "--no-python2"
        run = [sys.executable, "-P", "-m", "tf1compat", "run", "--tf", str(setting.release), dialect]
        try:
            ended = subprocess.run(
                [*run, script, given, answered],
                cwd=setting.folder,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=_SECONDS,
            )
            trouble = "".join(ended.stderr.splitlines()[-1:]) or f"it ended with status {ended.returncode}"
        except subprocess.TimeoutExpired:
            trouble = f"it took more than {_SECONDS} seconds"
        answers = [Answer(*json.loads(line)) for line in answered.read_text().splitlines()]
    return dict.fromkeys(asked, Answer("unanswered", error=trouble)) | dict(zip(asked, answers))
