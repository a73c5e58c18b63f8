# tensorflow: 1.4
# An element of a uint8 array widens when it meets a Python int.
import json
import numpy as np

pixels = np.array([200, 100], np.uint8)
print(json.dumps([int(sum(pixels)), int(pixels[0] * 2)]))
