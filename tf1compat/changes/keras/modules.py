"""Finds the members of an old Keras module in tf-keras, where most have moved."""

import functools
from collections.abc import Callable, Iterator
from typing import Any

from tf1compat.backend import keras_package, patch

# The inner modules of tf-keras that took over from an old one.
HEIRS = {
    "backend": "backend",
    "backend.tensorflow_backend": "backend",
    "backend.common": "backend",
    "engine": "engine.base_layer engine.input_layer engine.input_spec engine.training utils.layer_utils",
    "engine.topology": "engine.base_layer engine.input_layer engine.input_spec engine.training utils.layer_utils",
    "engine.network": "engine.functional engine.training",
    "engine.saving": "saving.legacy.save saving.legacy.hdf5_format saving.legacy.model_config",
    "keras_parameterized": "testing_infra.test_combinations",
    "layers.merge": "layers.merging.base_merge",
    "objectives": "losses",
    "optimizer_v2.adam": "optimizers.legacy.adam",
    "optimizer_v2.gradient_descent": "optimizers.legacy.gradient_descent",
    "optimizer_v2.learning_rate_schedule": "optimizers.schedules.learning_rate_schedule",
    "optimizer_v2.optimizer_v2": "optimizers.legacy.optimizer_v2",
    "optimizer_v2.rmsprop": "optimizers.legacy.rmsprop",
    "preprocessing.image": "utils.image_utils",
    "testing_utils": "testing_infra.test_utils",
    "utils": "utils.np_utils utils.generic_utils",
    "utils.generic_utils": "saving.legacy.serialization saving.object_registration",
}
extras: dict[str, Any] = {}


def public(path: str) -> Any:
    return functools.reduce(
        lambda module, part: getattr(module, part, None), filter(None, path.split(".")), keras_package.load()
    )


def inner(path: str) -> Any:
    try:
        return keras_package.inner(path) if path else None
    except ImportError:
        return None


def replace(path: str, name: str, replacement: Callable[..., Any]) -> None:
    """As `patch.wrap`, for Keras itself and for the program alike."""
    extras[f"{path}.{name}"] = patch.wrap(inner(path), name, replacement)


class Members:
    """`is_early` is for Keras as it was before tf.keras got optimizers of its own."""

    def __init__(self, path: str, is_early: bool) -> None:
        self._path, self._is_early = path, is_early

    def _sources(self) -> Iterator[Any]:
        path = self._path
        if path == "optimizers":
            yield inner("optimizers.optimizer_v1") if self._is_early else public("optimizers.legacy")
        yield public(path)
        yield from map(inner, [*HEIRS.get(path, "").split(), path])
        yield public(path.partition(".")[0])

    def __getattr__(self, name: str) -> Any:
        if f"{self._path.partition('.')[0]}.{name}" in extras:
            return extras[f"{self._path.partition('.')[0]}.{name}"]
        for source in self._sources():
            for spelling in name, "Model" if name in ("Network", "Container") else name:
                if source is not None and hasattr(source, spelling):
                    return getattr(source, spelling)
        raise AttributeError(name)
