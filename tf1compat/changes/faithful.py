"""`tf` for our own implementations: the signatures of 1.15, with the ops and numbers of the active release.

Use the short 1.x names (`tf.reduce_mean`, not `tf.math.reduce_mean`), since overrides are registered under those.
"""

from types import ModuleType
from typing import Any

import tensorflow.compat.v1 as current

from tf1compat.backend.active import release
from tf1compat.changes import registry
from tf1compat.names.table import join, table
from tf1compat.seeds import watching

# Current TensorFlow would load a Keras for these, or lacks them.
_OUR_MODULES = ("layers", "nn.rnn_cell", "nn.seq2seq", "contrib")


class _Namespace:
    def __init__(self, name: str, module: ModuleType | None) -> None:
        self._name, self._module = name, module

    def __getattr__(self, member: str) -> Any:
        name = join(self._name, member)
        registry.load_topic(name)
        implementation = registry.implementations.get(name)
        if implementation and not implementation.own_signature:
            value = implementation.wrap(implementation.value) if implementation.wrap else implementation.value
        elif name in _OUR_MODULES or self._name == "contrib":
            value = _Namespace(name, None)
        elif self._module is None:
            raise AttributeError(f"tf1compat has no implementation of tf.{name} with a 1.15 signature")
        else:
            value = getattr(self._module, member)
            value = _Namespace(name, value) if isinstance(value, ModuleType) else value
        value = watching.watched(table(release()).find(name), value)
        if registry.has_core:
            setattr(self, member, value)
        return value


tf: Any = _Namespace("", current)
