"""Checkpoints of the native ports, which can also take over from a legacy run."""

import os
from collections.abc import Mapping
from typing import Any

import keras
import tensorflow as tf

from legacy.common.resuming import checkpoint_number, restoring

Variables = dict[str, Any]
ADAM_SLOTS = {"Adam": "momentum", "Adam_1": "velocity"}


def slots_by_legacy_name(optimizer: keras.Optimizer, trained: Variables, kinds: Mapping[str, str]) -> Variables:
    """`optimizer` was built for `trained`, in that order. `kinds` maps old slot names to how Keras's end."""
    slots = {}
    for old_suffix, kind in kinds.items():
        of_kind = [variable for variable in optimizer.variables if variable.name.endswith(f"_{kind}")]
        slots.update({f"{name}/{old_suffix}": slot for name, slot in zip(trained, of_kind, strict=True)})
    return slots


class Checkpoints:
    """Saves under FOLDER/tf2, so that the legacy checkpoints in FOLDER stay usable."""

    def __init__(self, folder: str, variables: Variables, keep: int) -> None:
        self._folder, self._variables = folder, variables
        self._checkpoint = tf.train.Checkpoint(variables={name: v.value for name, v in variables.items()})
        os.makedirs(os.path.join(folder, "tf2"), exist_ok=True)
        self._manager = tf.train.CheckpointManager(self._checkpoint, os.path.join(folder, "tf2"), keep)

    def resume(self) -> int | None:
        """Restores the newest checkpoint, its own or a legacy one, and returns its number."""
        own, legacy = self._manager.latest_checkpoint, tf.train.get_checkpoint_state(self._folder)
        paths = [path for path in (own, legacy and legacy.model_checkpoint_path) if path]
        if not paths:
            return None
        with restoring(paths[0]):
            path = max(paths, key=checkpoint_number)
        with restoring(path):
            if path == own:
                self._checkpoint.restore(path).expect_partial().assert_existing_objects_matched()
            else:
                reader = tf.train.load_checkpoint(path)
                for name, variable in self._variables.items():
                    variable.assign(reader.get_tensor(name))
        return checkpoint_number(path)

    def save(self, number: int) -> None:
        self._manager.save(checkpoint_number=number)
