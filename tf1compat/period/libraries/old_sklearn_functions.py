"""scikit-learn's functions, which took their arguments by position and `np.matrix` as data."""

import functools
import importlib
from typing import Any

import numpy as np

from tf1compat.period.libraries.adapting import positionally
from tf1compat.period.libraries.versions import had_before


def _with_arrays(stock: Any, /, *arguments: Any, **keywords: Any) -> Any:
    return stock(*(np.asarray(each) if isinstance(each, np.matrix) else each for each in arguments), **keywords)


def _method(name: str) -> property:
    return property(lambda estimator: functools.partial(_with_arrays, getattr(estimator, name)))


fit, fit_transform, fit_predict, transform, predict, predict_proba = map(
    _method, "fit fit_transform fit_predict transform predict predict_proba".split()
)


@functools.cache
def _lenient(name: str) -> Any:
    module, _, function = name.rpartition("__")
    stock = getattr(importlib.import_module(f"sklearn.{module.replace('__', '.')}"), function)
    lenient = positionally(stock)

    @functools.wraps(stock)
    def call(*arguments: Any, **keywords: Any) -> Any:
        return _with_arrays(lenient, *arguments, **keywords)

    call.__module__, call.__qualname__ = __name__, name
    return call


def __getattr__(name: str) -> Any:
    """`MODULE__FUNCTION` is that function."""
    if "__" not in name.strip("_"):
        raise AttributeError(name)
    return _lenient(name)


def compute_class_weight(class_weight: Any, classes: Any, y: Any) -> Any:
    return _lenient("utils__compute_class_weight")(class_weight, np.asarray(classes), y)


def roc_auc_score(y_true: Any, *arguments: Any, **keywords: Any) -> Any:
    """Programs catch this error, where today's gives NaN."""
    labels = np.asarray(y_true)
    is_by_column = labels.ndim == 2 and (*arguments[1:2], keywords.get("average", "macro"))[0] != "micro"
    if np.all(labels == labels[:1], axis=0).any() if is_by_column else len(np.unique(labels)) == 1:
        raise ValueError("Only one class present in y_true. ROC AUC score is not defined in that case.")
    return _lenient("metrics__roc_auc_score")(y_true, *arguments, **keywords)


def roc_curve(*arguments: Any, **keywords: Any) -> Any:
    """The first threshold was finite."""
    false_rates, true_rates, thresholds = _lenient("metrics__roc_curve")(*arguments, **keywords)
    thresholds[0] = thresholds[1] + 1
    return false_rates, true_rates, thresholds


def precision_recall_curve(y_true: Any, probas_pred: Any, *arguments: Any, **keywords: Any) -> Any:
    """It stopped at the first threshold with full recall."""
    curves = _lenient("metrics__precision_recall_curve")(y_true, probas_pred, *arguments, **keywords)
    start = max(np.count_nonzero(curves[1] == 1) - 1, 0)
    return tuple(curve[start:] for curve in curves)


def auc(x: Any, y: Any, reorder: bool = False) -> Any:
    order = np.lexsort((y, x)) if reorder else slice(None)
    return _lenient("metrics__auc")(np.asarray(x)[order], np.asarray(y)[order])


def log_loss(y_true: Any, y_pred: Any, eps: float = 1e-15, *arguments: Any, **keywords: Any) -> Any:
    """Each row was scaled to a sum of one."""
    clipped = np.clip(np.asarray(y_pred, float), eps, 1 - eps)
    if clipped.ndim == 2 and clipped.shape[1] > 1:
        clipped /= clipped.sum(1, keepdims=True)
    return _lenient("metrics__log_loss")(y_true, clipped, *arguments, **keywords)


def _mutual_information(name: str, old_average: str) -> Any:
    usual = old_average if had_before("scikit-learn", 0, 22) else "arithmetic"

    def score(labels_true: Any, labels_pred: Any, average_method: str = usual) -> Any:
        return _lenient(f"metrics__{name}")(labels_true, labels_pred, average_method)

    return score


normalized_mutual_info_score = _mutual_information("normalized_mutual_info_score", "geometric")
adjusted_mutual_info_score = _mutual_information("adjusted_mutual_info_score", "max")
