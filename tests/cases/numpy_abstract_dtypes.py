# tensorflow: 1.4
"""Old NumPy took its abstract scalar types as dtypes."""

import json

import numpy as np

print(
    json.dumps(
        [
            np.zeros(2, dtype=np.integer).dtype.name,
            np.zeros(2, np.floating).dtype.name,
            np.arange(2).astype(np.floating).dtype.name,
        ]
    )
)
