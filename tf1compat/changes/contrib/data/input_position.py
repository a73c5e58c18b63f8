"""Saves an Estimator's place in its input, so that training resumes there."""

from typing import Any

from tf1compat.backend.estimator_inputs import iterator_saveable
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

# The collection to which TensorFlow adds the resource of each iterator.
_ITERATORS = "iterators"


@provides("data.experimental.CheckpointInputPipelineHook", "contrib.data.CheckpointInputPipelineHook")
class CheckpointInputPipelineHook(tf.train.SessionRunHook):
    """The position has checkpoints of its own, beside the model's."""

    def __init__(self, estimator: Any) -> None:
        self._config, self._folder = estimator.config, estimator.model_dir
        config = self._config
        task = f"_{config.task_type}_{config.task_id}" if config.num_worker_replicas > 1 else ""
        self._prefix, self._index = f"{self._folder}/input{task}.ckpt", f"checkpoint_input{task}"

    def begin(self) -> None:
        self._saver = tf.train.Saver(
            [iterator_saveable(resource) for resource in tf.get_collection(_ITERATORS)], sharded=True
        )
        self._step = tf.train.get_global_step()
        self._timer = tf.train.SecondOrStepTimer(
            self._config.save_checkpoints_secs, self._config.save_checkpoints_steps
        )
        self._restored = False

    def before_run(self, run_context: Any) -> Any:
        # Not sooner, or the hook that initializes the iterator would undo it.
        if not self._restored:
            self._restored = True
            self._timer.update_last_triggered_step(run_context.session.run(self._step))
            if newest := tf.train.latest_checkpoint(self._folder, self._index):
                self._saver.restore(run_context.session, newest)

    def after_run(self, run_context: Any, run_values: Any) -> None:
        step = run_context.session.run(self._step)
        if self._timer.should_trigger_for_step(step):
            self._timer.update_last_triggered_step(step)
            self.end(run_context.session)

    def end(self, session: Any) -> None:
        self._saver.save(session, self._prefix, self._step, self._index, write_meta_graph=False)
