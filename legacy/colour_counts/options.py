"""The flags of all three versions. `flags` is tf.app.flags or absl.flags."""

import os
from typing import Any, Sequence

from legacy.common.errors import BadInput


def define_provider_flags(flags: Any) -> None:
    flags.DEFINE_string("data_dir", "data/", "Folder with train.txt, whose lines are `IMAGE LABEL`.")
    flags.DEFINE_integer("image_size", 224, "Images are resized to this side.")
    flags.DEFINE_float("ab_range", 110.0, "A and B are divided by this, and clipped to [-1, 1].")
    flags.DEFINE_integer("quantiles", 32, "Bins for each of A and B.")


def define_count_flags(flags: Any) -> None:
    flags.DEFINE_string("out_dir", "counts/", "Folder for counts.hdf5.")
    flags.DEFINE_integer("num_examples", 92580, "Rows to write, going round the list again if need be; 0 for one pass.")
    flags.DEFINE_integer("log_every", 100, "Images between lines of progress.")
    flags.DEFINE_boolean("count_top_value", False, "Correction: a value of exactly +1 goes into the last bin.")


def check(values: Any, left_over: Sequence[str]) -> None:
    if left_over:
        raise BadInput(f"unknown argument {left_over[0]}; see --help")
    for name in "image_size", "ab_range", "quantiles", "log_every":
        if not getattr(values, name) > 0:
            raise BadInput(f"--{name} must be above 0, not {getattr(values, name)}")
    if values.num_examples < 0:
        raise BadInput(f"--num_examples must be 0 or more, not {values.num_examples}")


def list_path(values: Any, split: str) -> str:
    return os.path.join(values.data_dir, f"{split}.txt")
