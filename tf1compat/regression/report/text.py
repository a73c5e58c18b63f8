"""The report for a terminal."""

from tf1compat.regression.report import scope, wording
from tf1compat.regression.report.wording import Data, printable

_MOST_ROWS = 20


def render(summary: Data) -> str:
    paragraphs = [[wording.headline(summary), *(f"  {problem}" for problem in summary["problems"])]]
    paragraphs.append(aligned([list(line) for line in scope.lines(summary)]))
    paragraphs.append(scope.rounding(summary))
    for label, found in wording.divergence_sections(summary):
        lines = aligned([[name, text] for name, text in wording.details(found)])
        paragraphs.append([f"{label}: {wording.title(found)}", *lines])
    failing = [tensor for tensor in summary["tensors"] if not tensor["same"]]
    if failing:
        more = [f"  and {len(failing) - _MOST_ROWS:,} more, which --json and --html list"] * (len(failing) > _MOST_ROWS)
        paragraphs.append(aligned(wording.table(summary, failing[:_MOST_ROWS])) + more)
    if summary["verdict"] == "different":
        paragraphs.append([wording.smallest_tolerance(summary)])
    if summary["suggested_names"]:
        rules = [f"  {left} -> {right}" for left, right in summary["suggested_names"].items()]
        paragraphs.append(["These may be the same tensors. If so, put the lines in a file for --map:", *rules])
    notes = [f"Note: {note}" for note in summary["notes"]]
    more = [f"and {len(notes) - _MOST_ROWS:,} more notes"] * (len(notes) > _MOST_ROWS)
    paragraphs.append(notes[:_MOST_ROWS] + more)
    return "\n\n".join("\n".join(map(printable, lines)) for lines in paragraphs if lines)


def aligned(rows: list[list[str]]) -> list[str]:
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows)]
    return [("  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths))).rstrip() for row in rows]
