"""tf.estimator, on the last release of tensorflow-estimator."""

from tf1compat.backend import estimator_package
from tf1compat.backend.active import release
from tf1compat.changes.contrib.data import input_position
from tf1compat.changes.estimator import early_configs, local_training, untrained
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.names.table import table

__all__ = ["early_configs", "input_position", "local_training", "untrained"]

_estimator = estimator_package.public()
provides("estimator.*")(_estimator)
for _name in "experimental", "export", "inputs", "tpu":
    provides(f"estimator.{_name}.*")(getattr(_estimator, _name))
provides("contrib.training.FeedingQueueRunner")(
    estimator_package.inner("inputs.queues.feeding_queue_runner")._FeedingQueueRunner
)
provides("python.estimator.estimator_lib.*")(_estimator)
provides("python.estimator.keras.*")(estimator_package.inner("keras_lib"))
for _name in table(release()).internal:
    if _name.startswith("python.estimator.") and estimator_package.has_inner(_path := _name.split(".", 2)[2]):
        provides(f"{_name}.*")(estimator_package.inner(_path))

estimator_package.build_with(
    tf, *(f"canned.{name}" for name in "baseline dnn dnn_linear_combined head linear optimizers".split())
)
estimator_package.name_optimizers(
    Adagrad=tf.train.AdagradOptimizer,
    Adam=tf.train.AdamOptimizer,
    Ftrl=tf.train.FtrlOptimizer,
    RMSProp=tf.train.RMSPropOptimizer,
    SGD=tf.train.GradientDescentOptimizer,
)
