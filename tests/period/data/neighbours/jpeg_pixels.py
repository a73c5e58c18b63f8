import io
import os
import zlib

import numpy as np
import scipy.misc
from PIL import Image

name = os.path.join(os.path.dirname(__file__), "blots.jpg")
with open(name, "rb") as file:
    from_memory = Image.open(io.BytesIO(file.read()))
for pixels in Image.open(name), from_memory.crop((1, 1, 9, 9)), scipy.misc.imread(name), Image.open(name).convert("RGB"):
    print(zlib.crc32(np.array(pixels).tobytes()))
print(from_memory.format, from_memory.getpixel((5, 5)))
