"""The report as one page with no script and no outside resource. Every text from a file goes through `_text`."""

import html
from importlib import resources

from tf1compat.regression.judge.findings import Findings, Track
from tf1compat.regression.report import drawing, scope, wording
from tf1compat.regression.report.summary import summarize
from tf1compat.regression.report.wording import Data

_MOST_CURVES = 9
_MOST_ROWS = 1000
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def render(findings: Findings) -> str:
    summary = summarize(findings)
    tracks = {
        (track.role, track.name, track.pair.candidate and track.pair.candidate.name): track
        for track in findings.tracks.values()
    }
    rows = [(each, tracks[each["role"], each["name"], each["candidate_name"]]) for each in summary["tensors"]]
    style = resources.files("tf1compat.regression.report").joinpath("page.css").read_text("utf-8")
    headline = _text(wording.headline(summary))
    parts = [
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>tf1 compare: {headline}</title><style>{style}</style></head><body>",
        f'<h1 class="{summary["verdict"]}">{headline}</h1>',
        _bullets(summary["problems"], "problems"),
        _definitions(scope.lines(summary)),
        *(f"<p>{_text(sentence)}</p>" for sentence in scope.rounding(summary)),
        *(_divergence(label, found) for label, found in wording.divergence_sections(summary)),
        f"<p>{_text(wording.smallest_tolerance(summary))}</p>" if summary["verdict"] == "different" else "",
        _section("Losses and other scalars", _curves([track for _, track in rows])),
        _section("Pictures", "".join(_picture(track) for _, track in rows)),
        _section("Tensors that differ", _table(summary, [row for row in rows if not row[0]["same"]])),
        _section(
            "Tensors that agree", _table(summary, [row for row in rows if row[0]["same"] and not row[0]["replayed"]])
        ),
        _section(
            "Replayed, and so not compared", _bullets([each["name"] for each, _ in rows if each["replayed"]], "names")
        ),
        _section(
            "Possible lines for --map",
            _bullets([f"{left} -> {right}" for left, right in summary["suggested_names"].items()], "names"),
        ),
        _section("Notes", _bullets(summary["notes"], "notes")),
        "</body></html>\n",
    ]
    return "\n".join(filter(None, parts))


def _text(text: str) -> str:
    return html.escape(wording.printable(text))


def _section(heading: str, body: str) -> str:
    return body and f"<section><h2>{heading}</h2>{body}</section>"


def _bullets(items: list[str], kind: str) -> str:
    return f'<ul class="{kind}">{"".join(f"<li>{_text(item)}</li>" for item in items)}</ul>' if items else ""


def _definitions(lines: list[tuple[str, str]]) -> str:
    """A line with no label is source code."""
    items = [
        f"<dt>{_text(label)}</dt><dd>{_text(text) if label else f'<code>{_text(text)}</code>'}</dd>"
        for label, text in lines
    ]
    return f"<dl>{''.join(items)}</dl>"


def _divergence(label: str, found: Data) -> str:
    heading = _text(f"{label}: {wording.title(found)}")
    return f'<section class="divergence"><h2>{heading}</h2>{_definitions(wording.details(found))}</section>'


def _curves(tracks: list[Track]) -> str:
    def is_loss(track: Track) -> bool:
        return any(word in side.name.lower() for side in track.pair.sides for word in ("loss", "cost"))

    scalars = sorted((track for track in tracks if track.curve.points), key=lambda track: not is_loss(track))
    figures = [
        f"<figure><figcaption>{_text(track.name)}</figcaption>{drawing.curves(track.curve.points)}</figure>"
        for track in scalars[:_MOST_CURVES]
    ]
    legend = '<p><span class="key reference"></span>reference <span class="key candidate"></span>candidate</p>'
    return f'{legend}<div class="figures">{"".join(figures)}</div>' if figures else ""


def _picture(track: Track) -> str:
    if track.picture is None or track.first is None:
        return ""
    figures = [
        f'<figure><img src="{address}" alt="{caption}"><figcaption>{caption}</figcaption></figure>'
        for caption, address in drawing.images(track.picture)
    ]
    heading = _text(f"{track.name}{track.picture.where} ({track.role}, step {track.first.step})")
    return f'<h3>{heading}</h3><div class="figures">{"".join(figures)}</div>'


def _table(summary: Data, rows: list[tuple[Data, Track]]) -> str:
    if not rows:
        return ""
    shown = rows[:_MOST_ROWS]
    header, *cells = wording.table(summary, [tensor for tensor, _ in shown])
    last_step = min(summary[name]["steps"] or 1 for name in ("reference", "candidate")) - 1
    lines = ["".join(f"<th>{title}</th>" for title in header + ["error over the steps"] * bool(last_step))]
    for row, (_, track) in zip(cells, shown):
        chart = f"<td>{drawing.errors(track.errors.points, last_step)}</td>" if last_step else ""
        lines.append("".join(f"<td>{_text(cell)}</td>" for cell in row) + chart)
    scale = f"<p>{drawing.ERROR_SCALE}</p>" if last_step else ""
    more = f"<p>And {len(rows) - len(shown):,} more, which --json lists.</p>" if len(rows) > len(shown) else ""
    return f'<div class="wide"><table>{"".join(f"<tr>{line}</tr>" for line in lines)}</table></div>{more}{scale}'
