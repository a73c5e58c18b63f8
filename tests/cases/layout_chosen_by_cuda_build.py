# tensorflow: 1.15
"""Without a GPU, a model that picks its layout by is_built_with_cuda gets channels_last."""

import json
import numpy as np
import tensorflow as tf

first = tf.test.is_built_with_cuda()
images = tf.constant(np.arange(32, dtype="float32").reshape(1, 4, 4, 2))
maps = tf.transpose(images, [0, 3, 1, 2]) if first else images
maps = tf.layers.max_pooling2d(maps, 2, 2, data_format="channels_first" if first else "channels_last")
print(json.dumps(tf.Session().run(tf.layers.flatten(maps)).tolist()))
