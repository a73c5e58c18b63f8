"""Prints how much of each release's API `tf1 run` has, and why each name outside contrib and estimator is missing.

    python tools/api_coverage.py [--usage usage.tsv]
    python tools/api_coverage.py --missing contrib.rnn     # neither provided nor listed as a gap
    python tools/api_coverage.py --unprobed contrib.rnn    # provided, but in no golden

A name is present if it resolves to an implementation; there are no stubs. It is checked if a probe that names it
has a golden from the real release.
"""

import argparse
import collections
import json
import sys
from collections.abc import Collection, Iterable
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1])

from tf1compat.names import notes  # noqa: E402
from tf1compat.names.table import table  # noqa: E402
from tf1compat.releases import (  # noqa: E402
    RELEASES,  # noqa: E402
    Release,  # noqa: E402
)
from tools import preloaded  # noqa: E402
from tools.probes import goldens, running  # noqa: E402

WHOLE_MODULES = ["estimator", "keras"] + [
    f"contrib.{name}"
    for name in "slim layers framework losses metrics rnn seq2seq legacy_seq2seq crf cudnn_rnn training data lookup "
    "opt image resampler signal distributions staging nccl eager".split()
]


def survey(names: Iterable[str], release: Release, address: str) -> dict[str, str]:
    script = Path(__file__).with_name("probes") / "name_survey.py"
    command = ["-m", "tf1compat", "run", "--tf", release, "--no-python2", script]
    result = preloaded.run(address, command, stdin="\n".join(names))
    if result.returncode:
        raise RuntimeError(result.stderr)
    return json.loads(result.stdout.splitlines()[-1])


def unexplained(states: dict[str, str], release: Release) -> list[str]:
    """The names that are missing and no gap, or whose signature differs and is no known difference."""
    return [
        f"{name}: {state}"
        for name, state in states.items()
        if (state == "missing" and not notes.gap(name, release))
        or (state.startswith("differing") and not notes.differences(name, release))
    ]


def probed(release: Release) -> set[str]:
    families = [goldens.load(family, release) for family in running.families()]
    return {name for family in families for probe in family.values() for name in probe.get("uses", ())}


def within(module: str, names: Iterable[str]) -> list[str]:
    return [name for name in names if name.startswith(module + ".") or not module]


def print_row(label: str, names: Collection[str], states: dict[str, str], checked: set[str], release: Release) -> None:
    present = [name for name in names if states[name] != "missing"]
    kinds = collections.Counter(states[name].partition(":")[0] for name in present)
    in_golden = sum(table(release).find_prefix(name)[0].name in checked for name in present)
    signed = f"{kinds['matching']}/{kinds['matching'] + kinds['differing']}"
    print(f"  {label:32}{len(names):6}{len(present):8}{len(present) / len(names):7.1%}{signed:>12}{in_golden:9}")


def print_release(release: Release, states: dict[str, str]) -> None:
    checked = probed(release)
    core = [name for name in table(release).public if not name.startswith(("contrib.", "estimator."))]
    print(f"\nTensorFlow {release.version:23}{'names':>6}{'present':>8}{'':7}{'signatures':>12}{'checked':>9}")
    print_row("outside contrib and estimator", core, states, checked, release)
    for module in WHOLE_MODULES:
        if names := within(module, table(release).public):
            print_row(module, names, states, checked, release)
    reasons = collections.defaultdict(list)
    for name in core:
        if states[name] == "missing":
            reasons[notes.gap(name, release) or "NO REASON GIVEN"].append(name)
        elif states[name].startswith("differing"):
            reasons[" ".join(notes.differences(name, release)) or f"NO REASON GIVEN: {states[name]}"].append(name)
    for reason, names in reasons.items():
        print(f"  gap: {' '.join(names)}\n       {reason}")


def print_usage(names: list[str], states: dict[Release, dict[str, str]]) -> None:
    """A name counts if it works in every release that had it."""
    releases = {name: [release for release in states if name in states[release]] for name in names}
    existed = [name for name in names if releases[name]]
    missing = [name for name in existed if any(states[release][name] == "missing" for release in releases[name])]
    checked = {release: probed(release) for release in states}
    in_golden = [
        n for n in existed if any(table(release).find_prefix(n)[0].name in checked[release] for release in releases[n])
    ]
    share = 1 - len(missing) / len(existed)
    print(
        f"\nOf {len(existed)} names in use that ever existed, {len(existed) - len(missing)} work ({share:.1%})", end=""
    )
    print(f" and {len(in_golden)} are checked against a golden. Missing: {' '.join(missing) or 'none'}")


def had(name: str, release: Release) -> bool:
    entry, rest = table(release).find_prefix(name)
    return not rest or entry.kind != "module"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--usage", type=Path, help="a table whose first column has names that real code uses")
    parser.add_argument("--missing", metavar="MODULE", help="list this module's unexplained gaps; '' for all")
    parser.add_argument("--unprobed", metavar="MODULE", help="list this module's names that no golden checks")
    parser.add_argument("--release", action="append", type=Release.of)
    options = parser.parse_args()
    used = [line.split("\t")[0] for line in options.usage.read_text().splitlines()[1:]] if options.usage else []
    module = options.missing if options.unprobed is None else options.unprobed
    states = {}
    with preloaded.serving("runner") as address:
        for release in options.release or RELEASES:
            names = [*within(module or "", table(release).public), *(name for name in used if had(name, release))]
            states[release] = survey(names, release, address)
    for release, found in states.items():
        if options.missing is not None:
            print(f"{release}:", *unexplained(found, release), sep="\n  ")
        elif options.unprobed is not None:
            entries = {table(release).find_prefix(name)[0] for name, state in found.items() if state != "missing"}
            print(
                f"{release}:", *sorted({e.name for e in entries if e.kind in ("function", "class")} - probed(release))
            )
        else:
            print_release(release, found)
    if used:
        print_usage(used, states)
    return int(any(unexplained(found, release) for release, found in states.items()))


if __name__ == "__main__":
    sys.exit(main())
