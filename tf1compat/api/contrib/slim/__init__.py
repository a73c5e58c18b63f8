"""tf.contrib.slim, which also offers most of contrib.framework and contrib.layers."""

from tf1compat.api.contrib import framework, layers
from tf1compat.api.contrib.framework.library import lend

__all__ = ["framework", "layers"]

for _part in "evaluation learning model_analyzer queues summaries".split():
    lend(f"slim.{_part}", _part)
for _part in (
    "data_decoder data_provider dataset dataset_data_provider parallel_reader prefetch_queue tfexample_decoder".split()
):
    lend(f"slim.{_part}", f"data.{_part}")
for (
    _part
) in "alexnet inception inception_v1 inception_v2 inception_v3 overfeat resnet_utils resnet_v1 resnet_v2 vgg".split():
    lend(f"slim.python.slim.nets.{_part}", f"nets.{_part}")
