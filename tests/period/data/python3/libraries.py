import asyncio
import collections
import imp
import inspect
import re
import time
from distutils.version import LooseVersion

import numpy as np
import numpy.dual
from numpy.compat import asbytes, long
from numpy.core.numeric import NaN
from numpy.core.umath_tests import inner1d, matrix_multiply
from numpy.lib.arraypad import pad

print(np.float is float, np.int(2.5), np.NaN, np.asscalar(np.ones(1)), pad([1], 1, "constant").tolist())
print(np.array([[1], [1, 2]]).shape, np.fromstring(np.arange(2, dtype=np.uint8).tostring(), np.uint8).tolist())
print(np.linspace(0, 1, 3).tolist(), float(np.ones([1, 1])), (np.ones(2, np.float32) / np.sqrt(4)).dtype)
print([np.float32(0.5)], np.ceil(np.arange(2)).dtype, np.product([2, 3]), np.array([-1], np.uint8).tolist())
print(isinstance([], collections.Iterable), time.clock() > 0, inspect.getargspec(lambda a, b=1: a).defaults)
print(LooseVersion("1.4") < LooseVersion("1.15"), imp.new_module("made").__name__)


def pairs(async=False):
    yield async
    raise StopIteration


print(list(pairs(async=True)))
print(inspect.formatargspec(*inspect.getargspec(lambda a, b="x", *more, **named: a)))
print(inspect.formatargspec(["a"], None, None, (1,), ["b"], {"b": 2}, {"a": int, "return": str}, formatvalue=str))
print([__import__("os.path", fromlist=[name]).join("a", "b") for name in ("", "dummy")], re._pattern_type is type(re.compile("a")))


@asyncio.coroutine
def twice():
    return 2 * (yield from asyncio.coroutine(lambda: 4)())


print(asyncio.new_event_loop().run_until_complete(twice()))
print(np.maximum_sctype(np.float32) is np.longdouble, np.maximum_sctype(np.uint8) is np.uint64)
print(np.obj2sctype(float), np.obj2sctype("x y", 0), np.issubsctype(np.ones(1), np.floating), asbytes("a"), long, NaN)
print(inner1d(np.eye(2), [2, 3]).tolist(), matrix_multiply(np.eye(1), [[2]]).tolist(), np.dual.det(np.eye(2)))
