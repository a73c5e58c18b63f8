import pandas as pd

first, second = pd.DataFrame([[1, 2]], columns=["b", "a"]), pd.DataFrame([[3, 4]], columns=["c", "a"])
print(list(pd.concat([first, second])), list(pd.concat([first, first])), list(pd.concat({"x": second, "y": first})))
print(list(pd.concat([pd.Series([1, 2], ["z", "b"]), pd.Series([3], ["a"])], axis=1).index))
print(list(pd.DataFrame([{"b": 1, "a": 2}, {"c": 3}])), list(pd.DataFrame([{"b": 1, "a": 2}], columns=["b", "a"])))
