"""scikit-learn's estimators, with the arguments and the defaults that they had."""

import copy
import inspect
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special
from sklearn import cluster, decomposition, ensemble, linear_model, manifold, neighbors, preprocessing, svm
from sklearn.feature_extraction import text

from tf1compat.period.libraries import old_sklearn_components as components
from tf1compat.period.libraries.adapting import by_name
from tf1compat.period.libraries.versions import had_before

_Options = dict[str, Any]
_HAS_OLD_DEFAULTS = had_before("scikit-learn", 0, 22)


def _revived(
    kind: type, adapt: Callable[[_Options], _Options] = dict, made: Any = None, order: str = "", **old: Any
) -> Any:
    """A stand-in for the class. Its objects are the library's own, and it can be tested for and inherited from.

    `order` names the first parameters, where they were not today's.
    """
    names = order.split() or list(inspect.signature(kind).parameters)

    class Making(type(kind)):  # type: ignore[misc]
        def __call__(cls, *arguments: Any, **keywords: Any) -> Any:
            if cls is not revived:
                return super().__call__(*arguments, **keywords)
            given = by_name(names, arguments) | keywords
            return (made or kind)(**adapt((old if _HAS_OLD_DEFAULTS else {}) | given))

        def __instancecheck__(cls, instance: object) -> bool:
            return isinstance(instance, kind) if cls is revived else super().__instancecheck__(instance)

    revived = Making(kind.__name__, (made or kind,), {})
    return revived


def _without(options: _Options, *names: str) -> _Options:
    return {name: value for name, value in options.items() if name not in names}


def _of_k_means(options: _Options) -> _Options:
    """The options that are left out only chose how to spend the time."""
    kept = _without(options, "n_jobs", "precompute_distances", *["algorithm"] * (options.get("algorithm") != "elkan"))
    return {"n_init": 10} | kept


class _LogisticRegression(linear_model.LogisticRegression):
    """It fitted each of several classes by itself, unless it was multinomial. That also applied to two classes."""

    def __init__(self, multi_class: str = "auto", **options: Any) -> None:
        super().__init__(**options)
        self.multi_class = multi_class

    @classmethod
    def _get_param_names(cls) -> list[str]:
        return [*linear_model.LogisticRegression._get_param_names(), "multi_class"]

    def _is_multinomial(self, classes: int) -> bool:
        if self.multi_class == "multinomial" and self.solver == "liblinear":
            raise ValueError("the solver liblinear cannot fit a multinomial model")
        is_chosen = self.multi_class == "auto" and self.solver != "liblinear" and classes > 2
        return is_chosen or self.multi_class == "multinomial"

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Any:
        X, classes = np.asarray(X) if isinstance(X, np.matrix) else X, np.unique(y)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*(penalty|n_jobs)")
            if self._is_multinomial(len(classes)) == (len(classes) > 2):
                return super().fit(X, y, sample_weight)
            if len(classes) == 2:
                return self._fit_two_opposite_halves(X, y, sample_weight)
            if self.class_weight is not None:
                raise ValueError("several classes are no longer weighed one by one: use OneVsRestClassifier")
            parts = [copy.copy(self).fit(X, np.ravel(y) == label, sample_weight) for label in classes]
        self.__dict__.update(vars(parts[0]), classes_=classes, coef_=np.concatenate([part.coef_ for part in parts]))
        self.intercept_ = np.hstack([part.intercept_ for part in parts])
        return self

    def _fit_two_opposite_halves(self, X: Any, y: Any, sample_weight: Any) -> Any:
        """Two halves of a vector have half its squared length, so its penalty is half as large."""
        if self.penalty not in ("l2", "deprecated"):
            raise ValueError('two classes can no longer be fitted with multi_class="multinomial" and this penalty')
        whole = copy.copy(self).set_params(C=2 * self.C, multi_class="ovr").fit(X, y, sample_weight)
        self.__dict__.update(vars(whole) | self.get_params(), coef_=whole.coef_ / 2, intercept_=whole.intercept_ / 2)
        return self

    def predict_proba(self, X: Any) -> Any:
        if not self._is_multinomial(len(self.classes_)):
            return self._predict_proba_lr(X)
        scores = self.decision_function(X)
        return special.softmax(np.c_[-scores, scores] if scores.ndim == 1 else scores, axis=1)


def _of_tsne(options: _Options) -> _Options:
    defaults = {"init": "random", "learning_rate": 200.0, "max_iter": options.get("n_iter", 1000)}
    return defaults | _without(options, "n_iter")


def _of_one_hot_encoder(options: _Options) -> _Options:
    if options.get("categorical_features", "all") != "all":
        raise TypeError("OneHotEncoder no longer picks columns: put it into a sklearn.compose.ColumnTransformer")
    today = {"sparse_output": options.get("sparse", True)}
    if not isinstance(options.get("n_values", "auto"), str):
        today["categories"] = [list(range(count)) for count in np.ravel(options["n_values"])]
    return today | _without(options, "categorical_features", "sparse", "n_values")


def _of_gradient_descent(options: _Options) -> _Options:
    """Unless it was given a tolerance, it made a fixed number of passes."""
    today = _without(options, "n_iter") | ({"loss": "log_loss"} if options.get("loss") == "log" else {})
    if had_before("scikit-learn", 0, 21) and options.get("tol") is None:
        today |= {"max_iter": options.get("n_iter") or options.get("max_iter") or 5, "tol": None}
    return today


def _of_texts(options: _Options) -> _Options:
    today = {"ngram_range": tuple(options.get("ngram_range", (1, 1))), "min_df": options.get("min_df") or 1}
    words = options.get("stop_words")
    return options | today | {"stop_words": words if words is None or isinstance(words, str) else list(words)}


KMeans = _revived(cluster.KMeans, _of_k_means, components.KMeans)
LogisticRegression = _revived(
    linear_model.LogisticRegression, made=_LogisticRegression, solver="liblinear", multi_class="ovr"
)
# Normalizing the features did not change a least-squares fit. Where several were as good, rounding chose one.
LinearRegression = _revived(
    linear_model.LinearRegression,
    lambda options: _without(options, "normalize"),
    order="fit_intercept normalize copy_X n_jobs",
)
TSNE = _revived(manifold.TSNE, _of_tsne, order="n_components perplexity early_exaggeration learning_rate n_iter")
OneHotEncoder = _revived(preprocessing.OneHotEncoder, _of_one_hot_encoder, order="n_values categorical_features")
SGDClassifier = _revived(linear_model.SGDClassifier, _of_gradient_descent)
CountVectorizer, TfidfVectorizer = (_revived(kind, _of_texts) for kind in (text.CountVectorizer, text.TfidfVectorizer))
SVC, SVR = (_revived(kind, gamma="auto") for kind in (svm.SVC, svm.SVR))
RandomForestClassifier = _revived(ensemble.RandomForestClassifier, n_estimators=10)
RandomForestRegressor = _revived(ensemble.RandomForestRegressor, n_estimators=10)
PCA = _revived(decomposition.PCA, made=components.PCA)
TruncatedSVD = _revived(decomposition.TruncatedSVD, made=components.TruncatedSVD)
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


def get_feature_names(self: Any, *arguments: Any) -> list[str]:
    return self.get_feature_names_out(*arguments).tolist()
