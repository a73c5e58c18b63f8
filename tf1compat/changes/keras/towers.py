"""`multi_gpu_model`, which gives each GPU a part of the batch."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.changes.keras.modules import extras, public


def _part_of_batch(batch: Any, index: int, count: int) -> Any:
    """The last part also has the rows that are left over."""
    size = tf.shape(batch)[0] // count
    return batch[size * index : None if index == count - 1 else size * (index + 1)]


def multi_gpu_model(model: Any, gpus: Any, cpu_merge: bool = True, cpu_relocation: bool = False) -> Any:
    numbers = list(gpus if isinstance(gpus, list | tuple) else range(gpus))
    if len(numbers) < 2:
        raise ValueError(f"multi_gpu_model needs two GPUs or more, and was given gpus={gpus}")
    present = len(tf.config.get_visible_devices("GPU"))
    if max(numbers) >= present:  # Programs catch it, and go on with the plain model.
        raise ValueError(f"multi_gpu_model was given gpus={gpus}, and this machine has {present} GPUs")
    if cpu_relocation:
        with tf.device("/cpu:0"):
            model = public("models").clone_model(model)
    layers, towers = public("layers"), []
    for index, number in enumerate(numbers):
        with tf.device(f"/gpu:{number}"), tf.name_scope(f"replica_{number}"):
            place = {"index": index, "count": len(numbers)}
            parts = [layers.Lambda(_part_of_batch, arguments=place)(batch) for batch in model.inputs]
            towers.append(tf.nest.flatten(model(parts[0] if len(parts) == 1 else parts)))
    with tf.device("/cpu:0" if cpu_merge else f"/gpu:{numbers[0]}"):
        joined = [layers.concatenate(list(parts), 0, name=name) for name, *parts in zip(model.output_names, *towers)]
        return public("Model")(model.inputs, joined)


def restore() -> None:
    extras["utils.multi_gpu_model"] = multi_gpu_model
