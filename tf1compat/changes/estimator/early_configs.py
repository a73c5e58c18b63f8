"""Lets the RunConfig of contrib.learn's own wheel stand on today's, whose constructor it never calls."""

from tf1compat.backend import estimator_package, patch
from tf1compat.changes.registry import change

_LATER_FIELDS = dict.fromkeys(
    "train_distribute eval_distribute experimental_distribute distribute_coordinator_mode device_fn protocol service "
    "experimental_max_worker_delay_secs global_id_in_cluster session_config".split()
) | {"session_creation_timeout_secs": 7200, "checkpoint_save_graph_def": True, "log_step_count_steps": 100}


@change()
def _give_later_fields_defaults() -> None:
    for name, value in _LATER_FIELDS.items():
        patch.assign(estimator_package.public().RunConfig, f"_{name}", value)
