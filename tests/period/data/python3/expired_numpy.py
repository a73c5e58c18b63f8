import io

import numpy as np

print(np.where(np.float32(1) > 0)[0].tolist(), np.nonzero(0)[0].tolist(), np.zeros(1, dtype="Float32").dtype)
print(np.linalg.solve(2 * np.stack([np.eye(2)] * 2), np.ones((2, 2))).tolist(), np.zeros(1).astype("Int32").dtype)
print(np.loadtxt(io.StringIO("1::2\n3::4"), delimiter="::").tolist(), np.loadtxt(["1", "2"], delimiter="\n").tolist())
print(np.loadtxt(["ab 1"], converters={0: lambda text: len(text.decode())}).tolist())
print(np.genfromtxt(io.BytesIO(b"a,1\nb,2"), delimiter=",", dtype=None).tolist(), np.unravel_index(3, dims=(2, 3)))
print(np.mean([np.ones(1), 2.0]).tolist(), np.argmax([np.ones(1), 2.0]), np.zeros_like([[1], [1, 2]]).shape)
