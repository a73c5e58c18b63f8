"""Counts what TensorFlow 1 repositories use of its neighbours, and lists what does not work under `tf1 run`.

    python tools/neighbour_usage.py CHECKOUTS --python OLD_INTERPRETER

CHECKOUTS is a folder with one folder for each repository. The old interpreter has the libraries of the time, and says
which names and members existed. A member counts by its name alone, in a repository that imports its library.
"""

import argparse
import ast
import collections
import functools
import inspect
import json
import subprocess
import sys
import warnings
from pathlib import Path
from typing import Any

sys.path[0] = str(Path(__file__).resolve().parents[1])

import numpy  # noqa: E402

from tf1compat.backend import active  # noqa: E402
from tf1compat.migration.project import Project  # noqa: E402
from tf1compat.names.usage import find_usage  # noqa: E402
from tf1compat.period.libraries import table  # noqa: E402
from tf1compat.period.libraries.views import LibraryProvider  # noqa: E402
from tf1compat.project.sources import Unreadable  # noqa: E402
from tf1compat.releases import LAST  # noqa: E402

LIBRARIES = "PIL cv2 h5py matplotlib mpl_toolkits numpy pandas pylab scipy sklearn".split()
CLASSES = """PIL.Image.Image PIL.ImageDraw.ImageDraw PIL.ImageFont.FreeTypeFont h5py.Dataset h5py.File
matplotlib.axes.Axes matplotlib.axis.Tick matplotlib.backends.backend_agg.FigureCanvasAgg matplotlib.colorbar.Colorbar
matplotlib.figure.Figure matplotlib.legend.Legend numpy.ndarray pandas.DataFrame pandas.Series pandas.DatetimeIndex
scipy.sparse.csr_matrix sklearn.feature_extraction.text.CountVectorizer""".split()
# A member of one of these names is nearly always that of a string, a container, an array or an image.
COMMON = {name for kind in (str, list, dict, numpy.ndarray) for name in dir(kind)} | {"fromstring", "tostring"}
ASK_OLD = """
import functools, importlib, json, sys
import matplotlib; matplotlib.use('agg')
def find(name):
    parts = name.split('.')
    for cut in range(len(parts), 0, -1):
        try:
            return functools.reduce(getattr, parts[cut:], importlib.import_module('.'.join(parts[:cut])))
        except Exception:
            pass
names, classes = json.load(sys.stdin)
print(json.dumps([[name for name in names if find(name) is not None], {name: dir(find(name)) for name in classes}]))
"""


def uses_of(repository: Path) -> tuple[set[str], set[str]]:
    """Dotted names, also as `name(keyword=)`, and the attributes that it reads but never defines."""
    project, names, read, defined = Project(), set[str](), set[str](), set[str]()
    for path in (*repository.rglob("*.py"), *repository.rglob("*.ipynb")):
        try:
            tree = project.tree(str(path))
        except Unreadable:
            continue
        for use in find_usage(tree).uses:
            if not use.guard:
                names.add(use.name.removesuffix(".*"))
                names.update(f"{use.name}({keyword}=)" for keyword in (use.call.keywords if use.call else ()))
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute):
                is_of_module = getattr(node.value, "id", "") in ("np", "os", "plt", "tf")
                (read if isinstance(node.ctx, ast.Load) else defined).update([] if is_of_module else [node.attr])
            elif isinstance(node, ast.FunctionDef):
                defined.add(node.name)
    return names, read - defined


@functools.cache
def served(name: str) -> Any:
    """What old code gets, or the exception."""
    owner, _, last = name.rpartition(".")
    try:
        return getattr(served(owner), last) if owner and not isinstance(served(owner), Exception) else _module(name)
    except (AttributeError, ImportError) as error:
        module = _module(name)
        return error if isinstance(module, Exception) else module


def _module(name: str, provider: LibraryProvider = LibraryProvider(False)) -> Any:  # noqa: B008
    try:
        return provider.module(name)
    except Exception as error:
        return error


def state(name: str, members: dict[str, list[str]]) -> str:
    plain, _, keyword = name.removesuffix("=)").partition("(")
    row = table.rows(False).get(plain)
    owner, _, member = plain.rpartition(".")
    if owner in members and not hasattr(served(owner), member):
        packaged = (
            one
            for full, one in table.rows(False).items()
            if full.startswith(owner.partition(".")[0]) and full.endswith(f".{member}")
        )
        row = row or next(packaged, None)
        return ("restored" if row.source else "explained") if row else "missing"
    found = served(plain)
    if isinstance(found, Exception):
        return "explained" if "does not restore" in str(found) else "missing"
    try:
        inspect.signature(found).bind_partial(**({keyword: None} if keyword else {}))
    except TypeError as error:
        if "unexpected keyword" in str(error) and not row:
            return "missing"
    except ValueError:
        pass
    return "restored" if row else "works"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("--python", required=True, metavar="OLD_INTERPRETER")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    active.choose(active.Options(LAST, False, False, False, False))
    found = [uses_of(folder) for folder in sorted(options.checkouts.iterdir())]
    found = [(names, read) for names, read in found if any(name.startswith("tensorflow") for name in names)]
    counts = collections.Counter(name for names, _ in found for name in names if name.partition(".")[0] in LIBRARIES)
    question = json.dumps([sorted({name.partition("(")[0] for name in counts}), CLASSES])
    existed, members = json.loads(
        subprocess.check_output([options.python, "-W", "ignore", "-c", ASK_OLD], input=question, text=True)
    )
    counts = collections.Counter({name: count for name, count in counts.items() if name.partition("(")[0] in existed})
    for owner, old in members.items():
        lost = {name for name in old if not hasattr(served(owner), name) and name[0] != "_"} - COMMON
        for names, read in found:
            if any(name.partition(".")[0] == owner.partition(".")[0] for name in names):
                counts.update(f"{owner}.{name}" for name in lost & read)
    states = {name: state(name, members) for name in counts}
    for name, count in counts.most_common():
        if states[name] in ("missing", "explained"):
            print(count, states[name], name, sep="\t")
    print(f"{len(found)} repositories use {len(counts)} names:", dict(collections.Counter(states.values())))


if __name__ == "__main__":
    main()
