"""What a session's ConfigProto gets where the user left it open."""

import tensorflow.compat.v1 as tf

from tf1compat.backend import gpus
from tf1compat.backend.active import before, options


def adjust_config(config: tf.ConfigProto) -> None:
    gpus.notice_if_unused()
    # The graph may gain GPU ops after the session exists, so this cannot wait until one is seen.
    config.allow_soft_placement = True
    rewrites = config.graph_options.rewrite_options
    if options().tuning:
        # These passes take a third of the time before a first step, and gain nothing on such graphs on a CPU.
        rewrites.disable_tfg_optimizer = True
        if rewrites.memory_optimization == rewrites.DEFAULT_MEM_OPT and not tf.config.list_physical_devices("GPU"):
            rewrites.memory_optimization = rewrites.NO_MEM_OPT
    if before("1.15"):
        # These regroup arithmetic, which loses the epsilon of log(1 - p + 1e-10). Early releases did not.
        for rewrite in "constant_folding", "arithmetic_optimization":
            if getattr(rewrites, rewrite) == rewrites.DEFAULT:
                setattr(rewrites, rewrite, rewrites.OFF)
