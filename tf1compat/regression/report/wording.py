"""The sentences that the text and the page share. Each takes parts of `summary.summarize`."""

import shlex
from typing import Any

from tf1compat.regression.judge.results import ONE_LEVEL

Data = dict[str, Any]
_SIDES = ("reference", "candidate")
_KINDS = {
    "values": "values",
    "update": "its update",
    "scale": "values, for their size",
    "distribution": "distribution",
    "nan": "NaN",
    "infinity": "infinity",
    "shape": "shape",
    "dtype": "dtype",
    "only_reference": "only in the reference",
    "only_candidate": "only in the candidate",
}
_MOMENTS = {"initial": "before", "variable": "after", "final": "after"}


def printable(text: str) -> str:
    """A name from a file must not steer the terminal or start a line of its own."""
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def number(value: float | None) -> str:
    return "-" if value is None else f"{value:.3g}"


def headline(summary: Data) -> str:
    tensors = [tensor for tensor in summary["tensors"] if not tensor["replayed"]]
    if summary["verdict"] == "inconclusive":
        return "COULD NOT COMPARE"
    if summary["verdict"] == "different":
        failed = sum(not tensor["same"] for tensor in tensors)
        return f"DIFFERENT: {failed:,} of {counted(len(tensors), 'tensor')}" if failed else "DIFFERENT: in their steps"
    steps = [summary[side]["steps"] for side in _SIDES]
    over = "" if None in steps else f" over {counted(steps[0], 'step')}"
    steady = [
        tensor["largest_difference"] or 0
        for tensor in tensors
        if tensor["rounding"] is None and tensor["tolerance"] != ONE_LEVEL._asdict()
    ]
    aside = f", apart from {len(tensors) - len(steady):,} that rounding moves" * (len(steady) < len(tensors))
    return f"SAME: {counted(len(tensors), 'tensor')}{over}, largest difference {number(max(steady, default=0))}{aside}"


def side(data: Data) -> str:
    about = data["about"]
    if data["steps"] is None:
        return f"{data['path']} ({about['kind']})"
    versions = about.get("versions", {})
    runtime = f"TensorFlow {versions['tensorflow']}, " if versions.get("tensorflow") else ""
    runner = " ".join([" under tf1 run", *about.get("run_options", ())]) if about.get("runner") else ""
    command = shlex.join(about.get("command", ()))
    command = command if len(command) <= 100 else command[:97] + "..."
    steps, python = counted(data["steps"], "step"), f"Python {versions.get('python')}, NumPy {versions.get('numpy')}"
    return f"{data['path']} ({command}{runner}; {runtime}{python}; {steps}, recorded {about.get('started')})"


def place(found: Data) -> str:
    """The line to look at: the candidate's, unless it lacks the tensor or its update."""
    sides = [found[name] for name in reversed(_SIDES) if found[name] and found[name]["file"]]
    sides.sort(key=lambda each: each.get("updated") is False)
    return f"{sides[0]['file']}:{sides[0]['line']}" if sides else ""


def title(found: Data) -> str:
    step = found["step"]
    if found["kind"] == "step_error":
        errors = [f"{found[name]['error'] or 'no error'} in the {name}" for name in _SIDES]
        return f"step {step} raised {' and '.join(errors)}"
    if found["kind"].startswith("step_"):
        steps = f"step {step} is" if found["steps"] == 1 else f"steps {step} to {step + found['steps'] - 1} are"
        return f"{steps} {_KINDS[found['kind'].removeprefix('step_')]}"
    if step is None:
        return found["name"]
    if found["role"] in _MOMENTS:
        return f"variable {found['name']} {_MOMENTS[found['role']]} step {step}"
    return f"{found['name']} ({found['role']}) in step {step}"


def details(found: Data) -> list[tuple[str, str]]:
    """Labelled lines: what differs, then where each side built it."""
    lines = _what_differs(found) if "name" in found else []
    origins = {name: _origin(found[name], found.get("name")) for name in _SIDES if found[name]}
    if len(origins) == 2 and origins["reference"] == origins["candidate"]:
        origins = {"source": origins["candidate"]}
    for label, (origin, code) in origins.items():
        lines += [(label, origin)] * bool(origin) + [("", code)] * bool(code)
    return lines


