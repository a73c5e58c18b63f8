"""tf.contrib.compiler, which became tf.xla.experimental."""

from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

provides("contrib.compiler.jit.experimental_jit_scope")(tf.xla.experimental.jit_scope)
provides("contrib.compiler.xla.compile")(tf.xla.experimental.compile)
