import io
import numpy as np
import pandas as pd

table = pd.read_csv(io.StringIO("name a b\nx 1 0.5\ny  2 NaN\nz 3 2.5\n"), delim_whitespace=True)
print(table.dtypes.astype(str).tolist(), table.as_matrix(["a"]).tolist(), table["a"].reshape(-1, 1).shape)
print(table.ix[1, "a"], table.ix[:1, 1].tolist(), table.ix[0, 1:].sum(), table.ix[table.a > 1, ["name"]].shape)
named = table.set_index("name")
named.ix["y", 0] = 7
print(named.ix[:1].shape, named.ix["x":"y", "a"].tolist(), named.ix[-1, "b"], named["a"][0], named.get_value("z", "a"))
print([row[1] for _, row in table.iterrows()], [name for name, _ in table.iteritems()], table.drop("b", 1).shape)
print(table.fillna(method="ffill")["b"].tolist(), table.mean().tolist(), table.corr().shape, table.dropna(1).shape)
table["b"].fillna(0, inplace=True)
table["a"][0] = 10
table.name[table.a == 2] = "changed"
table["b"].iloc[2] += 1
print(table.values.tolist())
numbers = pd.DataFrame(np.ones((2, 2)))
values = numbers.values
values -= 1
print(values.tolist(), numbers.set_value(0, 1, 5.0).as_matrix().tolist())
learned = pd.DataFrame(columns=[0, 1], dtype=np.float64)
learned = learned.append(pd.Series([0, 0], index=learned.columns, name="state"))
learned.ix["state", 1] += 0.5
print(learned.values.tolist(), learned.index.tolist(), learned.ix["state", :].max())
print(table.append({"a": 1, "b": 2, "name": "w"}, ignore_index=True).values.tolist()[-1], table.append(table).shape)
print(pd.Series([1]).append(pd.Series([2])).tolist(), pd.get_dummies(["a", "b"]).values.tolist())
print(pd.rolling_mean(np.arange(4.0), 2).tolist(), pd.concat([table, named.reset_index()], 1).shape)
hours = pd.Series(range(4), pd.date_range("2017-01-01", periods=4, freq="H"))
print(hours.resample("2H").sum().tolist(), hours[-1], hours.index.astype(np.int64)[0])
text = "day,n\n01/02/2017,1\n"
dated = pd.read_csv(io.StringIO(text), parse_dates=[0], index_col=0, date_parser=lambda s: pd.datetime.strptime(s, "%d/%m/%Y"))
print(dated.index[0].month, pd.DataFrame.from_csv(io.StringIO(text)).index[0].month)
print(pd.read_table(io.StringIO("a\n1\n2\t3\n"), error_bad_lines=False, warn_bad_lines=False, squeeze=True).tolist())
