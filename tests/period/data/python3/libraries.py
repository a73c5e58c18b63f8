import collections
import imp
import inspect
import time
from distutils.version import LooseVersion

import numpy as np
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
