"""Records which private TensorFlow names `tf1 run` serves, so that `tf1 check` knows without loading TensorFlow.

    python tools/record_private_names.py [FOLDER...]

It asks again for the names that the table has, and for those that the projects in the folders use.
"""

import collections
import os
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1])

from tf1compat.migration import asking, data, running  # noqa: E402
from tf1compat.migration.discovery import discover  # noqa: E402
from tf1compat.migration.project import Project  # noqa: E402
from tf1compat.names import evidence  # noqa: E402
from tf1compat.releases import RELEASES, Release, span_text  # noqa: E402

TABLE = Path(data.__file__).with_name("tables") / "private-names.tsv"
HEAD = "# A private name, and the releases as which `tf1 run` serves it. tools/record_private_names.py writes this.\n"


def used_in(folders: list[str]) -> set[str]:
    project = Project()
    files = discover(folders, ()).files if folders else []
    return {use.name for file in files for use in project.tensorflow_uses(file)}


def served(names: set[str], release: Release) -> set[str]:
    had = {name for name in names if running.is_unlisted(name, release) and release in evidence.releases_with(name)}
    questions = [asking.Question(f"tensorflow.{name}", is_import=False) for name in had]
    answers = asking.ask(asking.Setting(os.getcwd(), release, python2=False), questions, loads_tensorflow=True)
    return {asked.name.removeprefix("tensorflow.") for asked, answer in answers.items() if answer.state == "found"}


def main() -> None:
    names = used_in(sys.argv[1:]) | {name for name, _ in data.rows(TABLE.name, 2)}
    releases = collections.defaultdict(list)
    for release in RELEASES:
        for name in served(names, release):
            releases[name].append(release)
    TABLE.write_text(HEAD + "".join(f"{name}\t{span_text(releases[name])}\n" for name in sorted(releases)))


if __name__ == "__main__":
    main()
