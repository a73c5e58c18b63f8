import os

import numpy as np
import pandas as pd

days = pd.to_datetime(["2017-01-01", "2017-02-01"])
table = pd.DataFrame({"a": [1.5, 2], "b": ["x", "y"], "c": [3, 4], "t": days}, index=pd.Index([5, 7], name="n"))
values = [table, table.a.reset_index(drop=True), table.set_index("t").c, table.set_index(["b", "c"]).a]
for value in values:
    value.to_msgpack("made.msg", compress="zlib", append=True)
# pandas 0.24 wrote this one.
for name in "made.msg", os.path.join(os.path.dirname(__file__), "tables.msg"):
    for value in pd.read_msgpack(name):
        print(pd.DataFrame(value).to_csv())
arrays = pd.read_msgpack(pd.to_msgpack(None, {"k": np.arange(4).reshape(2, 2), "s": np.float32(0.5)}))
print(arrays["k"].tolist(), arrays["s"].dtype)
