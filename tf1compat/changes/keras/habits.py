"""What Keras did in 2017 to 2019 and tf-keras no longer does."""

import copy
import functools
import marshal
import math
from types import SimpleNamespace
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import patch
from tf1compat.backend.active import options
from tf1compat.changes import saved_functions
from tf1compat.changes.keras import age, clipping, cudnn, functions, layers, lost_members, naming, objectives, training
from tf1compat.changes.keras.modules import extras, inner, public
from tf1compat.seeds.counter import doubt

# Keras 2 still took the keywords of Keras 1.
_KERAS_1_KEYWORDS = {
    "W_constraint": "kernel_constraint",
    "W_regularizer": "kernel_regularizer",
    "U_regularizer": "recurrent_regularizer",
    "b_constraint": "bias_constraint",
    "b_regularizer": "bias_regularizer",
    "bias": "use_bias",
    "border_mode": "padding",
    "dropout_U": "recurrent_dropout",
    "dropout_W": "dropout",
    "filter_length": "kernel_size",
    "init": "kernel_initializer",
    "inner_activation": "recurrent_activation",
    "inner_init": "recurrent_initializer",
    "input": "inputs",
    "nb_filter": "filters",
    "output": "outputs",
    "output_dim": "units",
    "p": "rate",
    "pool_length": "pool_size",
    "stride": "strides",
    "subsample": "strides",
    "subsample_length": "strides",
}


def _predict_classes(self: Any, x: Any, batch_size: int = 32, verbose: int = 0) -> Any:
    chances = self.predict(x, batch_size=batch_size, verbose=verbose)
    return chances.argmax(-1) if chances.shape[-1] > 1 else (chances > 0.5).astype("int32")


@functools.cache
def restore_removed_members() -> None:
    def create(stock: Any, *arguments: Any, **keywords: Any) -> None:
        doubt("Keras")
        stock(*arguments, **keywords)

    sequential = public("Sequential")
    # Imported here, since it needs tf-keras loaded in graph mode.
    from tf1compat.backend import keras_steps

    keras_steps.keep_logs_as_fetched()
    if options().tuning:
        keras_steps.install()
    patch.assign(sequential, "predict_classes", _predict_classes)
    patch.assign(
        sequential, "predict_proba", lambda self, x, batch_size=32, verbose=0: self.predict(x, batch_size, verbose)
    )
    patch.wrap(inner("engine.base_layer_v1").Layer, "__init__", create)
    for layer in inner("engine.base_layer").Layer, inner("engine.base_layer_v1").Layer:
        patch.assign(layer, "apply", lambda self, inputs, *arguments, **keywords: self(inputs, *arguments, **keywords))
    # A class that is served behind an old signature is still Keras's own, whose updates need no tf.function.
    patch.wrap(
        inner("metrics.base_metric"), "is_built_in", lambda stock, cls: stock(cls) or "tf1compat." in cls.__module__
    )


@functools.cache
def collect_updates() -> None:
    """A Keras layer was also a tf.layers one."""

    def add_update(stock: Any, layer: Any, *arguments: Any, **keywords: Any) -> None:
        known = len(layer._updates)
        stock(layer, *arguments, **keywords)
        for update in layer._updates[known:]:
            tf.add_to_collection(tf.GraphKeys.UPDATE_OPS, update() if callable(update) else update)

    patch.wrap(inner("engine.base_layer_v1").Layer, "add_update", add_update)


@functools.cache
def load_old_lambdas() -> None:
    patch.assign(
        inner("utils.generic_utils"), "marshal", SimpleNamespace(dumps=marshal.dumps, loads=saved_functions.loads)
    )


@functools.cache
def number_layers_from_one() -> None:
    def number(stock: Any, name: str, *arguments: Any, **keywords: Any) -> str:
        """An eager layer gives its name to its variables, which were numbered from zero."""
        return stock(name, *arguments, **keywords | {"zero_based": tf.executing_eagerly()})

    patch.wrap(inner("backend"), "unique_object_name", number)


