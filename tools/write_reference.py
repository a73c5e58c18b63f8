"""Writes docs/names.md from the tables: `python tools/write_reference.py`."""

import sys
from collections.abc import Iterator
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1])

from tf1compat.migration import forms  # noqa: E402
from tf1compat.names import notes  # noqa: E402
from tf1compat.names.table import table  # noqa: E402
from tf1compat.releases import RELEASES, Release, span_text  # noqa: E402

PAGE = Path(__file__).resolve().parents[1] / "docs" / "names.md"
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
    yield "\nNames that are [not provided](known-differences.md#not-provided) and have no replacement are left out."


def page() -> str:
    return "\n".join(_names()) + "\n"


if __name__ == "__main__":
    PAGE.with_suffix(".new").write_text(page())
    PAGE.with_suffix(".new").replace(PAGE)
