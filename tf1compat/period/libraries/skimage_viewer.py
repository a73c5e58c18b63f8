"""The plain viewer of skimage.viewer, on Matplotlib. Old programs import it far more often than they use it."""

from typing import Any


class ImageViewer:
    def __init__(self, image: Any) -> None:
        self.image = image

    def show(self) -> None:
        from matplotlib import pyplot

        pyplot.figure().gca().imshow(self.image, cmap="gray", interpolation="nearest")
        pyplot.show()
