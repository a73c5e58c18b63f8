# tensorflow: 1.15
"""Checkpoint, imported by its full path from a private module that has since moved."""

import json

from tensorflow.python.training.tracking.util import Checkpoint

print(json.dumps(callable(Checkpoint)))
