"""NCCL's collectives from ordinary ops, so that code for several GPUs runs on any devices."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.seeds.counter import counted_as


def _require_devices(tensors: Sequence[Any]) -> None:
    if not tensors:
        raise ValueError("Must pass >0 tensors to nccl collective operations")
    for tensor in tensors:
        if not tensor.device:
            raise ValueError(f"Device assignment required for nccl collective ops, but {tensor.name} has none")


def _copy(tensor: Any, device: str, name: str) -> Any:
    with tf.device(device):
        return tf.identity(tensor, name)


def _all_reduce(combine: Callable[[Any, Any], Any], tensors: Sequence[Any]) -> list[Any]:
    _require_devices(tensors)
    with counted_as(len(tensors)):
        with tf.device(tensors[0].device):
            result = functools.reduce(combine, tensors)
        return [_copy(result, tensor.device, "NcclAllReduce") for tensor in tensors]


def all_sum(tensors: Sequence[Any]) -> list[Any]:
    return _all_reduce(tf.add, tensors)


def all_prod(tensors: Sequence[Any]) -> list[Any]:
    return _all_reduce(tf.multiply, tensors)


def all_min(tensors: Sequence[Any]) -> list[Any]:
    return _all_reduce(tf.minimum, tensors)


def all_max(tensors: Sequence[Any]) -> list[Any]:
    return _all_reduce(tf.maximum, tensors)


def reduce_sum(tensors: Sequence[Any]) -> Any:
    _require_devices(tensors)
    with tf.device(tensors[0].device):
        return tf.add_n(list(tensors), "NcclReduce")


def broadcast(tensor: Any) -> Any:
    _require_devices([tensor])
    return _copy(tensor, tensor.device, "NcclBroadcast")


@provides("contrib.nccl.reduce_sum", before="1.5")
def reduce_sum_to(tensors: Sequence[Any], dst_device: str) -> tuple[Any, list[Any]]:
    """The sum, and the ops that send the other devices' parts."""
    _require_devices(tensors)
    receiver = next((tensor for tensor in tensors if tensor.device == dst_device), None)
    if receiver is None:
        raise ValueError(f"One of the tensors must be assigned to dst_device, {dst_device!r}")
    sends = [tf.group(tensor, name="NcclReduceSend") for tensor in tensors if tensor is not receiver]
    with tf.device(dst_device):
        return tf.add_n(list(tensors), "NcclReduceRecv"), sends


@provides("contrib.nccl.broadcast", before="1.5")
def broadcast_to(src_tensor: Any, dst_devices: Sequence[str]) -> tuple[Any, list[Any]]:
    """The op that sends, and a copy on each device."""
    if not dst_devices:
        raise ValueError("Must pass >0 dst_devices to broadcast")
    _require_devices([src_tensor])
    send = tf.group(src_tensor, name="NcclBroadcastSend")
    return send, [_copy(src_tensor, device, "NcclBroadcastRecv") for device in dst_devices]


for _function in all_sum, all_prod, all_min, all_max:
    provides(f"contrib.nccl.{_function.__name__}")(_function)
for _later in reduce_sum, broadcast:
    provides("contrib.nccl.{}", since="1.5")(_later)
# Its later home still has the real kernels, which need GPUs.
if not tf.config.experimental.list_physical_devices("GPU"):
    for _collective in all_sum, all_prod, all_min, all_max, reduce_sum, broadcast:
        provides(f"python.ops.nccl_ops.{_collective.__name__}")(_collective)
