"""tf.image."""

import os

import numpy as np
import tensorflow as tf
from probing import calls, fed, floats, ints

DATA = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "cases", "data")
BOXES = [[0.0, 0.0, 1.0, 1.0], [0.0, 0.1, 1.0, 1.1], [0.0, 2.0, 1.0, 3.0], [0.0, 0.0, 1.0, 0.5]]


def image(**options):
    return floats(4, 5, 3, low=0, **options)


def pixels(channels=3):
    return ints(4, 5, channels, high=256, dtype=np.uint8)


def batch():
    return floats(2, 3, 4, 1, low=0)


def file(name):
    return tf.read_file(fed(os.path.join(DATA, name).encode()))


calls("""
tf.image.resize_<bilinear|nearest_neighbor|bicubic|area>(batch(), <[5, 7]|[2, 3]>, align_corners=<False|True>)
tf.image.resize_<bilinear|nearest_neighbor>(batch(), fed([4, 6]), name="resized")
tf.image.resize_images(<image()|batch()|pixels()|image(unknown=[0, 1])>, <[3, 7]|[4, 5]|fed([3, 3])>)
tf.image.resize_images(<image()|pixels()>, [6, 3], tf.image.ResizeMethod.<NEAREST_NEIGHBOR|BICUBIC|AREA>, <False|True>)
tf.image.resize_image_with_crop_or_pad(<image()|pixels()|image(unknown=[0, 1])>, <3, 8|7, 2|4, 5>)
tf.image.resize_image_with_pad(image(), 3, 6)
tf.image.pad_to_bounding_box(image(unknown=<[]|[0, 1]>), 1, 0, 6, <6|2>)
tf.image.crop_to_bounding_box(image(unknown=<[]|[0, 1]>), 1, 2, 2, <3|9>)
tf.image.central_crop(floats(<7, 9|10, 10>, 1, unknown=<[]|[0, 1]>), <0.5|0.875|0.33|1.0>)
tf.image.crop_and_resize(batch(), fed([[0.1, 0.1, 0.9, 1.2]]), [1], [2, 3])
tf.image.extract_glimpse(floats(1, 5, 5, 1), [2, 2], <[[0.0, 0.0]]|[[0.3, -0.2]]>)
tf.image.extract_glimpse(floats(1, 5, 5, 1), [2, 2], [[2.0, 3.0]], centered=False, normalized=False)
tf.image.<flip_left_right|flip_up_down|transpose_image|rot90|per_image_standardization|rgb_to_grayscale|rgb_to_hsv|hsv_to_rgb|total_variation|rgb_to_yuv|rgb_to_yiq>(image(unknown=<[]|[0, 1]>))
tf.image.<flip_left_right|rgb_to_grayscale|per_image_standardization>(pixels())
tf.image.per_image_standardization(<fed(np.ones([2, 2, 1]))|floats(3, 3, 1, low=250, high=255)>)
tf.image.rot90(image(), <2|3|fed(3)>)
tf.image.grayscale_to_rgb(<pixels(1)|batch()>)
tf.image.convert_image_dtype(pixels(), tf.<float32|uint8|int16|float64>)
tf.image.convert_image_dtype(<image()|image() * 1.5>, tf.uint8, saturate=True)
tf.image.convert_image_dtype(image(), tf.uint8)
tf.image.adjust_<brightness|contrast|hue|saturation>(<image()|pixels()>, <0.3|-0.2>)
tf.image.adjust_<hue|saturation>(image() * 255, 0.3)
tf.image.adjust_gamma(<image()|pixels()>, 0.5<|, 2>)
tf.image.adjust_gamma(np.uint8([[[0, 90, 255]]]), 0.5)  # releases: -1.13
tf.image.<flip_left_right|flip_up_down>(image(unknown="rank"))  # releases: 1.0-
tf.image.random_flip_<left_right|up_down>(image(unknown=<[]|[0, 1]>)<|, seed=3>)  # steps: 4
tf.image.random_flip_left_right(batch())  # steps: 3; releases: 1.5-
tf.image.random_<brightness|hue>(<image()|pixels()>, 0.2)  # steps: 2
tf.image.random_<contrast|saturation>(<image()|pixels()>, 0.5, 1.5)  # steps: 2
tf.random_crop(image(unknown=<[]|[0, 1]>), [2, 2, 3]<|, seed=1>)  # steps: 3
tf.image.sample_distorted_bounding_box([20, 30, 3], [[[0.1, 0.1, 0.8, 0.9]]], seed=3)[:2]  # releases: 0.12 1.5-; unchecked: values
tf.image.non_max_suppression(fed(BOXES), fed([0.9, 0.8, -0.7, 0.6]), 4<|, 0.4|, 0.9>)
tf.image.draw_bounding_boxes(floats(1, 5, 5, 3), [[[0.2, 0.2, 0.8, 0.8], [0.0, 0.0, 0.4, 0.4]]])
tf.image.decode_jpeg(file("colour_420.jpg")<|, 1|, 3|, 3, ratio=2|, fancy_upscaling=False>)
tf.image.decode_png(file("palette.png")<|, 1|, 3|, 4>)
tf.image.decode_image(file(<"palette.png"|"colour_420.jpg">)<|, 3>)
tf.image.decode_jpeg(file("palette.png"), 3)
tf.image.decode_png(tf.image.encode_png(pixels(<1|3|4>))<|, 1|, 3|, dtype=tf.uint16>)
tf.image.decode_jpeg(tf.image.encode_jpeg(pixels(<1|3>)<|, quality=50>))
tf.image.extract_jpeg_shape(file("colour_420.jpg"))
tf.image.<psnr|ssim>(floats(12, 12, 1, low=0), floats(12, 12, 1, low=0), 1.0)
tf.image.<sobel_edges|image_gradients>(batch())
""")
