"""Writes docs/names.md and docs/known-differences.md from the tables: `python tools/write_reference.py`."""

import sys
from collections.abc import Iterator
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1])

from tf1compat.migration import forms  # noqa: E402
from tf1compat.names import notes  # noqa: E402
from tf1compat.names.table import table  # noqa: E402
from tf1compat.releases import (  # noqa: E402
    RELEASES,  # noqa: E402
    Release,  # noqa: E402
    span_text,  # noqa: E402
)

DOCS = Path(__file__).resolve().parents[1] / "docs"
_MADE_BY = "`python tools/write_reference.py` writes this page from the tables that `tf1 run` and `tf1 check` read."


def _code(text: str) -> str:
    return f"`{text}`".replace("|", "\\|") if text else "none"


def _names() -> Iterator[str]:
    yield f"# What became of each name\n\n{_MADE_BY}\n`tf1 explain NAME` adds the signatures, aliases and traps.\n"
    yield "| Name | Releases | `tf1 run` | compat.v1 | TensorFlow 2 |\n| --- | --- | --- | --- | --- |"
    releases: dict[str, list[Release]] = {}
    for release in RELEASES:
        for name, entry in table(release).public.items():
            if entry.kind in ("function", "class") and not name.startswith("compat.v2."):
                releases.setdefault(name, []).append(release)
    for name, had in sorted(releases.items()):
        v1, tf2 = (forms.form(name, had[-1], target).code for target in forms.TARGETS)
        is_provided = not notes.gap(name, had[-1])
        if is_provided or v1 or tf2:
            v1 = "same" if v1 == f"tf.compat.v1.{name}" else _code(v1)
            tf2 = "same" if tf2 == f"tf.{name}" else _code(tf2)
            yield f"| `{name}` | {span_text(had)} | {'yes' if is_provided else 'no'} | {v1} | {tf2} |"
    yield "\nNames that are neither provided nor replaced are in"
    yield "[known-differences.md](known-differences.md#not-provided)."


def _differences() -> Iterator[str]:
    yield f"# Known differences\n\n{_MADE_BY}\nThose of Python 2 and of other libraries are in [period.md](period.md)."
    for title, folder in ("Other results", "differences"), ("Not provided", "gaps"):
        yield f"\n## {title}\n"
        if folder == "gaps":
            yield "After [`tf1 install`](install.md), the pure-Python parts of contrib come from the old wheel.\n"
        yield "| Names | Releases | What and why |\n| --- | --- | --- |"
        for note in notes.read_notes(folder):
            shown = " ".join(map(_code, note.patterns[:12])) + f" and {len(note.patterns) - 12} more" * (
                len(note.patterns) > 12
            )
            yield f"| {shown} | {span_text(note.releases)} | {note.text} |"


def pages() -> dict[Path, str]:
    return {
        DOCS / "names.md": "\n".join(_names()) + "\n",
        DOCS / "known-differences.md": "\n".join(_differences()) + "\n",
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.with_suffix(".new").write_text(text)
        path.with_suffix(".new").replace(path)
