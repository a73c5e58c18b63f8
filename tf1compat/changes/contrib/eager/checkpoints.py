"""Containers of layers, and name-based checkpoints without a session."""

import contextlib
import inspect
import os
from collections.abc import Iterator
from typing import Any

from tf1compat.backend import patch
from tf1compat.backend.internals import ResourceVariable
from tf1compat.changes.faithful import tf
from tf1compat.changes.layers.base import Layer
from tf1compat.changes.registry import provides

member = provides("contrib.eager.{}")


def _key(variable: Any) -> str:
    return variable.name.partition(":")[0]


@member
class Saver:
    def __init__(self, var_list: Any) -> None:
        if not tf.executing_eagerly():
            raise RuntimeError(
                "tfe.Saver can only be used when eager execution is enabled. Use tf.train.Saver when building graphs."
            )
        self._saver = tf.train.Saver(var_list)

    def save(self, file_prefix: str, global_step: Any = None) -> str:
        return self._saver.save(None, file_prefix, global_step, write_meta_graph=False)

    def restore(self, file_prefix: str) -> None:
        self._saver.restore(None, file_prefix)


@member
def get_optimizer_variables(optimizer: Any) -> list[Any]:
    return optimizer.variables()


@contextlib.contextmanager
def _stored_values(save_path: str, map_func: Any) -> Iterator[None]:
    """A variable creator would miss those that `tfe.Variable` makes."""
    reader, stock = tf.train.load_checkpoint(save_path), ResourceVariable._init_from_args

    def create(variable: Any, *arguments: Any, **keywords: Any) -> None:
        stock(variable, *arguments, **keywords)
        if reader.has_tensor(key := map_func(_key(variable))):
            variable.assign(reader.get_tensor(key))

    patch.assign(ResourceVariable, "_init_from_args", create)
    try:
        yield
    finally:
        patch.assign(ResourceVariable, "_init_from_args", stock)


@provides("contrib.eager.{}", own_signature=True)
@contextlib.contextmanager
def restore_variables_on_create(save_path: Any, map_func: Any = None) -> Iterator[None]:
    if not tf.executing_eagerly():
        raise ValueError("Currently, restore_variables_on_create can only be used with eager execution enabled.")
    with _stored_values(save_path, map_func or str) if save_path else contextlib.nullcontext():
        yield


@member
class Network(Layer):
    def __init__(self, name: Any = None) -> None:
        super().__init__(name=name)
        self._layers: list[Any] = []
        self._restorations: list[Any] = []

    def track_layer(self, layer: Any) -> Any:
        if not hasattr(layer, "trainable_weights"):
            raise TypeError(f"Network.track_layer() passed type {type(layer)}, not a tf.layers.Layer")
        self._layers += [] if layer in self._layers else [layer]
        return layer

    def get_layer(self, name: Any = None, index: Any = None) -> Any:
        if (name is None) == (index is None):
            raise ValueError("Exactly one of 'index' or 'name' must be provided")
        found = (
            self._layers[index : index + 1] if name is None else [layer for layer in self._layers if layer.name == name]
        )
        if not found:
            raise ValueError(f"Network has no layer {name or index}")
        return found[0]

    layers = property(lambda self: self._layers)

    @property
    def trainable_weights(self) -> list[Any]:
        return [weight for layer in self._layers for weight in layer.trainable_weights] if self.trainable else []

    @property
    def non_trainable_weights(self) -> list[Any]:
        return [
            weight
            for layer in self._layers
            for weight in (layer.non_trainable_weights if self.trainable else layer.weights)
        ]

    @property
    def losses(self) -> list[Any]:
        return [loss for layer in self._layers for loss in layer.losses]

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        with contextlib.ExitStack() as stack:
            while self._restorations:
                stack.enter_context(_stored_values(*self._restorations.pop()))
            return super().__call__(*arguments, **keywords)


@member
class Sequential(Network):
    def __init__(self, layers_funcs: Any = None, name: Any = None) -> None:
        super().__init__(name)
        self._steps: list[Any] = []
        for step in layers_funcs or ():
            self.add(step)

    def add(self, layer_func: Any) -> None:
        if not callable(layer_func):
            raise TypeError(f"Sequential.add() takes only tf.layers.Layer objects or callables; not {layer_func!r}.")
        self._steps.append(self.track_layer(layer_func) if hasattr(layer_func, "trainable_weights") else layer_func)

    def call(self, inputs: Any, training: Any = None) -> Any:  # type: ignore[override]
        for step in self._steps:
            takes_training = (
                training is not None and "training" in inspect.signature(getattr(step, "call", step)).parameters
            )
            inputs = step(inputs, training=training) if takes_training else step(inputs)
        return inputs


def _without_prefix(network: Any) -> Any:
    return lambda name: name.removeprefix(network.scope_name + "/")


@member
def save_network_checkpoint(network: Any, save_path: str, global_step: Any = None, map_func: Any = None) -> str:
    if not network.built:
        raise ValueError("Attempt to save the Network before it was first called.")
    if tf.gfile.IsDirectory(save_path):
        save_path = os.path.join(save_path, network.name.replace("/", "_"))
    saver = tf.train.Saver(
        {(map_func or _without_prefix(network))(_key(variable)): variable for variable in network.variables}
    )
    return saver.save(
        None if tf.executing_eagerly() else tf.get_default_session(), save_path, global_step, write_meta_graph=False
    )


@member
def restore_network_checkpoint(network: Any, save_path: str, map_func: Any = None) -> None:
    if tf.gfile.IsDirectory(save_path):
        save_path = os.path.join(save_path, network.name.replace("/", "_"))
    map_func = map_func or _without_prefix(network)
    if network.built:
        saver = tf.train.Saver({map_func(_key(variable)): variable for variable in network.variables})
        saver.restore(None if tf.executing_eagerly() else tf.get_default_session(), save_path)
    elif tf.executing_eagerly():
        network._restorations.append((save_path, map_func))
    else:
        raise NotImplementedError("in a graph, tf1compat restores a Network only after it has been called")
