"""Up to 1.8, an estimator with no checkpoint refused to evaluate or predict. Today's uses random weights."""

import inspect
from collections.abc import Iterator
from typing import Any

from tf1compat.backend import estimator_package
from tf1compat.changes.registry import replaces

_Estimator = estimator_package.inner("estimator").Estimator


def _demand_checkpoint(method: Any, estimator: Any, *arguments: Any, **keywords: Any) -> None:
    given = inspect.signature(method).bind(estimator, *arguments, **keywords).arguments
    if not (given.get("checkpoint_path") or estimator.latest_checkpoint()):
        raise ValueError(f"Could not find trained model in model_dir: {estimator.model_dir}.")


@replaces(_Estimator, "_actual_eval", before="1.9")
def _evaluate(stock: Any, *arguments: Any, **keywords: Any) -> Any:
    _demand_checkpoint(stock, *arguments, **keywords)
    return stock(*arguments, **keywords)


@replaces(_Estimator, "predict", before="1.9")
def _predict(stock: Any, *arguments: Any, **keywords: Any) -> Iterator[Any]:
    _demand_checkpoint(stock, *arguments, **keywords)
    yield from stock(*arguments, **keywords)
