"""tf.layers.Layer: an object that keeps its variables in a variable scope of its own."""

import contextlib
import copy
import functools
import inspect
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from tf1compat.backend import layers as backend
from tf1compat.backend.active import before, within
from tf1compat.changes.core.assignable import let_programs_assign
from tf1compat.changes.faithful import tf
from tf1compat.changes.layers.connections import Connected
from tf1compat.changes.layers.input_checks import check_inputs
from tf1compat.changes.layers.utils import ON_KERAS, by_name, snake_case
from tf1compat.changes.registry import provides

_keras_style = False


@provides("layers.experimental.set_keras_style")
def set_keras_style() -> None:
    global _keras_style
    _keras_style = True


@provides("layers.experimental.keras_style_scope", own_signature=True)
@contextlib.contextmanager
def keras_style_scope() -> Iterator[None]:
    """Layers made in here own their variables, and use no variable scopes and no collections."""
    global _keras_style
    before, _keras_style = _keras_style, True
    try:
        yield
    finally:
        _keras_style = before


@functools.cache
def _takes_scope(layer_class: Any) -> bool:
    return "scope" in inspect.signature(layer_class.call).parameters


def _parts(variable: Any) -> list[Any]:
    return list(variable) if isinstance(variable, backend.PartitionedVariable) else [variable]


def _is_in(variable: Any, collection: list[Any]) -> bool:
    return any(variable is other for other in reversed(collection))


def _collect(key: str, values: list[Any]) -> None:
    if values and not tf.executing_eagerly():
        collection = tf.get_collection_ref(key)
        collection.extend(value for value in values if not _is_in(value, collection))


