"""tf.contrib.training."""

import importlib

for _topic in "bucketing evaluation hparams placement retrying sampling state_saver train_ops".split():
    importlib.import_module(f"{__name__}.{_topic}")
