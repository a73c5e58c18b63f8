import io

import numpy as np
import pandas as pd


def table():
    return pd.DataFrame({"a": [1, 2, 4], "b": [0.5, 2.5, 1.5], "s": ["x", "y", "x"]})


numbers, groups = table()[["a", "b"]], table().groupby("s")
print([np.round(reduce(numbers), 4).tolist() for reduce in (np.mean, np.std, np.max, np.sum)])
print(np.argmax(table().set_index("s").b), table().set_index("s").b.argmin(), table().a[:, None].shape)
print(groups.b.agg(np.std).round(4).tolist(), groups.b.agg({"n": "count"}).n.tolist(), table().groupby("a").mean().shape)
print(groups.apply(lambda rows: rows.s.iloc[0]).tolist(), groups.b.apply(lambda b: b - b.mean()).tolist())
print([key for key, _ in table().groupby(["s"])], table().groupby("s")["a", "b"].sum().shape)
print(table().s.value_counts().reset_index().columns.tolist(), table().a.rolling(2).apply(lambda x: x[-1]).tolist())
print(table().s.str.replace("[xy]", "z").tolist(), table().s.str.split("x", 1).tolist(), table().to_dict("r")[0]["s"])
print(table().s.replace({"x": 1, "y": 2}).dtype, table().a.clip_lower(2).tolist(), round(table().a.mad(), 4))
print(table().sort_index(by="b").a.tolist(), table().drop_duplicates("s", "last").a.tolist(), pd.unique([2, 1, 2]))

changed = table()
changed.loc[0, "a"] = 0.5
changed.loc[changed.s == "x", "s"] = 0
changed.loc[changed.s == "y", "s"] = 1
print(changed.values.tolist(), changed.dtypes.astype(str).tolist())
changed = table()
changed.loc[:, "a"] /= 2
changed.replace({"x": 0, "y": 1}, inplace=True)
print(changed.values.tolist(), changed.dtypes.astype(str).tolist())

times = pd.date_range("2017", periods=3, freq="5T")
print(times.freq.delta.total_seconds(), times[0].weekday_name, pd.Series(times).dt.week.tolist())
print((pd.Series(times) - times[0]).astype("timedelta64[m]").tolist(), pd.Series(1, times).asfreq("10T").tolist())
print(pd.to_datetime(["2017-01-02", "3/4/2017"], infer_datetime_format=True).astype(np.int64).tolist())
print(pd.read_csv(io.StringIO("a b\nNone"), sep="\n", header=-1).values.tolist(), pd.read_json('{"a": [1]}').shape)
