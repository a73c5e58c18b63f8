"""What `fit` and the optimizers of Keras did otherwise."""

import functools
import inspect
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.backend import patch
from tf1compat.changes.keras import age
from tf1compat.changes.keras.modules import inner, public


class _Reshuffling:
    """Stands for NumPy and its `random` during one `fit`. Each epoch shuffled the order of the one before."""

    inf, arange = np.inf, staticmethod(np.arange)

    def __init__(self) -> None:
        self.random, self._last = self, None

    def shuffle(self, order: Any) -> None:
        order[:] = order if self._last is None else self._last
        np.random.shuffle(order)
        self._last = order


class _Batches(list[tuple[int, int]]):
    def __len__(self) -> int:
        """Never 1, for which today's loop takes the examples as they come."""
        return max(super().__len__(), 2)


@functools.cache
def shuffle_as_before() -> None:
    loops = inner("engine.training_arrays_v1")

    def fit(stock: Any, *arguments: Any, **keywords: Any) -> Any:
        outer, loops.np = loops.np, _Reshuffling() if age.before("1.13") else np
        try:
            return stock(*arguments, **keywords)
        finally:
            loops.np = outer

    def iterate(stock: Any, *arguments: Any, **keywords: Any) -> Any:
        """Validation data was not shuffled."""
        is_in_order = keywords.get("validation_in_fit") and age.before("1.13")
        return stock(*arguments, **keywords | ({"shuffle": False} if is_in_order else {}))

    patch.wrap(loops, "fit_loop", fit)
    patch.wrap(loops, "model_iteration", iterate)
    patch.wrap(loops, "make_batches", lambda stock, *sizes: (_Batches if age.before("1.15") else list)(stock(*sizes)))


def leave_out_amsgrad() -> None:
    """Adam had no third slot, not even a stand-in for one."""

    def create_slots(stock: Any, optimizer: Any, params: Any) -> Any:
        if age.is_standalone:
            return stock(optimizer, params)
        keras = inner("backend")
        first, second = ([keras.zeros(keras.int_shape(one), keras.dtype(one)) for one in params] for _ in range(2))
        optimizer.weights = [optimizer.iterations, *first, *second]
        return first, second, [None] * len(params)

    patch.wrap(inner("optimizers.optimizer_v1").Adam, "_create_all_weights", create_slots)


def fit_for_ten_epochs() -> None:
    """That was the default of a Sequential, though not of other models."""

    def fit(model: Any, *arguments: Any, **keywords: Any) -> Any:
        is_given = len(arguments) > 3 or age.is_standalone
        return super(sequential, model).fit(*arguments, **({} if is_given else {"epochs": 10}) | keywords)

    sequential = public("Sequential")
    patch.assign(sequential, "fit", fit)


def count_the_epoch_of_a_reduction() -> None:
    def end_epoch(stock: Any, callback: Any, *arguments: Any, **keywords: Any) -> None:
        read_rate = functools.partial(inner("backend").get_value, callback.model.optimizer.lr)
        rate = read_rate()
        stock(callback, *arguments, **keywords)
        callback.wait += bool(read_rate() != rate and not age.is_standalone)

    wait_an_epoch_longer("ReduceLROnPlateau")
    patch.wrap(public("callbacks.ReduceLROnPlateau"), "on_epoch_end", end_epoch)


def wait_an_epoch_longer(name: str) -> None:
    """A callback looked at its patience before it counted the epoch."""

    def create(stock: Any, callback: Any, *arguments: Any, **keywords: Any) -> None:
        stock(callback, *arguments, **keywords)
        callback.patience += not age.is_standalone

    patch.wrap(public(f"callbacks.{name}"), "__init__", create)


def start_adagrad_at_zero() -> None:
    """That is, the one that a model is given by its name."""

    def from_config(cls: type, config: Any, custom_objects: Any = None) -> Any:
        return stock(cls, {"initial_accumulator_value": 0.0} | config, custom_objects)

    stock = public("optimizers.legacy.Adagrad").from_config.__func__
    patch.assign(public("optimizers.legacy.Adagrad"), "from_config", classmethod(from_config))


def use_smaller_epsilon() -> None:
    """The optimizers had 1e-8 of their own, and not the backend's 1e-7."""

    def create(stock: Any, optimizer: Any, *arguments: Any, **keywords: Any) -> None:
        given = inspect.signature(stock).bind(optimizer, *arguments, **keywords).arguments
        stock(optimizer, *arguments, **keywords)
        if given.get("epsilon") is None:
            optimizer.epsilon = 1e-8

    for name in "Adadelta Adagrad Adam Adamax Nadam RMSprop".split():
        patch.wrap(getattr(inner("optimizers.optimizer_v1"), name), "__init__", create)


def feed_floats_to_subclasses() -> None:
    """A model with no `Input` took whole numbers as floats: arrays before 1.14, and datasets in 1.13 and 1.14."""

    def as_floats(value: Any) -> Any:
        floats = inner("backend").floatx()
        if isinstance(value, np.ndarray) and value.dtype.kind in "iub" and age.before("1.14"):
            return value[:1].astype(floats)
        is_whole_spec = isinstance(value, tf.TensorSpec) and value.dtype.is_integer
        return tf.TensorSpec(value.shape, floats) if is_whole_spec and not age.before("1.13") else value

    def make_inputs(stock: Any, inputs: Any, *arguments: Any, **keywords: Any) -> Any:
        inputs._flattened_inputs = list(map(as_floats, inputs._flattened_inputs))
        return stock(inputs, *arguments, **keywords)

    patch.wrap(inner("engine.training_utils_v1").ModelInputs, "get_symbolic_inputs", make_inputs)
