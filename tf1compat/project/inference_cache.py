"""Remembers an inference until one of the files behind it changes. Losing the cache costs only time."""

import contextlib
import hashlib
import json
import os
from pathlib import Path
from typing import Any

from tf1compat.releases import Release

Answer = tuple[Release, str, str | None, bool, bool]  # The first fields of `inference.Inference`.


def cached_inference(entry: Path | None, import_root: Path, needs_release: bool) -> Answer:
    question = (__file__, entry, import_root, os.getcwd(), os.environ.get("PYTHONPATH"), needs_release)
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    file = Path(home, "tf1compat", "inference", hashlib.sha256(repr(question).encode()).hexdigest()[:32])
    with contextlib.suppress(OSError, ValueError, TypeError, AttributeError):
        stamps, (release, reason, python2_reason, uses_tensorflow, suits_python2) = json.loads(file.read_bytes())
        if all(_stamp(path) == stamp for path, stamp in stamps.items()):
            return Release(*release), reason, python2_reason, uses_tensorflow, suits_python2

    from tf1compat.project import inference

    found = inference.infer(entry, import_root, needs_release=needs_release)
    stamps = {str(path): _stamp(str(path)) for path in [*found.consulted, inference.__file__]}
    with contextlib.suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(f".{os.getpid()}")
        draft.write_text(json.dumps([stamps, found[:5]]))
        draft.replace(file)
    return found[:5]


def _stamp(path: str) -> Any:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return [status.st_mtime_ns, status.st_ctime_ns, status.st_size]
