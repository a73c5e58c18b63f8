"""scikit-learn's estimators, with the arguments and the defaults that they had."""

import copy
import inspect
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn import cluster, ensemble, linear_model, neighbors, preprocessing, svm

from tf1compat.period.libraries.versions import had_before

_Options = dict[str, Any]
_HAS_OLD_DEFAULTS = had_before("scikit-learn", 0, 22)


def _revived(kind: type, adapt: Callable[[_Options], _Options] = dict, made: type | None = None, **old: Any) -> Any:
    """A stand-in for the class. Its objects are the library's own, and it can be tested for and inherited from."""

    class Making(type(kind)):  # type: ignore[misc]
        def __call__(cls, *arguments: Any, **keywords: Any) -> Any:
            if cls is not revived:
                return super().__call__(*arguments, **keywords)
            given = dict(zip(inspect.signature(kind).parameters, arguments)) | keywords
            return (made or kind)(**adapt((old if _HAS_OLD_DEFAULTS else {}) | given))

        def __instancecheck__(cls, instance: object) -> bool:
            return isinstance(instance, kind) if cls is revived else super().__instancecheck__(instance)

    revived = Making(kind.__name__, (kind,), {})
    return revived


def _without(options: _Options, *names: str) -> _Options:
    return {name: value for name, value in options.items() if name not in names}


def _of_k_means(options: _Options) -> _Options:
    """The options that are left out only chose how to spend the time."""
    kept = _without(options, "n_jobs", "precompute_distances", *["algorithm"] * (options.get("algorithm") != "elkan"))
    return {"n_init": 10} | kept


class _OneAgainstTheRest(linear_model.LogisticRegression):
    """With liblinear, it fitted each of several classes by itself."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Any:
        X, classes = np.asarray(X) if isinstance(X, np.matrix) else X, np.unique(y)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*(penalty|n_jobs)")
            if self.solver != "liblinear" or len(classes) <= 2:
                return super().fit(X, y, sample_weight)
            if self.class_weight is not None:
                raise ValueError("liblinear no longer weighs several classes: use OneVsRestClassifier")
            parts = [copy.copy(self).fit(X, np.ravel(y) == label, sample_weight) for label in classes]
        self.__dict__.update(vars(parts[0]), classes_=classes, coef_=np.concatenate([part.coef_ for part in parts]))
        self.intercept_ = np.hstack([part.intercept_ for part in parts])
        return self

    def predict_proba(self, X: Any) -> Any:
        return self._predict_proba_lr(X) if self.solver == "liblinear" else super().predict_proba(X)


def _of_logistic_regression(options: _Options) -> _Options:
    if options.get("multi_class") == "ovr" and options.get("solver") != "liblinear":
        raise ValueError('multi_class="ovr" is gone for this solver: use sklearn.multiclass.OneVsRestClassifier')
    return _without(options, "multi_class")


KMeans = _revived(cluster.KMeans, _of_k_means)
LogisticRegression = _revived(
    linear_model.LogisticRegression, _of_logistic_regression, _OneAgainstTheRest, solver="liblinear"
)
# Normalizing the features did not change a least-squares fit.
LinearRegression = _revived(linear_model.LinearRegression, lambda options: _without(options, "normalize"))
SGDClassifier = _revived(
    linear_model.SGDClassifier, lambda options: options | ({"loss": "log_loss"} if options.get("loss") == "log" else {})
)
SVC, SVR = (_revived(kind, gamma="auto") for kind in (svm.SVC, svm.SVR))
RandomForestClassifier = _revived(ensemble.RandomForestClassifier, n_estimators=10)
RandomForestRegressor = _revived(ensemble.RandomForestRegressor, n_estimators=10)
NearestNeighbors = _revived(neighbors.NearestNeighbors)
MultiLabelBinarizer = _revived(preprocessing.MultiLabelBinarizer)
MinMaxScaler = _revived(
    preprocessing.MinMaxScaler, lambda options: options | {"feature_range": tuple(options.get("feature_range", (0, 1)))}
)


def inverse_transform(self: Any, X: Any, copy: Any = None) -> Any:
    """A StandardScaler's took any number of axes."""
    if np.ndim(X) == 2:
        return preprocessing.StandardScaler.inverse_transform(self, X, copy)
    rows = np.reshape(X, (-1, self.n_features_in_))
    return preprocessing.StandardScaler.inverse_transform(self, rows, copy).reshape(np.shape(X))


def Imputer(missing_values: Any = "NaN", strategy: str = "mean", axis: int = 0, copy: bool = True) -> Any:
    from sklearn.impute import SimpleImputer

    if axis != 0:
        raise ValueError("Imputer(axis=1) has no successor: transpose the data, and use axis=0")
    missing = np.nan if missing_values == "NaN" else missing_values
    return SimpleImputer(missing_values=missing, strategy=strategy, copy=copy)


def TSNE(n_components: int = 2, *, n_iter: int = 1000, **options: Any) -> Any:
    from sklearn import manifold

    return manifold.TSNE(n_components, **{"init": "random", "learning_rate": 200.0, "max_iter": n_iter, **options})


def OneHotEncoder(n_values: Any = "auto", *, sparse: bool = True, **options: Any) -> Any:
    if options.pop("categorical_features", "all") != "all":
        raise TypeError("OneHotEncoder no longer picks columns: put it into a sklearn.compose.ColumnTransformer")
    if not isinstance(n_values, str):
        options["categories"] = [list(range(count)) for count in np.ravel(n_values)]
    return preprocessing.OneHotEncoder(**{"sparse_output": sparse, **options})


def get_feature_names(self: Any, *arguments: Any) -> list[str]:
    return self.get_feature_names_out(*arguments).tolist()
