import cv2
import matplotlib
matplotlib.use("Agg", warn=False)
import matplotlib.pyplot as plt
import numpy as np
from matplotlib import cm, mlab
from mpl_toolkits.mplot3d import Axes3D
from PIL import Image, ImageDraw

image, box = np.zeros((12, 12), np.uint8), np.array([2.7, 3.2, 8.9, 7.5], np.float32)
cv2.rectangle(image, (box[0], box[1]), (box[2], box[3]), 255, -1)
cv2.circle(image, (box[0], box[1]), 1, 255)
print(int(image.sum()), cv2.resize(image, (box[2], box[3])).shape)
_, contours, _ = cv2.findContours(image, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
print(cv2.boundingRect(contours[0]), len(cv2.findContours(image, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[1][0]))
picture = Image.new("L", (6, 6))
ImageDraw.Draw(picture).rectangle([(4, 4), (1, 2)], fill=1)
print(int(np.sum(picture)), Image.fromarray(image, "L").resize((3, 3), Image.ANTIALIAS).size)

plt.style.use("seaborn-white")
plt.subplot("121")
print(plt.hist([0, 0, 1, 3], 3, normed=1)[0].tolist(), cm.get_cmap("jet", 4)(1), plt.cm.get_cmap("gray").N)
plt.grid(b=True)
plt.hold(True)
plt.tick_params(labelbottom="off")
plt.xscale("log", basex=2)
plt.annotate(s="here", xy=(1, 1))
figure = plt.figure(figsize=(1, 1), dpi=10)
axes = Axes3D(figure)
axes.w_xaxis.set_ticklabels([])
print(figure.axes == [axes], figure.gca(projection="3d") is axes, plt.figure().gca(projection="3d").name)
figure.canvas.set_window_title("title")
figure.canvas.draw()
print(np.fromstring(figure.canvas.tostring_rgb(), np.uint8).shape, round(float(mlab.normpdf(1.0, 0, 2)), 9))
