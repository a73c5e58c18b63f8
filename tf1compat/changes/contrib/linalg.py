"""1.4's tf.contrib.linalg, which became part of tf.linalg."""

from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

provides("contrib.linalg.*")(tf.linalg)
provides("contrib.linalg.LinearOperatorTriL")(tf.linalg.LinearOperatorLowerTriangular)
provides("contrib.linalg.LinearOperatorUDVHUpdate")(tf.linalg.LinearOperatorLowRankUpdate)
provides("contrib.linalg.LinearOperatorMatrix")(tf.linalg.LinearOperatorFullMatrix)
