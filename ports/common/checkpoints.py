"""Checkpoints of the native ports, which can also take over from a legacy run."""

import os
from typing import Any

import tensorflow as tf

import tf1compat
from legacy.common.resuming import checkpoint_number, restoring

Variables = dict[str, Any]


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
                tf1compat.load_checkpoint(path, self._variables)
        return checkpoint_number(path)

    def save(self, number: int) -> None:
        self._manager.save(checkpoint_number=number)
