import numpy as np
from scipy import linalg
from scipy.spatial import distance
from sklearn import metrics, preprocessing, svm
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier


def shown(values):
    return np.round(values, 3).tolist()


rows = np.arange(6.0).reshape(2, 3)
for model in LogisticRegression(), OneVsRestClassifier(LogisticRegression(multi_class="ovr")):
    print(shown(model.fit(np.eye(3), [0, 1, 2]).predict_proba(np.eye(3))))
print(shown(svm.SVC().fit(rows, [0, 1]).decision_function(rows)), isinstance(svm.SVC(), svm.SVC))
print(KMeans(2, n_jobs=1).n_init, preprocessing.MultiLabelBinarizer(range(3)).fit_transform([[1]]).tolist())
print(shown(preprocessing.StandardScaler().fit(rows).inverse_transform(np.ones(3))))
print(shown(preprocessing.MinMaxScaler([0, 2]).fit_transform(rows)), metrics.mean_squared_error(np.matrix(rows), rows))
print(shown(metrics.roc_curve([0, 1], [0.1, 0.9])[2]), shown(metrics.precision_recall_curve([0, 0, 1], [1, 2, 9])[0]))
print(shown([metrics.log_loss([0, 1], [0.0, 0.0]), metrics.normalized_mutual_info_score([0, 0, 1, 2], [0, 1, 1, 1])]))
try:
    metrics.roc_auc_score([1, 1], [0.1, 0.2])
except ValueError as error:
    print(error)
print(shown(distance.cosine([[1, 0]], [[1, 1]])), shown(linalg.eigh(np.diag([2, 1]), eigvals=(0, 0))[0]))
print(np.expand_dims(rows, 3).shape, np.expand_dims(rows, -5).shape)
