import numpy as np
from sklearn.model_selection import StratifiedKFold
labels = np.array([0, 1, 1, 0, 2, 1, 0, 0, 1, 2, 2, 0, 1])
for options in {}, {"shuffle": True, "random_state": 7}, {"shuffle": True, "random_state": np.random.RandomState(1)}:
    print([test.tolist() for _, test in StratifiedKFold(3, **options).split(labels, labels)])
print(StratifiedKFold().get_n_splits())
