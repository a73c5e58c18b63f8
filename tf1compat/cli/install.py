"""`tf1 install`."""

import argparse
import os
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name

from tf1compat.backend.requirements import require_supported_install
from tf1compat.cli.printing import print_result
from tf1compat.errors import Error, notice, without_controls
from tf1compat.install import lock as locks
from tf1compat.install import whole
from tf1compat.releases import Release, is_before_first

EXAMPLES = """examples:
  tf1 install && tf1 run train.py
  tf1 install --old && tf1 verify --steps 5 train.py"""
_TITLES = {
    "period": "Of the project's day",
    "current": "Current, because they are native or are needed by what is",
    "left-out": "Left out, until --refresh tries again",
    "old": "Beside the real old release",
    "old-left-out": "Left out of the real old release",
}
_MOST_NAMES, _MOST_FOLDERS = 12, 3
_ON_REQUEST = "needs its own `tf1 install FOLDER`"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        f"Build a project's own environment, which the other commands then use, and write its choices to {locks.NAME}."
    )
    parser.epilog = EXAMPLES
    parser.add_argument("folder", nargs="?", metavar="FOLDER", help="the project (default: the one that you are in)")
    parser.add_argument("--old", action="store_true", help="also build the real old release, for tf1 verify")
    parser.add_argument("--tf", metavar="VERSION", help="the TensorFlow it was written for, 0.8 to 1.15 (inferred)")
    parser.add_argument(
        "--python2", action=argparse.BooleanOptionalAction, help="whether the project is Python 2 (inferred)"
    )
    parser.add_argument(
        "--without", action="append", default=[], metavar="PACKAGE", help="leave a package out; may be repeated"
    )
    parser.add_argument("--refresh", action="store_true", help=f"choose afresh, whatever {locks.NAME} says")


def execute(options: argparse.Namespace) -> int:
    root = Path(options.folder).resolve() if options.folder else locks.nearest_root(Path.cwd()) or Path.cwd()
    if not root.is_dir():
        raise Error(f"{options.folder}: {'not a folder' if root.exists() else 'no such folder'}")
    require_supported_install()
    release = None if options.tf is None else Release.of(options.tf)
    given = {
        "tf": release and (options.tf.strip() if is_before_first(options.tf) else str(release)),
        "python2": options.python2,
        "without": list(map(canonicalize_name, options.without)) or None,
    }
    given = {key: value for key, value in given.items() if value is not None}
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        outcome = whole.install(root, given, old=options.old, refresh=options.refresh, say=_say)
        print_result("\n".join(map(without_controls, _report(outcome, options.old))))
        for number, folder in enumerate(outcome.apart):
            _install_apart(folder, given, options, number < _MOST_FOLDERS)
    except KeyboardInterrupt:
        notice("interrupted; the last good environment is as it was")
        return 128 + signal.SIGINT
    except OSError as error:
        raise Error(f"cannot install: {error}") from None
    return 0


def _install_apart(folder: Path, given: dict[str, Any], options: argparse.Namespace, is_done_now: bool) -> None:
    """The project itself is installed, whatever comes of this."""
    name = os.path.relpath(folder)
    _say(f"{name} was written for another release, so it " + ("is installed by itself" if is_done_now else _ON_REQUEST))
    try:
        if is_done_now:
            outcome = whole.install(folder, given, old=options.old, refresh=options.refresh, say=_say)
            print_result("\n".join(map(without_controls, _report(outcome, options.old))))
    except Error as error:
        notice(f"{name} is not installed: {error}")


def _say(message: str) -> None:
    sys.stderr.write(f"tf1: {without_controls(message)}\n")


def _report(outcome: whole.Outcome, with_old: bool) -> Iterator[str]:
    for section, choices in outcome.lock.sections.items():
        is_shown = (outcome.has_built or section.endswith("left-out")) and (with_old or not section.startswith("old"))
        labels = {name: f"{name} {choice.version}".strip() for name, choice in sorted(choices.items())}
        if is_shown and choices:
            yield f"{_TITLES[section]}:"
            width = max(map(len, labels.values()))
            yield from (f"  {label:{width}}  {choices[name].why}" for name, label in labels.items())
    for reason in dict.fromkeys(outcome.skipped.values()) if outcome.has_built else ():
        names = [name for name, why in outcome.skipped.items() if why == reason]
        more = f" and {len(names) - _MOST_NAMES} more" * (len(names) > _MOST_NAMES)
        yield f"Skipped what {reason}: {', '.join(names[:_MOST_NAMES])}{more}"
    if outcome.unknown:
        yield "Imported, but neither listed nor well known. If you need one, add its package to requirements.txt:"
        yield from (f"  {module} ({place})" for module, place in outcome.unknown.items())
    file = os.path.relpath(outcome.lock.root / locks.NAME)
    yield f"Installed, as {file} records." if outcome.has_built else f"Already installed, as {file} records."
