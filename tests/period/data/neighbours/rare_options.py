"""Options and values that few programs give."""

import imageio
import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.manifold import TSNE
from sklearn.preprocessing import OneHotEncoder


def show(compute):
    try:
        print(compute())
    except ValueError:
        print("ValueError")


draw = np.random.RandomState(0)
points, labels = draw.rand(30, 2), draw.randint(3, size=30)
for classes in labels, labels % 2:
    for way in {"multi_class": "multinomial"}, {"multi_class": "ovr"}, {"multi_class": "auto"}, {}:
        for solver in "lbfgs", "liblinear":
            model = LogisticRegression(solver=solver, tol=1e-8, C=3, **way)
            show(lambda: model.fit(points, classes).predict_proba(points[:1]).round(3).tolist())
            show(lambda: model.fit(points, classes).coef_.round(2).tolist())
weighted = LogisticRegression(solver="lbfgs", multi_class="multinomial", class_weight="balanced", tol=1e-8)
show(lambda: weighted.fit(points, labels).predict_proba(points[:1]).round(3).tolist())

print(LinearRegression(True, True).fit(points * [1, 50], labels).coef_.round(4).tolist())
print(isinstance(TSNE(2, 5.0), TSNE), isinstance(OneHotEncoder(), OneHotEncoder))

print(pd.read_json('{"a": ["01", "02"]}', None, "frame", False)["a"].tolist())
for infers in False, True:
    print([str(day.date()) for day in pd.to_datetime(["13/01/2017", "02/03/2017"], infer_datetime_format=infers)])
with open("days.csv", "w") as file:
    file.write("day,n\n13/01/2017,1\n02/03/2017,2\n")
for infers in False, True:
    print([str(day.date()) for day in pd.read_csv("days.csv", parse_dates=["day"], infer_datetime_format=infers).day])

table = pd.DataFrame({"a": [1.0, 2.0, 6.0], "b": [3.0, 5.0, 4.0]})
for reduce in np.mean, np.sum, np.max, np.std:
    print(np.round(reduce(table, axis=None), 3).tolist(), np.round(reduce(table, None), 3).tolist())
for keys in [1, 1, 2], [2, 1, 2]:
    groups = table.groupby(keys)
    for change in (lambda rows: rows.sort_values("a")), (lambda rows: rows * 2), (lambda rows: rows.head(5)):
        print(groups.apply(change).index.tolist(), groups[["a"]].apply(change).index.tolist())
    print(groups.apply(lambda rows: rows.a.cumsum()).index.tolist(), groups.a.apply(np.cumsum).index.tolist())

imageio.imwrite("colours.png", draw.randint(256, size=(2, 2, 3)).astype(np.uint8))
for mode in "RGB", "1":
    print(np.asarray(imageio.imread("colours.png", pilmode=mode, as_gray=True)).astype(float).round(2).tolist())

from scipy import ndimage

print(ndimage.rotate(np.arange(9).reshape(3, 3), np.array([90]), order=0)[1].tolist())

row = np.arange(5)
print([np.delete(row, places).tolist() for places in ([-1], [0, -1], row > 2, -1)])
print(pd.Series([1])._is_builtin_func(sum)([[1, 2]]))  # As tqdm's progress_apply asks.
