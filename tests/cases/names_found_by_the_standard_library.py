# tensorflow: 1.14
# pydoc and mock find the same objects as an import, and tf.estimator's package has a name of its own.
import json
import pydoc
from unittest import mock

import tensorflow as tf
from tensorflow_estimator.python.estimator import run_config

found = [pydoc.locate("tensorflow.keras.regularizers.L1L2") is tf.keras.regularizers.L1L2]
found += [pydoc.locate("tensorflow.placeholder") is tf.placeholder]
found += [isinstance(tf.estimator.RunConfig(), run_config.RunConfig)]
with mock.patch("tensorflow.train.latest_checkpoint", lambda folder: "pretended"):
    found.append(tf.train.latest_checkpoint("."))
print(json.dumps(found))
