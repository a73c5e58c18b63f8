"""The workaround without tf1compat: `as_compat_v1.py SCRIPT [ARGS...]` hands compat.v1 to a script as `tensorflow`."""

import os
import runpy
import sys

if __name__ == "__main__":
    os.environ["TF_USE_LEGACY_KERAS"] = "1"
    import tensorflow.compat.v1 as tf

    tf.disable_v2_behavior()
    # These load on use, through the real module.
    vars(tf).update(layers=tf.layers, keras=tf.keras)
    sys.modules["tensorflow"] = tf
    del sys.argv[0]
    runpy.run_path(sys.argv[0], run_name="__main__")
