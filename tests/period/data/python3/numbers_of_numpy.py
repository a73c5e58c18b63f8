import math
import re

import numpy as np

KINDS = [np.uint8, np.int8, np.int32, np.int64, np.float16, np.float32, np.float64]
SCALARS = [kind(100) for kind in KINDS] + [100, 300, -1, 70000, 0.5]
for left in [kind(100) for kind in KINDS] + [np.full(2, 100, kind) for kind in KINDS]:
    print(" ".join((left * right).dtype.str[1:] + (right + left).dtype.str[1:] for right in SCALARS))

pixels = np.array([[200, 100, 255]], np.uint8)
red, green, blue = pixels[0]
total = 0
for value in pixels[0]:
    total += value
print(total, sum(pixels[0]), red * 256 + green, pixels[0, 0] << 8 | pixels[0, 1], (pixels * 256).tolist(), red - 201)


class Meter(object):
    seen = 0


Meter.seen += red
Meter.seen += blue
print(Meter.seen, (np.ones(2, np.float32) - np.mean([1.0, 2.0])).dtype, sum(pixels).dtype)

loss, store, small = np.array([0.25]), np.zeros(3), np.zeros(2, np.uint8)
store[0], small[0] = 1, 3
store[1] = loss
store[2] += loss * 2
small[1] = -1
print("%.2f %d" % (loss, loss), int(loss), math.sqrt(loss), store.tolist(), small.tolist())
nothing = np.zeros(0)
print("some" if nothing else "none", store != [], not loss, np.array([1.0, loss], float).tolist())
kind = np.floating
print(np.ones(1, dtype=kind).dtype, np.empty(1, np.integer).dtype, isinstance(red, np.integer), [red, loss[0]])

grid, rows = np.arange(6).reshape(2, 3), np.array([1, 0])
where = [slice(None)] * grid.ndim
where[1] = 2
grid[where] += 10
print(grid[where].tolist(), grid[[rows]].shape, grid[[rows, rows]].tolist(), grid[[1, 0]].shape)
print((np.ones(1, np.float32) * np.array(2.0)).dtype, np.stack(row for row in grid).shape, math.factorial(3.0))

with open("lines", "wb") as file:
    file.write(b"a\r\nb\r")
print(open("lines", "rU").readlines(), open("lines", mode="U").read() == "a\nb\n")
print(re.sub("x*", "-", "abxd"), re.compile(r"(\W+)?").split("a, b"), re.findall("a(?i)", "A"))
