"""Decodes JPEG files with libjpeg 9, as Pillow did before 2022.

Today's libjpeg-turbo enlarges the colour planes in another way, which moves pixels at sharp edges by tens of levels.
"""

import os
import tempfile
from typing import Any

import jpeglib
import numpy as np
from PIL import Image, JpegImagePlugin

from tf1compat.backend import active
from tf1compat.period import callers

jpeglib.version.set("9c")


class JpegImageFile(JpegImagePlugin.JpegImageFile):
    def load(self) -> Any:
        if not self.tile or self.fp is None or self.mode != "RGB" or self.decoderconfig:  # `draft` sets the last.
            return super().load()
        self.fp.seek(0)
        content = self.fp.read()
        super().load()  # For Pillow's own errors.
        with tempfile.NamedTemporaryFile() as file:
            file.write(content)
            file.flush()
            self.im = Image.fromarray(jpeglib.read_spatial(file.name).spatial).im
        return super().load()


def _had_libjpeg_9() -> bool:
    """The releases that run on Python 3.7 can have a Pillow of either kind. `tf1 install` takes that of their day."""
    return active.before("1.13") or active.options().python2 or callers.has_installed_folders()


def open(*arguments: Any, **keywords: Any) -> Image.Image:
    image = Image.open(*arguments, **keywords)
    if type(image) is JpegImagePlugin.JpegImageFile and _had_libjpeg_9():
        image.__class__ = JpegImageFile
    if image.format == "PNG" and image.mode == "I;16":  # Its pixels were signed, so their differences did not wrap.
        with image:
            widened = image.convert("I")
        widened.format = "PNG"
        return widened
    return image


def is_jpeg(name: Any) -> bool:
    return str(name).lower().endswith((".jpg", ".jpeg")) and os.path.isfile(name)


def matplotlib_imread(fname: Any, format: str | None = None) -> Any:
    from matplotlib import image

    return image.pil_to_array(open(fname)) if is_jpeg(fname) else image.imread(fname, format)


def skimage_imread(fname: Any, as_gray: bool = False, *more: Any, as_grey: bool = False, **keywords: Any) -> Any:
    from skimage import color, io

    if more or keywords or not is_jpeg(fname):
        return io.imread(fname, as_gray or as_grey, *more, **keywords)
    with open(fname) as image:
        pixels = np.array(image)
    return color.rgb2gray(pixels) if (as_gray or as_grey) and pixels.ndim > 2 else pixels
