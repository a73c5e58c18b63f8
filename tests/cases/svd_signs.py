# tensorflow: 1.15
"""The signs of the singular vectors of small matrices, from which libraries make orthogonal weights."""

import json

import numpy as np

rng, out = np.random.RandomState(0), []
for rows in 2, 3, 4, 7, 12, 25, 64:
    for columns in 2, 3, 5, 8, 20, 64:
        u, _, v = np.linalg.svd(rng.randn(rows, columns), full_matrices=False)
        out.append("".join("+" if value > 0 else "-" for value in [*u[0], *v[:, 0]]))
print(json.dumps(out))
