"""What an owner of an NVIDIA GPU gets: the old arithmetic, and a word when the GPU goes unused."""

import os
import shutil

import tensorflow.compat.v1 as tf

from tf1compat.errors import notice


def has_driver() -> bool:
    return os.path.exists("/proc/driver/nvidia/version") or shutil.which("nvidia-smi") is not None


def allow_tf32(is_allowed: bool) -> None:
    """TF32 multiplies float32 with 10 bits of mantissa. It came after 1.15."""
    tf.config.experimental.enable_tensor_float_32_execution(is_allowed)


def notice_if_unused() -> None:
    is_hidden = os.environ.get("CUDA_VISIBLE_DEVICES", "0").strip() in ("", "-1")
    if not is_hidden and has_driver() and not tf.config.list_physical_devices("GPU"):
        notice(
            "this machine has an NVIDIA driver, but TensorFlow sees no GPU and uses the CPU; "
            "pip install 'tf1compat[gpu]' adds CUDA's libraries, and --verbose shows what is missing"
        )
