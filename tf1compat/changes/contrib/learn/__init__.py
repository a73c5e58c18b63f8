"""The parts of tf.contrib.learn that programs use without its estimators."""

import importlib

from tf1compat.changes.registry import provides

for _topic in "downloads mnist run_config synthetic tables vocabulary".split():
    importlib.import_module(f"{__name__}.{_topic}")


@provides("contrib.learn.ModeKeys")
class ModeKeys:
    TRAIN = "train"
    EVAL = "eval"
    INFER = "infer"

    @classmethod
    def validate(cls, key: str) -> None:
        if key not in (cls.TRAIN, cls.EVAL, cls.INFER):
            raise ValueError(f"Invalid mode {key}.")
