"""Making, finding and restoring variables."""

from typing import Any

import numpy as np

from tf1compat.changes.contrib.framework.library import lend, namespace, provide_scoped, slim_module
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

_variables = slim_module("ops.variables")
lend("framework slim framework.python.ops framework.python.ops.variables", "ops.variables")
lend("framework framework.python.ops framework.python.ops.ops", "ops.framework_ops")
variable = provide_scoped("contrib.framework.variable", _variables.variable)
model_variable = provide_scoped("contrib.framework.model_variable", _variables.model_variable)

provides("contrib.framework.load_checkpoint", renamed={"filepattern": "ckpt_dir_or_file"})(tf.train.load_checkpoint)
provides("contrib.framework.load_variable", renamed={"checkpoint_dir": "ckpt_dir_or_file"})(tf.train.load_variable)
provides("contrib.framework.list_variables", renamed={"checkpoint_dir": "ckpt_dir_or_file"})(tf.train.list_variables)
provides("contrib.framework.init_from_checkpoint", renamed={"checkpoint_dir": "ckpt_dir_or_file"})(
    tf.train.init_from_checkpoint
)


class _ListsIndexAsTuples(np.ndarray):
    def __getitem__(self, index: Any) -> Any:
        return np.asarray(self)[tuple(index) if isinstance(index, list) else index]


def _reader(path: str) -> Any:
    """tf-slim cuts a partition out of a saved value with a list of slices."""
    reader = tf.train.NewCheckpointReader(path)
    return namespace(reader, get_tensor=lambda name: np.asarray(reader.get_tensor(name)).view(_ListsIndexAsTuples))


_variables.tf = namespace(_variables.tf, train=namespace(_variables.tf.train, NewCheckpointReader=_reader))
