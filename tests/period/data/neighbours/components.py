import pickle

import numpy as np
from sklearn import cluster, decomposition


def show(values):
    print((np.round(values, 3) + 0).tolist())


chance = np.random.RandomState(0)
for shape in (40, 6), (6, 40), (600, 30):
    rows = chance.normal(size=shape) * np.arange(1, shape[1] + 1) ** 2
    for kind in decomposition.PCA, decomposition.TruncatedSVD:
        np.random.seed(1)
        model = kind(4)
        show(np.round(model.fit_transform(rows)[:2]))
        show(pickle.loads(pickle.dumps(kind(4).fit(rows))).transform(rows[:2]))
        print(isinstance(model, kind), np.random.randint(1000))
    show(decomposition.PCA(3, whiten=True, svd_solver="full").fit(rows).components_[:, -3:])


class Whitening(decomposition.PCA):
    pass


show(Whitening(4).fit(rows[:40]).components_[:, -2:])

for start in "k-means++", "random":
    np.random.seed(2)
    model = cluster.KMeans(5, init=start).fit(rows[:90, -3:])
    show(np.round(model.cluster_centers_))
    print(model.labels_[:12].tolist(), np.random.randint(1000), pickle.loads(pickle.dumps(model)).n_clusters)
