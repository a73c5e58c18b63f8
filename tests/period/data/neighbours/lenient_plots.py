import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import seaborn
from matplotlib import colors, patches

matplotlib.use("Agg")
values = np.linspace(0.1, 1.2, 12)
figure, axes = plt.subplots(subplot_kw={"adjustable": "box-forced"})
(line,) = plt.plot(values, LineWidth=3, ls="steps-post", color="R", label="a")
print(line.get_linewidth(), line.get_drawstyle(), len(plt.legend(loc="bottom right").legendHandles))
axes.lines.remove(line)
print(len(axes.lines), axes.is_last_row(), len(plt.scatter(values[:3], values[:3], c="rgb").get_facecolors()))

axes.set_xticks([0, 1])
axes.set_xticklabels(["", "a", "b"])
plt.yticks([0, 1, 2], ["c"])
plt.savefig("ticks.jpg", quality=90, figsize=(3, 3), frameon=True)
print([[label.get_text() for label in labels] for labels in (axes.get_xticklabels(), axes.get_yticklabels())])

picture = plt.imshow(values.reshape(3, 4), norm=colors.LogNorm(), vmin=0.5, vmax=2.0, origin="low")
plt.imsave("clipped.png", values.reshape(2, 2, 3))
print(picture.get_clim(), (255 * plt.imread("clipped.png")[1, 1, 1:]).round().tolist())
loose = plt.cm.ScalarMappable()
loose.set_array(values)
plt.colorbar(loose)
print(len(figure.axes), patches.Ellipse((0, 0), 1, 2, 30).angle, isinstance(axes.patch, patches.Rectangle))

plt.figure()
print([float(bar.get_height()) for bar in seaborn.barplot(["a", "b"], [1, 2]).patches])
plt.show(False)
