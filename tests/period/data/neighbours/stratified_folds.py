import numpy as np
from sklearn.model_selection import StratifiedKFold, StratifiedShuffleSplit, train_test_split
labels = np.array([0, 1, 1, 0, 2, 1, 0, 0, 1, 2, 2, 0, 1])
for options in {}, {"shuffle": True, "random_state": 7}, {"shuffle": True, "random_state": np.random.RandomState(1)}:
    print([test.tolist() for _, test in StratifiedKFold(3, **options).split(labels, labels)])
print(StratifiedKFold().get_n_splits())

# Several classes have equal claims to the last rows, and rounding decides.
sizes = np.random.RandomState(0)
for seed in range(24):
    classes = np.repeat(np.arange(6), sizes.randint(3, 12, 6) * 5)
    rows = np.arange(len(classes))
    train, test = train_test_split(rows, train_size=0.3, test_size=0.7, stratify=classes, random_state=seed)
    splitter = StratifiedShuffleSplit(1, test_size=0.5, random_state=seed)
    print(train.sum(), test[:4].tolist(), next(splitter.split(classes, classes))[1].sum())
print([list(part) for part in train_test_split(np.arange(5), list("abcde"), test_size=0, random_state=1)])