def _what_differs(found: Data) -> list[tuple[str, str]]:
    kind, reference, candidate = found["kind"], found["reference"], found["candidate"]
    if not (reference and candidate):
        present = reference or candidate
        verb = "updated " if found["role"] == "variable" and present["updated"] else ""
        return [("problem", f"{verb}{_KINDS[kind]}: {present['dtype']} {present['shape']}")]
    if kind == "distribution":
        return [("problem", f"this input is random, but not drawn alike: {found['explanation']}")]
    if found["role"] == "seed":
        return [("problem", "the reference draws the same numbers here in every run; the candidate has another seed")]
    lines = []
    if kind in ("shape", "dtype"):
        lines.append((kind, f"{reference[kind]} in the reference, {candidate[kind]} in the candidate"))
    elif kind in ("nan", "infinity"):
        lines.append(("problem", f"{_KINDS[kind]} on one side only"))
    if found["index"] is not None:
        label = f"at {found['index']}" if found["index"] else "value"
        lines.append((label, f"reference {reference['value']}, candidate {candidate['value']}"))
        tolerance = found["tolerance"]
        rule = f"rtol {tolerance['rtol']:g}, atol {tolerance['atol']:g}" if tolerance else "must be exact"
        largest = f", by up to {number(found['largest_difference'])}" if found["largest_difference"] else ""
        extent = f"{found['elements_different']:,} of {counted(found['elements'], 'element')}"
        if found["elements_different"]:
            lines.append(("extent", f"{extent} of {reference['dtype']} {reference['shape']}{largest} ({rule})"))
    if kind in ("update", "scale") or found["times_rounding"]:
        noise = f", {number(found['times_rounding'])} times what rounding does" if found["times_rounding"] else ""
        whole = "the update" if found["update"] else "its size"
        lines.append(("error", f"{number(found['share'])} times {whole}{noise}"))
    if {reference["updated"], candidate["updated"]} == {True, False}:
        lines.append(("problem", f"only the {'reference' if reference['updated'] else 'candidate'} updates it"))
    if found["own_input"]:
        lines.append(("problem", "this input is not random, and the candidate's own value, before replay, differs"))
    return lines


def _origin(data: Data, name: str | None) -> tuple[str, str]:
    parts = [data["name"]] if data.get("name", name) != name else []
    if data.get("op"):
        parts.append(f"op {data['op']}")
    if data.get("gradient_of"):
        parts.append(f"in the gradient of {data['gradient_of']}")
    if data["file"]:
        parts.append(f"at {data['file']}:{data['line']}")
    return " ".join(parts), data["code"] or ""


def table(summary: Data, tensors: list[Data]) -> list[list[str]]:
    """A header and a row for each tensor, without the columns that say nothing."""
    rows = [["tensor", "role", "differs", "first", "steps", "largest", "noise", "passes with atol", "or rtol", "where"]]
    has_steps = None not in (summary[name]["steps"] for name in _SIDES)
    for tensor in tensors:
        found, smallest = tensor["first_divergence"], tensor["smallest_tolerance"]
        name = tensor["name"]
        name += f" -> {tensor['candidate_name']}" if tensor["candidate_name"] not in (None, name) else ""
        rows.append(
            [
                name,
                tensor["role"] if has_steps else "-",
                _KINDS[found["kind"]] if found else "-",
                str(found["step"]) if found and has_steps else "-",
                f"{tensor['steps_different']}/{tensor['steps']}" if has_steps else "-",
                number(tensor["largest_difference"] or (None if found else 0)),
                number(tensor["noise"]),
                number(smallest["atol"] if found else None),
                number(smallest["rtol"] if found else None),
                (found and place(found)) or "-",
            ]
        )
    kept = [index for index in range(len(rows[0])) if any(row[index] != "-" for row in rows[1:])]
    return [[row[index] for index in kept] for row in rows]


def smallest_tolerance(summary: Data) -> str:
    if summary["settings"]["further_runs"]:
        return "Further runs show that neither rounding nor chance explains this."
    if any((tensor["first_divergence"] or {}).get("kind") in ("update", "scale") for tensor in summary["tensors"]):
        return "Some updates are too small for the tolerance to see, and were judged against their own size."
    options = [f"--{name} {value:g}" for name, value in summary["smallest_tolerance"].items() if value is not None]
    if not options:
        return "No tolerance would pass: not every difference is one of finite floats."
    if (summary["smallest_tolerance"]["rtol"] or 1) > 0.01 and summary["candidate"]["about"].get("replay"):
        return "No sensible tolerance would pass. If rounding may be the cause, tf1 verify measures it."
    return f"Smallest tolerance that would pass: {', or '.join(reversed(options))}"


def divergence_sections(summary: Data) -> list[tuple[str, Data]]:
    first, located = summary["first_divergence"], summary["located"]
    if summary["verdict"] != "different":
        return []
    sections = [("First divergence", first)]
    if located and located["name"] != first.get("name"):
        sections.append(("With every tensor watched, it starts at", located))
    return sections + [("Also", found) for found in summary["step_differences"] if found != first]
