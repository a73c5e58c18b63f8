"""tf.estimator, on the last release of tensorflow-estimator."""

from tf1compat.api.contrib.data import input_position
from tf1compat.api.estimator import local_training
from tf1compat.api.faithful import tf
from tf1compat.api.registry import borrow, provides
from tf1compat.api.runtime import era
from tf1compat.backend import estimator_package
from tf1compat.names.table import table

__all__ = ["input_position", "local_training"]

_estimator = estimator_package.public()
borrow("estimator", _estimator)
for _name in "experimental", "export", "inputs", "tpu":
    borrow(f"estimator.{_name}", getattr(_estimator, _name))
provides("contrib.training.FeedingQueueRunner")(
    estimator_package.inner("inputs.queues.feeding_queue_runner")._FeedingQueueRunner
)
borrow("python.estimator.estimator_lib", _estimator)
borrow("python.estimator.keras", estimator_package.inner("keras_lib"))
for _name in table(era()).internal:
    if _name.startswith("python.estimator.") and estimator_package.has_inner(_path := _name.split(".", 2)[2]):
        borrow(_name, estimator_package.inner(_path))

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
