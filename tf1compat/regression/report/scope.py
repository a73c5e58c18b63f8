"""What a verdict rests on and what it leaves out. A reviewer reads this first."""

from tf1compat.regression.capture import STOPPED_AT_SIZE
from tf1compat.regression.judge.results import NOISE_FACTOR, ONE_LEVEL
from tf1compat.regression.report import wording
from tf1compat.regression.report.wording import Data, counted

_MOST_NAMES = 6
_DRIFT = 0.1  # Of a variable's update.
_REPLAYED = {
    "law": "random, so only their dtype, shape and distribution were compared",
    "sample": "random, so only their dtype, shape and statistics were compared",
    "unchecked": "not checked",
}


def lines(summary: Data) -> list[tuple[str, str]]:
    settings, tensors = summary["settings"], summary["tensors"]
    found = [(name, wording.side(summary[name])) for name in ("reference", "candidate")]
    found.append(("compared", f"{settings['date']}, by tf1compat {settings['tf1compat']}"))
    if summary["reference"]["ending"] == STOPPED_AT_SIZE:
        found.append(("extent", "only the first steps, since the recording grew large; --steps asks for more"))
    found += [("tolerance", _tolerance(summary)), ("ignored", _ignored(summary))]
    if summary["candidate"]["about"].get("resync"):
        found.append(("method", "each step started from the reference's variables"))
    if settings["further_runs"]:
        runs = counted(settings["further_runs"], "further run")
        found.append(("rounding", f"measured in {runs}; a difference up to {NOISE_FACTOR} times as large passes"))
    for kind, text in _REPLAYED.items():
        if names := [tensor["name"] for tensor in tensors if tensor["replayed"] == kind and tensor["role"] != "final"]:
            found.append(("replayed", f"{_some(names)}: {text}"))
    return found


def rounding(summary: Data) -> list[str]:
    moved = [tensor for tensor in summary["tensors"] if tensor["same"] and tensor["rounding"] is not None]
    drifting = [each["name"] for each in moved if each["role"] in ("variable", "final") and each["rounding"] > _DRIFT]
    others = [each["name"] for each in moved if each["name"] not in drifting]
    sentences = []
    if drifting:
        sentences.append(
            f"These weights drift by rounding alone, so a longer run gives them other values: {_some(drifting)}."
        )
    if others:
        sentences.append(
            f"These differ by more than the tolerance, but no more than rounding moves them: {_some(others)}."
        )
    return sentences


def _tolerance(summary: Data) -> str:
    settings = summary["settings"]
    named = [(glob, pair["rtol"], pair["atol"]) for glob, pair in settings["tolerances"].items()]
    used = {(pair["rtol"], pair["atol"]) for tensor in summary["tensors"] if (pair := tensor["tolerance"])}
    has_media = ONE_LEVEL in used
    parts = [
        f"rtol {rtol:g}, atol {atol:g}" for rtol, atol in sorted(used - {ONE_LEVEL, *(each[1:] for each in named)})
    ]
    parts += ["one level in encoded pictures and sounds"] * has_media
    parts += [f"rtol {rtol:g}, atol {atol:g} for {glob}" for glob, rtol, atol in named]
    if settings["further_runs"] is not None and settings["rtol"] is None and settings["atol"] is None:
        parts.append("the same rtol for updates and gradients against their own size")
    return "; ".join([*parts, "all but floats are exact"])


def _ignored(summary: Data) -> str:
    options = [f"--{option} {glob}" for option in ("only", "ignore") for glob in summary["settings"][option]]
    return f"{_some(summary['ignored']) or 'nothing'}" + f" ({' '.join(options)})" * bool(options)


def _some(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    return ", ".join(names[:_MOST_NAMES]) + f" and {len(names) - _MOST_NAMES:,} more" * (len(names) > _MOST_NAMES)
