"""Loads the old program's checkpoints, and exports a SavedModel.

python weights.py OLD_CHECKPOINT EXPORT_FOLDER
"""

import argparse
import inspect
import os
from typing import Any

import tensorflow as tf
from model import Model


def old_weights(model: Model) -> dict[str, tf.Variable]:
    """The model's variables, by their names in an old checkpoint."""
    raise NotImplementedError  # The port writes this.


def old_state(model: Model) -> dict[str, tf.Variable]:
    """What only training needs, and an old checkpoint may therefore lack."""
    raise NotImplementedError  # The port writes this.


def signatures(model: Model) -> dict[str, Any]:
    raise NotImplementedError  # The port writes this.


def with_fixed(function: Any, **fixed: Any) -> Any:
    """A signature in which these arguments are constants."""
    specs = zip(inspect.signature(function.python_function).parameters, function.input_signature, strict=True)
    free = {name: tf.TensorSpec(spec.shape, spec.dtype, name) for name, spec in specs if name not in fixed}
    return tf.function(lambda **inputs: function(**inputs, **fixed), autograph=False).get_concrete_function(**free)


def old_variables(model: Model) -> dict[str, tf.Variable]:
    return {**old_weights(model), **old_state(model)}


def load_checkpoint(model: Model, path: str | os.PathLike[str]) -> list[str]:
    """Takes a checkpoint's prefix or its folder. Returns the names of the training state that it lacks."""
    reader = tf.train.load_checkpoint(os.fspath(path))
    shapes, variables = reader.get_variable_to_shape_map(), old_variables(model)
    missing = [name for name in old_weights(model) if name not in shapes]
    if missing:
        raise ValueError(f"{path} lacks {', '.join(missing)}")
    found = {name: variable for name, variable in variables.items() if name in shapes}
    for name, variable in found.items():
        if variable.shape != shapes[name]:
            raise ValueError(f"{name} has the shape {shapes[name]} in {path}, and {variable.shape} in the model")
    for name, variable in found.items():
        variable.assign(reader.get_tensor(name))
    return [name for name in variables if name not in found]


def export(model: Model, folder: str | os.PathLike[str]) -> None:
    served = tf.Module()
    served.weights = list(old_variables(model).values())
    tf.saved_model.save(served, os.fspath(folder), signatures(model))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Export an old checkpoint as a SavedModel.")
    parser.add_argument("checkpoint")
    parser.add_argument("folder")
    options, ported = parser.parse_args(), Model()
    load_checkpoint(ported, options.checkpoint)
    export(ported, options.folder)