@functools.cache
def name_early_optimizers() -> None:
    """Keras's own optimizers, with other rates than their successors: 1 for Adadelta, and 0.01 for Adagrad."""

    def optimizer(stock: Any, identifier: Any, **keywords: Any) -> Any:
        classes = {
            name.lower(): getattr(early, name) for name in "Adadelta Adagrad Adam Adamax Nadam RMSprop SGD".split()
        }
        is_known = isinstance(identifier, str) and identifier.lower() in classes
        return classes[identifier.lower()]() if is_known else stock(identifier, **keywords)

    early = inner("optimizers.optimizer_v1")

    def deserialize(stock: Any, config: Any, *arguments: Any, **keywords: Any) -> Any:
        """A saved model names its optimizer too."""
        is_early = "lr" in config["config"] and hasattr(early, config["class_name"])
        return (
            getattr(early, config["class_name"])(**config["config"])
            if is_early
            else stock(config, *arguments, **keywords)
        )

    patch.wrap(inner("optimizers"), "get", optimizer)
    patch.wrap(inner("optimizers"), "deserialize", deserialize)
    extras.update(
        {
            f"optimizers.{name.lower()}": getattr(early, name)
            for name in "Adadelta Adagrad Adam Adamax Nadam RMSprop SGD".split()
        }
    )


def _with_keras_2_keywords(stock: Any, *arguments: Any, **keywords: Any) -> Any:
    if "dim_ordering" in keywords:
        keywords["data_format"] = {"th": "channels_first", "tf": "channels_last"}.get(keywords.pop("dim_ordering"))
    if "nb_row" in keywords:
        keywords["kernel_size"] = keywords.pop("nb_row"), keywords.pop("nb_col")
    return stock(*arguments, **{_KERAS_1_KEYWORDS.get(key, key): value for key, value in keywords.items()})


@functools.cache
def behave_as_standalone() -> None:
    age.is_standalone = True
    clipping.clip_as_before()
    cudnn.run_anywhere()
    functions.compute_as_before()
    layers.recur_as_before()
    lost_members.restore()
    naming.leave_out_cells()
    objectives.compute_as_before()
    training.shuffle_as_before()
    load_old_lambdas()
    number_layers_from_one()
    name_early_optimizers()
    kinds, backend = public("layers"), inner("backend")
    for name in (
        "Conv1D Conv2D Conv2DTranspose Dense Dropout GRU LSTM SimpleRNN "
        "MaxPooling1D MaxPooling2D AveragePooling1D AveragePooling2D"
    ).split():
        patch.wrap(getattr(kinds, name), "__init__", _with_keras_2_keywords)

    class Conv2D(kinds.Conv2D):  # type: ignore[name-defined]
        """`Conv2D(32, 3, 3)` was a 3x3 kernel, and not a stride of 3."""

        def __init__(self, *arguments: Any, **keywords: Any) -> None:
            if len(arguments) == 3 and all(isinstance(size, int) for size in arguments[1:]):
                arguments = arguments[0], arguments[1:]
            super().__init__(*arguments, **keywords)

    patch.wrap(
        inner("engine.training"),
        "is_functional_model_init_params",
        lambda stock, args, kwargs: stock(args, kwargs) or "input" in kwargs,
    )
    patch.wrap(inner("engine.functional").Functional, "__init__", _with_keras_2_keywords)
    extras.update(
        {
            "layers.Conv2D": Conv2D,
            "layers.Convolution2D": Conv2D,
            "backend.image_dim_ordering": lambda: "th" if backend.image_data_format() == "channels_first" else "tf",
            "backend.set_image_dim_ordering": lambda order: backend.set_image_data_format(
                {"th": "channels_first", "tf": "channels_last"}[order]
            ),
        }
    )


def number_unknown_words_last() -> None:
    """A tokenizer gave its `oov_token` the last number, and dropped the known words beyond `num_words`."""

    def fit(stock: Any, tokenizer: Any, texts: Any) -> None:
        unknown, tokenizer.oov_token = tokenizer.oov_token, None
        try:
            stock(tokenizer, texts)
        finally:
            tokenizer.oov_token = unknown
        if unknown is not None:
            tokenizer.index_word[tokenizer.word_index.setdefault(unknown, len(tokenizer.word_index) + 1)] = unknown

    def convert(stock: Any, tokenizer: Any, texts: Any) -> Any:
        unlimited, limit = copy.copy(tokenizer), tokenizer.num_words or math.inf
        unlimited.num_words, unknown = None, tokenizer.word_index.get(tokenizer.oov_token)
        return ([number for number in row if number < limit or number == unknown] for row in stock(unlimited, texts))

    patch.wrap(public("preprocessing.text.Tokenizer"), "fit_on_texts", fit)
    patch.wrap(public("preprocessing.text.Tokenizer"), "texts_to_sequences_generator", convert)
