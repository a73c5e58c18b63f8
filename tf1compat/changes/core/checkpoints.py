"""When checkpoints and profiles were written, and what restoring a missing one raised."""

import copy
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import lookup, patch
from tf1compat.changes.registry import change, replaces


@replaces(tf.train.Saver, "restore", before="1.10")
def _restore(stock: Any, saver: Any, sess: Any, save_path: Any) -> None:
    """Programs catch NotFoundError to start afresh."""
    if save_path is not None and not saver._is_empty and not tf.train.checkpoint_exists(tf.compat.as_text(save_path)):
        raise tf.errors.NotFoundError(None, None, f"Failed to find any matching files for {save_path}")
    stock(saver, sess, save_path)


@replaces(tf.train.CheckpointSaverHook, "after_create_session", before="1.9")
def _save_nothing_before_the_first_step(stock: Any, hook: Any, session: Any, coord: Any) -> None:
    """So the checkpoints were those of steps 1, 1 + save_steps and so on."""
    idle = copy.copy(hook)
    idle._timer, idle._save = copy.copy(hook._timer), lambda session, step: False
    stock(idle, session, coord)


@replaces(tf.train.ProfilerHook, "before_run", since="1.4", before="1.12")
def _profile_the_first_step_too(stock: Any, hook: Any, run_context: Any) -> Any:
    hook._next_step = hook._next_step or 0
    return stock(hook, run_context)


@change(before="1.11")
def _name_the_graph_of_a_checkpoint() -> None:
    meta_graph_filename = lookup.current("python.training.checkpoint_management.meta_graph_filename")
    patch.assign(tf.train.Saver, "_MetaGraphFilename", staticmethod(meta_graph_filename))


@replaces(tf.train.CheckpointSaverHook, "_save", before="1.9")
def _save_and_go_on(stock: Any, hook: Any, session: Any, step: Any) -> bool:
    """A listener could not yet stop the training by what it returned."""
    stock(hook, session, step)
    return False
