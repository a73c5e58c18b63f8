"""Writes the name tables from the real releases: `python tools/record_api.py [RELEASE...]`.

The rows of the other releases are kept. tf1compat/names/table.py describes the format.
"""

import collections
import json
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1])

from tf1compat.names.table import TABLES, read_rows  # noqa: E402
from tf1compat.releases import RELEASES, Release, span, span_text  # noqa: E402
from tools import old_releases  # noqa: E402

Row = tuple[str, ...]


def survey(release: Release) -> dict[str, list[Row]]:
    with tempfile.NamedTemporaryFile() as output:
        script = Path(__file__).with_name("probes") / "api_survey.py"
        command = [old_releases.interpreter(str(release)), "-W", "ignore", str(script), output.name]
        subprocess.run(command, env=old_releases.environment(), check=True)
        return json.load(output)


def update(table: str, release: Release, rows: list[Row]) -> None:
    """The members of an inner module are dated one by one."""
    path, has_members = Path(TABLES, f"{table}.tsv"), table == "internal"
    holding: dict[Row, set[Release]] = collections.defaultdict(set)
    kept = [(span(text) - {release}, cells) for text, *cells in read_rows(path.name)] if path.exists() else []
    for releases, cells in [*kept, *(({release}, row) for row in rows)]:
        for fact in [(cells[0], word) for word in ["", *cells[1].split()]] if has_members else [tuple(cells)]:
            holding[fact] |= releases
    lines = collections.defaultdict(list)
    for (name, *rest), releases in sorted(holding.items()):
        if releases:
            lines[name, min(releases), span_text(releases)].append("\t".join(rest))
    text = "".join(f"{its}\t{name}\t{' '.join(filter(None, rest))}\n" for (name, _, its), rest in sorted(lines.items()))
    path.with_suffix(".new").write_text(text)
    path.with_suffix(".new").replace(path)


if __name__ == "__main__":
    for chosen in list(map(Release.of, sys.argv[1:])) or RELEASES:
        for name, found in survey(chosen).items():
            update(name, chosen, found)
