import json
import pickle

import numpy as np
import scipy.interpolate
import scipy.sparse
import scipy.sparse.linalg
import skimage.transform
from PIL import Image
from sklearn import datasets, linear_model, preprocessing, utils
from sklearn.feature_extraction import text


def show(*values):
    print([(str(value.dtype), np.round(np.asarray(value, float), 4).tolist()) for value in values])


singles, half = np.float32([[0.25, 1.0, 0.5], [0.75, 0.0, 2.0]]), np.float64(0.5)
pixels = np.arange(0, 240, 10, dtype=np.uint8).reshape(4, 6)
show(np.maximum(singles, half), np.multiply(singles, half), np.clip(singles, half, 1), np.where(singles, singles, half))
show(np.abs(np.fft.rfft(singles)), np.minimum(pixels[0], 300), np.full(2, -1, np.uint8), np.add.reduce(singles))
show(np.delete(np.arange(4), [1, 9]), np.array(json.loads("[1]", encoding="utf-8")))

entries = scipy.sparse.dok_matrix((2, 2))
dict.update(entries, {(0, 0): 2.0})
entries._update({(1, 1): 4.0})
show(entries.toarray(), entries.tocsr().H.toarray(), scipy.sparse.linalg.cg(entries.tocsr(), [1, 1], tol=1e-8)[0])
surface = scipy.interpolate.interp2d(np.arange(6), np.arange(4)[::-1], np.sqrt(pixels * 1.0), "cubic")
show(surface([3.5, 0.2, 9], [1.1, -1]), surface(1.5, 2.5))

show(skimage.transform.resize(singles, (2, 2)), skimage.transform.resize(pixels, (4, 2), 0, "edge", 0, True, True))
Image.fromarray(pixels.astype(np.int32) * 100).save("depths.png")
show(np.array(Image.open("depths.png")) - 500)

show(preprocessing.StandardScaler().fit_transform(np.matrix(singles)), datasets.make_swiss_roll(2, 0.1, 0)[0])
show(utils.compute_class_weight("balanced", [0, 1], [0, 1, 1]))
show(text.TfidfVectorizer(min_df=0, stop_words={"aa"}, ngram_range=[1, 2]).fit_transform(["aa bb cc", "bb"]).toarray())
descent = linear_model.SGDClassifier(n_iter=3, shuffle=False).fit(singles * 1.0 + np.zeros(3), [0, 1])
show(descent.coef_)
print(hasattr(descent, "transform"))


class Doubling(preprocessing.StandardScaler):
    def fit(self, X, y=None):
        return super().fit(X, y)

    def transform(self, X):
        return 2 * preprocessing.StandardScaler.transform(self, X)


show(Doubling().fit_transform(singles), pickle.loads(pickle.dumps(descent.predict))(singles))
