"""The strategy of tf.contrib.distribute that an Estimator on one machine uses."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.changes.registry import provides


@provides("contrib.distribute.MirroredStrategy", own_signature=True)
class MirroredStrategy(tf.distribute.MirroredStrategy):
    def __init__(
        self,
        devices: Any = None,
        num_gpus: Any = None,
        num_gpus_per_worker: Any = None,
        cross_device_ops: Any = None,
        auto_shard_dataset: bool = False,
        cross_tower_ops: Any = None,
    ) -> None:
        if auto_shard_dataset:
            raise NotImplementedError("auto_shard_dataset is not provided: shard the dataset with Dataset.shard")
        count = num_gpus if num_gpus is not None else num_gpus_per_worker
        if count is not None:
            if devices is not None:
                raise ValueError("Must only specify one of `devices` and `num_gpus`.")
            devices = [f"/device:GPU:{index}" for index in range(count)] or ["/device:CPU:0"]
        super().__init__(devices, cross_device_ops or cross_tower_ops)
