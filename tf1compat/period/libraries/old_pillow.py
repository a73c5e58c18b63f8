"""What Pillow has removed or changed."""

from typing import Any

import numpy as np
from PIL import Image

from tf1compat.backend import active
from tf1compat.period.libraries.versions import had_before

_SHARES_OF_GREY = np.array([19595, 38470, 7471], np.uint32)  # Of 65,536.


def font_size(self: Any, text: str, *arguments: Any, **keywords: Any) -> tuple[int, int]:
    left, _, right, bottom = self.getbbox(text, *arguments, **keywords)
    return right - min(left, 0), bottom


def text_size(self: Any, text: str, font: Any = None, spacing: int = 4) -> tuple[int, int]:
    font = font or self.getfont()
    lines = text.split("\n")
    if len(lines) == 1:
        return font_size(font, text)
    return max(font_size(font, line)[0] for line in lines), len(lines) * (font_size(font, "A")[1] + spacing) - spacing


def resize(self: Any, *arguments: Any, **keywords: Any) -> Any:
    return (resize_by_nearest if had_before("pillow", 7) else type(self).resize)(self, *arguments, **keywords)


def resize_by_nearest(
    self: Any, size: Any, resample: Any = Image.Resampling.NEAREST, *more: Any, **keywords: Any
) -> Any:
    """The default before Pillow 7, and so of every one that ran on Python 2."""
    return self.resize(size, resample, *more, **keywords)


def convert(self: Any, mode: Any = None, *arguments: Any, **keywords: Any) -> Any:
    """Before Pillow 7, a grey level was rounded down."""
    result = self.convert(mode, *arguments, **keywords)
    has_matrix = keywords.get("matrix", arguments[0] if arguments else None)
    is_greyed = mode in ("L", "LA", "I") and self.mode in ("RGB", "RGBA", "RGBX", "P") and not has_matrix
    if is_greyed and (had_before("pillow", 7) or active.options().python2):
        grey = Image.fromarray((np.asarray(self.convert("RGB")) @ _SHARES_OF_GREY >> 16).astype(np.uint8))
        result.paste(Image.merge(mode, [grey, result.getchannel("A")]) if mode == "LA" else grey.convert(mode))
    return result


def grayscale(image: Any) -> Any:
    return convert(image, "L")


def save(self: Any, fp: Any, format: Any = None, **keywords: Any) -> None:
    """Whole numbers went into a PNG file with 16 bits each."""
    is_png = str(format or getattr(fp, "name", fp)).lower().endswith("png")
    (self.convert("I;16") if self.mode == "I" and is_png else self).save(fp, format, **keywords)


def font_offset(self: Any, text: str) -> tuple[int, int]:
    return self.getbbox(text)[:2]


def rectangle(self: Any, xy: Any, *arguments: Any, **keywords: Any) -> None:
    """Any two opposite corners would do."""
    left, top, right, bottom = np.ravel(xy).tolist()
    self.rectangle([min(left, right), min(top, bottom), max(left, right), max(top, bottom)], *arguments, **keywords)
