import numpy as np
from sklearn import metrics
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.manifold import TSNE
from sklearn.model_selection import KFold
from sklearn.preprocessing import OneHotEncoder, normalize
from sklearn.utils import class_weight

truth, guess = np.array([0, 1, 1, 2]), np.array([0, 1, 2, 2])
print(metrics.confusion_matrix(truth, guess, [2, 1]).tolist(), metrics.f1_score(truth, guess, None, 1, "micro"))
print(class_weight.compute_class_weight("balanced", np.unique(truth), truth).round(6).tolist())
print(OneHotEncoder(4, sparse=False).fit_transform([[1], [3]]).tolist(), normalize([[1.0, 3.0]], "l1").tolist())
print(CountVectorizer().fit(["to be or"]).get_feature_names(), TSNE(2, n_iter=300).init)
print([test.tolist() for _, test in KFold(2, False, 1).split(truth)])
