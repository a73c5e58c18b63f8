import numpy as np
import scipy.stats
from sklearn.model_selection import train_test_split
from sklearn.utils import shuffle

np.random.seed(3)
print(shuffle(list(range(6)), random_state=np.random))
print(train_test_split(list(range(6)), test_size=2, random_state=np.random))
print("%.6f" % scipy.stats.norm.rvs(random_state=np.random))
print(isinstance(np.random, np.random.RandomState), np.random.randint(100))
