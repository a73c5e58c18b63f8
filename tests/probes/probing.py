"""What a family of probes is written with. Like the probes, it runs as old code; see tools/sweep.py."""

import collections
import inspect
import itertools
import re
import sys
import tempfile

import numpy as np
import tensorflow as tf

RELEASE = tuple(map(int, tf.__version__.split(".")[:2]))

Probe = collections.namedtuple("Probe", "name build source releases unchecked checkpoint steps")
probes = []


class Current:
    """The probe that is being built."""

    feeds = collections.OrderedDict()
    random = None
    folder = None
    open_batch = False  # Whether the first axis of every input is unknown.


def before(version):
    return RELEASE < tuple(map(int, version.split(".")))


def since(version):
    return not before(version)


def holds(span):
    """Whether this release is in a span such as `0.12 1.5-1.8`, `-1.4` or `1.5-`."""
    bounds = [(word.partition("-")[0] or "0.0", word.rpartition("-")[2] or "9.9") for word in span.split()]
    return any(since(first) and RELEASE <= tuple(map(int, last.split("."))) for first, last in bounds)


def probe(releases="-", unchecked="", checkpoint=False, steps=1):
    """Makes a function a probe. Where the old release refuses it, `tf1 run` must too."""

    def register(build):
        source = inspect.getsource(build)
        probes.append(Probe(build.__name__, build, source, releases, unchecked.split(), checkpoint, steps))
        return build

    return register


def calls(table, releases="-", unchecked=""):
    """Makes each line a probe, where its names exist. A comment sets options: `# releases: 1.0-; steps: 2`.

    `unchecked in 0.12: ops` waives an aspect in some releases only. `<a|b>` makes a probe of each alternative.
    """
    scope = sys._getframe(1).f_globals
    for line in [variant for row in table.splitlines() for variant in alternatives(row)]:
        source, _, comment = (part.strip() for part in (" " + line).partition(" # "))
        if source:
            options = dict([word.strip() for word in part.split(":")] for part in comment.split(";") if part)
            waived = [unchecked]
            for key in [key for key in options if key.startswith("unchecked")]:
                aspects = options.pop(key)
                waived.append(aspects if key == "unchecked" or holds(key.partition(" in ")[2]) else "")
            probes.append(
                Probe(
                    source,
                    lambda source=source: eval(source, scope),
                    source,
                    options.pop("releases", releases),
                    " ".join(waived).split(),
                    False,
                    int(options.pop("steps", 1)),
                )
            )
            assert not options, "unknown options in: " + line


def alternatives(line):
    parts = re.split(r"<(?!\s)([^<>]*\|[^<>]*)>", line)
    choices = [part.split("|") if index % 2 else [part] for index, part in enumerate(parts)]
    return ["".join(choice) for choice in itertools.product(*choices)]


def fed(value, dtype=None, unknown=()):
    """A placeholder that is fed this value. The sizes of the axes in `unknown` are None; "rank" hides all."""
    value = np.asarray(value, dtype)
    if dtype is None and value.dtype in (np.float64, np.int64):
        value = value.astype(np.float32 if value.dtype == np.float64 else np.int32)
    unknown = [0] if Current.open_batch and not unknown else unknown
    shape = None if unknown == "rank" else [None if axis in unknown else size for axis, size in enumerate(value.shape)]
    name = "input_{}".format(len(Current.feeds))
    placeholder = tf.placeholder(tf.string if value.dtype.kind in "SUO" else value.dtype, shape, name=name)
    placeholder.set_shape(shape)  # 0.12 took the shape [] for an unknown one.
    Current.feeds[placeholder] = value
    return placeholder


def floats(*shape, low=-1.0, high=1.0, dtype=np.float32, unknown=()):
    return fed(Current.random.uniform(low, high, shape), dtype, unknown)


def ints(*shape, low=0, high=3, dtype=np.int32, unknown=()):
    return fed(Current.random.randint(low, high, shape), dtype, unknown)


def scratch():
    """A new empty folder, which is removed after the run."""
    return tempfile.mkdtemp(dir=Current.folder)
