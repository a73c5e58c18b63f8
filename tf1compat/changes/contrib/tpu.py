"""tf.contrib.tpu, as far as a program uses it with use_tpu=False."""

from typing import Any

from tf1compat.backend import estimator_package
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import load_topic, provides

load_topic("estimator")
_tpu = estimator_package.public().tpu
for _name in "tpu_config", "tpu_context", "tpu_estimator":
    provides(f"contrib.tpu.python.tpu.{_name}.*")(estimator_package.inner(f"tpu.{_name}"))
provides("contrib.tpu.python.tpu.tpu_function.*")(estimator_package.inner("tpu.tpu_estimator").tpu_function)
provides("contrib.tpu.TPUEstimator")(_tpu.TPUEstimator)
provides("contrib.tpu.TPUEstimatorSpec")(_tpu.TPUEstimatorSpec)
provides("contrib.tpu.CrossShardOptimizer")(tf.tpu.CrossShardOptimizer)
provides("contrib.tpu.core")(tf.tpu.core)


@provides("contrib.tpu.RunConfig", before="1.5")
class RunConfig(_tpu.RunConfig):  # type: ignore[name-defined]
    def __init__(self, tpu_config: Any = None, evaluation_master: str = "", master: str = "", **kwargs: Any) -> None:
        super().__init__(tpu_config, evaluation_master, master, **kwargs)


@provides("contrib.tpu.TPUConfig", before="1.5")
class TPUConfig(_tpu.TPUConfig):  # type: ignore[name-defined]
    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.iterations_per_loop, self.num_shards, self.per_host_input_for_training

    def __new__(
        cls, iterations_per_loop: int = 2, num_shards: int = 2, per_host_input_for_training: bool = False
    ) -> Any:
        return super().__new__(
            cls, iterations_per_loop, num_shards, per_host_input_for_training=per_host_input_for_training
        )
