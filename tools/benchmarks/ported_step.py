"""Times the `train_step` of the port in the current folder, on its first recorded batch. Prints milliseconds."""

import json
import statistics
import sys
import time

import numpy as np

sys.path.insert(0, ".")
from model import Model  # noqa: E402

golden = np.load("golden.npz")
step = next(step for step in json.loads(golden["plan"].item())["steps"] if step["function"] == "train_step")
inputs, model, times = [golden[key] for key in step["inputs"].values()], Model(), list[float]()
while sum(times[3:]) < 2:
    start = time.perf_counter()
    model.train_step(*inputs)
    times.append(time.perf_counter() - start)
print(1000 * statistics.median(times[3:]))
