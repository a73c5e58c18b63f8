"""contrib.image, contrib.resampler and contrib.signal."""

import ctypes

import numpy as np
import tensorflow as tf
from probing import calls, fed, floats, ints, probe, since  # noqa: F401

if since("1.4"):
    from tensorflow.contrib.image.python.ops import distort_image_ops, image_ops  # noqa: F401

SKEW = [0.9, 0.2, -0.3, 0.1, 1.1, 0.4, 0.01, 0.02]
POINTS = np.array([[[1, 1], [3, 1.5], [2, 4], [0.5, 3]]])

calls(
    """
tf.contrib.image.rotate(floats(2, 4, 5, 2), floats(2))
tf.contrib.image.rotate(floats(2, 4, 5, 1, unknown=(0, 1, 2)), 0.7, "bilinear")
tf.contrib.image.rotate(floats(4, 5, 3), tf.random_uniform([]), "BILINEAR")
tf.contrib.image.rotate(ints(4, 4, high=200, dtype=np.uint8), np.pi / 2)
tf.contrib.image.rotate(ints(4, 4, 1, high=200, dtype=np.uint8), 0.3, "BILINEAR")
tf.contrib.image.rotate(floats(4, 5, unknown="rank"), 0.3)
tf.contrib.image.rotate(ints(4, 5, dtype=np.int16), 0.3)
tf.contrib.image.rotate(floats(4, 5), floats(1, 1))
tf.contrib.image.transform(floats(2, 4, 5, 1), SKEW, "BILINEAR")
tf.contrib.image.transform(floats(1, 4, 5, 1, dtype=np.float64), fed([[1, 0, 0.5, 0, 1, -0.5, 0, 0]]))
tf.contrib.image.transform(floats(4, 5, 1), SKEW, output_shape=[3, 6], name="t")  # releases: 1.5-
tf.contrib.image.translate(floats(2, 4, 5, 1), [[1, 2], [-0.5, 0]], "BILINEAR")
tf.contrib.image.translate(floats(4, 5), floats(2))
tf.contrib.image.angles_to_projective_transforms(floats(3), 4, 5)
tf.contrib.image.translations_to_projective_transforms(floats(3, 2))
tf.contrib.image.compose_transforms(floats(2, 8), floats(2, 8), floats(2, 8))
tf.contrib.image.flat_transforms_to_matrices(floats(8))
tf.contrib.image.matrices_to_flat_transforms(floats(2, 3, 3))
image_ops.bipartite_match(floats(4, 3), 3.0)  # releases: 1.5-
tf.contrib.image.bipartite_match(floats(3, 5), -1.0, top_k=2)
distort_image_ops.adjust_hsv_in_yiq(floats(2, 2, 3), 0.4, 1.3, 0.8)
distort_image_ops.random_hsv_in_yiq(floats(2, 2, 3), 0.4, 0.5, 1.5)
tf.contrib.resampler.resampler(floats(2, 3, 4, 2), floats(2, 3, 3, 2, low=-2, high=5))
tf.contrib.resampler.resampler(floats(1, 2, 2, 1), fed([[[0, 0], [1, 1], [-1, 0], [2, 1], [1e12, 0.5]]]))
tf.contrib.resampler.resampler(floats(2, 3, 4, 2, unknown=(0,)), floats(2, 2, low=0, high=2, unknown=(0,)))
""",
    releases="1.0-",
)

calls(
    """
tf.contrib.image.dense_image_warp(floats(2, 3, 4, 2), floats(2, 3, 4, 2, low=-2, high=2))
tf.contrib.image.dense_image_warp(floats(1, 3, 4, 1, unknown=(0, 1, 2)), fed(np.zeros([1, 3, 4, 2])))
tf.contrib.image.connected_components(ints(2, 6, 7))
tf.contrib.image.connected_components(floats(12, 12) > -0.2)
tf.contrib.image.connected_components(fed([["a", "a", ""], ["b", "a", "b"]]))
[tf.contrib.image.interpolate_spline(fed(POINTS, "d"), floats(1, 4, 2, dtype="d"), floats(1, 3, 2, dtype="d"), order, 0.1) for order in range(1, 7)]
tf.contrib.image.sparse_image_warp(floats(1, 5, 6, 1, dtype="d"), fed(POINTS + [0.3, -0.4], "d"), fed(POINTS, "d"))
tf.contrib.image.sparse_image_warp(floats(1, 5, 6, 1, dtype="d"), fed(POINTS * 0.9, "d"), fed(POINTS, "d"), 3, 0.1, 2)[1]
tf.contrib.signal.frame(floats(2, 9), 4, 2)
tf.contrib.signal.frame(floats(7, 2), 3, 2, pad_end=True, pad_value=2, axis=0)
tf.contrib.signal.overlap_and_add(floats(2, 3, 4), 3)
[tf.contrib.signal.hann_window(n, periodic) for n in (1, 4, 5) for periodic in (True, False)]
[tf.contrib.signal.hamming_window(n, dtype=tf.float64) for n in (4, 5)]
tf.abs(tf.contrib.signal.stft(floats(2, 20), 8, 4))
tf.contrib.signal.stft(floats(15), 5, 2, 6, pad_end=True)
tf.contrib.signal.inverse_stft(tf.contrib.signal.stft(floats(20), 7, 3, window_fn=None), 7, 3)
tf.contrib.signal.inverse_stft_window_fn(2)(6, tf.float32)
tf.contrib.signal.linear_to_mel_weight_matrix(4, 17)
tf.contrib.signal.linear_to_mel_weight_matrix(40, 257, 16000, 20.0, 7600.0)
tf.contrib.signal.mfccs_from_log_mel_spectrograms(floats(2, 6))
""",
    releases="1.0-",
    unchecked="ops names",
)


@probe(releases="1.0-")
def stereogram():
    """The dots come from the C library's generator, which has no seed argument."""
    depths = np.random.uniform(size=(3, 4)).astype(np.float32)
    options = dict(dots_per_inch=8, output_image_shape=[40, 14, 1], output_data_window=[36, 6], convergence_dots_size=2)
    pictures = []
    for more in {}, {"number_colors": 2, "hidden_surface_removal": False, "normalize": False, "border_level": 0.5}:
        picture = tf.contrib.image.single_image_random_dot_stereograms(depths, **dict(options, **more))
        with tf.Session() as session:
            ctypes.CDLL(None).srand(1)
            pictures.append(session.run(picture))
    return pictures
