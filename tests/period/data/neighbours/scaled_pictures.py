import imageio
import numpy as np
from PIL import Image
from skimage import color, draw, io, measure, transform

ramp = np.arange(16, dtype=np.uint8).reshape(4, 4)
for values in np.linspace(0, 1, 4), np.linspace(-1, 3, 4), np.arange(4):
    imageio.imwrite("picture.png", values.reshape(2, 2, 1))
    print(imageio.imread("picture.png").tolist(), imageio.imread("picture.png", as_gray=True).dtype)
io.imsave("picture.png", np.linspace(-1, 1, 12).reshape(2, 2, 3))
imageio.mimsave("film.gif", [ramp, 2 * ramp], duration=0.2)
print(io.imread("picture.png").tolist(), Image.open("film.gif").info["duration"])
print([transform.resize(ramp, (side, side))[0].round(4).tolist() for side in (3, 7)])
print(transform.rescale(np.ones((4, 4, 3)), 0.5).shape, color.rgb2grey(ramp).shape, draw.circle(1, 1, 1)[0].tolist())
print(["%.4f" % compare(np.eye(8), np.eye(8) / 2) for compare in (measure.compare_ssim, measure.compare_psnr)])