@provides("layers.Layer", "python.layers.base._Layer")
class Layer(Connected, tf.Module):
    # Attributes are plain: a list stays a list, and a layer's own layers are not its weights.
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__
    _use_resource_variables = False

    if within("1.13", "1.14"):

        def __setattr__(self, name: str, value: Any) -> None:  # type: ignore[misc]
            """For one release, a layer that another held, such as a wrapped cell, made resource variables."""
            if isinstance(value, Layer):
                value._use_resource_variables = True
            object.__setattr__(self, name, value)

    def __init__(self, trainable: bool = True, name: Any = None, dtype: Any = None, **kwargs: Any) -> None:
        scope, self._reuse = kwargs.pop("_scope", None), kwargs.pop("_reuse", None)
        self.activity_regularizer = by_name("regularizers", kwargs.pop("activity_regularizer", None))
        if "input_shape" in kwargs:
            self._batch_input_shape = (kwargs.get("batch_size"), *kwargs["input_shape"])
        for unknown in kwargs.keys() - {"input_shape", "batch_size", "autocast"}:
            raise TypeError(f"{type(self).__name__} got an unexpected keyword argument {unknown!r}")
        self._keras_style = _keras_style
        if _keras_style and (scope is not None or self._reuse is not None):
            raise ValueError("a layer in Keras style takes neither a scope nor reuse")
        self.trainable, self.built, self.stateful, self.supports_masking = trainable, False, False, False
        self.input_spec: Any = None
        self._dtype = None if dtype is None else tf.as_dtype(dtype).base_dtype.name
        self._trainable_weights: list[Any] = []
        self._non_trainable_weights: list[Any] = []
        self._updates: list[Any] = []
        self._losses: list[Any] = []
        self._loss_functions: list[Callable[[], Any]] = []
        self._inputs_of: dict[int, Any] = {}
        self._calls: list[tuple[Any, Any]] = []
        self._keras_layer: Any = None
        self._graph = tf.get_default_graph()
        self._base_name = getattr(name, "name", name) or snake_case(type(self).__name__)
        self._name = name if name and isinstance(name, str) else backend.numbered_name(snake_case(type(self).__name__))
        self._scope: Any = None
        self._current_scope: Any = None
        if scope:
            with tf.variable_scope(scope) as self._scope:
                pass
        elif before("1.2"):  # A layer took its scope where it was made, and not where it was first called.
            self._set_scope()

    name = property(lambda self: self._name)
    dtype = property(lambda self: self._dtype)
    graph = property(lambda self: None if ON_KERAS else self._graph)
    weights = variables = property(lambda self: self.trainable_weights + self.non_trainable_weights)
    trainable_variables = property(lambda self: self.trainable_weights)
    non_trainable_variables = property(lambda self: self.non_trainable_weights)

    @property
    def trainable_weights(self) -> list[Any]:
        return list(self._trainable_weights) if self.trainable else []

    @property
    def non_trainable_weights(self) -> list[Any]:
        return ([] if self.trainable else self._trainable_weights) + self._non_trainable_weights

    @property
    def scope_name(self) -> str:
        if not self._scope:
            raise ValueError(f"Layer {self.name} has no scope_name until it is first called")
        return self._scope.name

    @property
    def updates(self) -> list[Any]:
        return [] if ON_KERAS and not (self.trainable or self.stateful) else list(self._updates)

    @property
    def losses(self) -> list[Any]:
        if tf.executing_eagerly():
            return [loss for loss in (function() for function in self._loss_functions) if loss is not None]
        return list(self._losses)

    def add_update(self, updates: Any, inputs: Any = None) -> None:
        for update in tf.nest.flatten(updates):
            update = update() if callable(update) else update
            if not tf.executing_eagerly():
                self._updates.append(getattr(update, "op", update) if ON_KERAS else update)
                self._inputs_of[id(self._updates[-1])] = inputs

    def add_loss(self, losses: Any, inputs: Any = None) -> None:
        for loss in tf.nest.flatten(losses):
            if callable(loss):
                self._loss_functions.append(loss)
                loss = None if tf.executing_eagerly() else loss()
            if loss is not None and not tf.executing_eagerly():
                self._losses.append(loss)
                self._inputs_of[id(loss)] = inputs
                _collect(tf.GraphKeys.REGULARIZATION_LOSSES, [loss])

    def count_params(self) -> int:
        if not self.built:
            raise ValueError(f"Layer {self.name} has no parameters to count until it is built")
        return sum(weight.get_shape().num_elements() for weight in self.weights)

    def get_weights(self) -> list[Any]:
        return self._with_keras().get_weights()

    def set_weights(self, weights: list[Any]) -> None:
        self._with_keras().set_weights(weights)

    def get_config(self) -> dict[str, Any]:
        return {"name": self.name, "trainable": self.trainable, "dtype": self.dtype}

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> "Layer":
        return cls(**config)

    def compute_mask(self, inputs: Any, mask: Any = None) -> Any:
        if not self.supports_masking and any(part is not None for part in tf.nest.flatten(mask)):
            raise TypeError(f"Layer {self.name} does not support masking, but was passed a mask")
        return mask if self.supports_masking else None

    def build(self, input_shape: Any) -> None:
        self.built = True

    def call(self, inputs: Any, **kwargs: Any) -> Any:
        return inputs

    def compute_output_shape(self, input_shape: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} does not define compute_output_shape")

    def _compute_output_shape(self, input_shape: Any) -> Any:
        return self.compute_output_shape(input_shape)

    def _set_scope(self, scope: Any = None) -> None:
        if self._scope is None and not self._keras_style:
            # Reusing means the first layer's scope, not the next free one.
            name = self._base_name if scope is None and self._reuse else scope
            with tf.variable_scope(name, default_name=self._base_name) as self._scope:
                pass

    @contextlib.contextmanager
    def _in_own_scope(self) -> Iterator[Any]:
        if self._keras_style:
            with tf.name_scope(self.name):
                yield None
            return
        # Before 1.5, each entry also used up a name scope, which shows in the names of later layers' ops.
        entry = tf.variable_scope(self._scope, reuse=self.built or self._reuse, auxiliary_name_scope=before("1.5"))
        with entry as scope, tf.name_scope(scope.original_name_scope):
            self._current_scope = scope
            yield scope

    def add_weight(
        self,
        name: str,
        shape: Any,
        dtype: Any = None,
        initializer: Any = None,
        regularizer: Any = None,
        trainable: bool | None = None,
        constraint: Any = None,
        **options: Any,
    ) -> Any:
        options.pop("experimental_autocast", None)
        is_summed_on_read = options.get("synchronization") == tf.VariableSynchronization.ON_READ
        if trainable and is_summed_on_read:
            raise ValueError(f"{name} cannot be both trainable and synchronized ON_READ")
        trainable = not is_summed_on_read if trainable is None else trainable
        options.update(
            dtype=tf.as_dtype(dtype or self.dtype or tf.float32),
            constraint=by_name("constraints", constraint),
            trainable=bool(trainable and self.trainable),
        )
        if self._use_resource_variables:
            options["use_resource"] = True
        initializer = by_name("initializers", initializer)
        self._set_scope()
        everything = tf.get_collection_ref(tf.GraphKeys.GLOBAL_VARIABLES)
        count = len(everything)
        with contextlib.nullcontext() if self._keras_style else self._in_own_scope():
            if self._keras_style:
                variable = _unshared_variable(name, shape, initializer, **options)
            else:
                variable = tf.get_variable(name, shape, initializer=initializer, **options)
            existed = len(everything) == count and _is_in(_parts(variable)[0], everything)
            if regularizer and not existed:
                for part in _parts(variable):
                    self.add_loss(functools.partial(_penalty, by_name("regularizers", regularizer), part, name))
        if ON_KERAS and self.trainable:  # A custom getter may have frozen it.
            trainable = trainable and getattr(variable, "trainable", True)
        if ON_KERAS or not existed:
            (self._trainable_weights if trainable else self._non_trainable_weights).append(variable)
        backend.track(self, variable, name)
        if isinstance(variable, tf.Variable):
            backend.let_keras_initialize(variable)
        return variable

    def add_variable(self, *arguments: Any, **keywords: Any) -> Any:
        return self.add_weight(*arguments, **keywords)

    def apply(self, inputs: Any, *arguments: Any, **keywords: Any) -> Any:
        return self(inputs, *arguments, **keywords)

    def __call__(self, inputs: Any, *arguments: Any, **keywords: Any) -> Any:
        if all(hasattr(tensor, "_keras_history") for tensor in tf.nest.flatten(inputs) or [None]):
            return self._with_keras()(inputs, *arguments, **keywords)
        return self._run(inputs, *arguments, **keywords)

    def _with_keras(self) -> Any:
        if self._keras_layer is None:
            self._keras_layer = backend.as_keras_layer(self, self._run)
        return self._keras_layer

    def _run(self, inputs: Any, *arguments: Any, scope: Any = None, **keywords: Any) -> Any:
        self._set_scope(scope)
        if any(isinstance(value, (np.ndarray, float, int)) for value in tf.nest.flatten(inputs)):
            inputs = tf.nest.map_structure(tf.convert_to_tensor, inputs)
        with self._in_own_scope() as scope:
            if self.input_spec:
                check_inputs(self.name, self.input_spec, inputs)
            if not self.built:
                self._build_for(inputs)
            if _takes_scope(type(self)):  # type: ignore[arg-type]
                keywords["scope"] = scope
            outputs = self.call(inputs, *arguments, **keywords)
            if outputs is None:
                raise ValueError(f"the call method of layer {self.name} returned None instead of tensors")
            if self.activity_regularizer:
                self._regularize_activity(inputs, outputs)
        self.built = True
        if not tf.executing_eagerly():
            self._calls.append((inputs, outputs))
        if not self._keras_style:
            _collect(tf.GraphKeys.UPDATE_OPS, self.updates)
        return outputs

    def _build_for(self, inputs: Any) -> None:
        tensors = tf.nest.flatten(inputs)
        if self._dtype is None and tensors and hasattr(tensors[0], "dtype"):
            self._dtype = tensors[0].dtype.base_dtype.name
        shapes = [tensor.get_shape() if hasattr(tensor, "get_shape") else None for tensor in tensors]
        if ON_KERAS:
            self.build(tf.nest.pack_sequence_as(inputs, shapes))
            self.built = True
        else:
            self.build(shapes[0] if len(shapes) == 1 else shapes)

    def _regularize_activity(self, inputs: Any, outputs: Any) -> None:
        for output in tf.nest.flatten(outputs):
            with tf.name_scope("ActivityRegularizer"):
                loss = self.activity_regularizer(output)
                if ON_KERAS:
                    loss /= tf.cast(tf.shape(output)[0], loss.dtype)
            self.add_loss(loss, inputs)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Layer":
        twin = memo[id(self)] = object.__new__(type(self))
        for key, value in vars(self).items():
            if key in ("_scope", "_current_scope", "_calls", "_inputs_of") or key.startswith("_self_"):
                value = copy.copy(value)
            elif key != "_graph" and not any(map(tf.is_tensor, tf.nest.flatten(value))):
                value = copy.deepcopy(value, memo)
            setattr(twin, key, copy.copy(value) if type(value) is list else value)
        return twin


def _penalty(regularizer: Any, variable: Any, name: str) -> Any:
    with tf.name_scope(f"{name}/Regularizer"):
        return regularizer(variable)


def _unshared_variable(name: str, shape: Any, initializer: Any, dtype: Any, **options: Any) -> Any:
    if initializer is None:
        initializer = tf.glorot_uniform_initializer if dtype.is_floating else tf.zeros_initializer
    if isinstance(initializer, type):
        initializer = initializer()
    start = functools.partial(initializer, shape, dtype=dtype) if callable(initializer) else initializer
    return tf.Variable(start, name=name, dtype=dtype, **{"use_resource": True, **options})


for _name in "name", "dtype", "input", "output", "input_shape", "output_shape":
    let_programs_assign(Layer, _name, before="1.4")
let_programs_assign(Layer, "name_scope", before="1.14")
