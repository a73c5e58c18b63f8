import os

import numpy as np
import scipy.io
from sklearn.cluster.k_means_ import KMeans
from sklearn.datasets import fetch_mldata, mldata
from sklearn.feature_extraction.stop_words import ENGLISH_STOP_WORDS
from sklearn.linear_model.logistic import LogisticRegression

os.makedirs("kept/mldata")
columns = {"label": np.arange(3), "data": np.arange(6).reshape(2, 3), "more": np.ones(3)}
for name, order in ("digits-v1", "data label more"), ("other", "more data"), ("single", "data"):
    scipy.io.savemat("kept/mldata/%s.mat" % name, dict(columns, mldata_descr_ordering=np.array(order.split(), object)))
for found in (
    fetch_mldata("Digits (v.1)", data_home="kept"),
    fetch_mldata("digits-v1", 2, "label", False, "kept"),
    fetch_mldata("other", data_home="kept"),
    mldata.fetch_mldata("single", data_home="kept"),
):
    print([(key, np.asarray(found[key]).tolist()) for key in sorted(found)])
print(KMeans(2).n_clusters, LogisticRegression().solver in ("warn", "liblinear"), len(ENGLISH_STOP_WORDS))
