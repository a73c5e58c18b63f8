# tensorflow: 1.15
# The augmentation of tf.keras, and a text function whose first parameter has since been renamed.
import json

import numpy as np
import tensorflow as tf

ranges = {"rotation_range": 30, "width_shift_range": 0.3, "shear_range": 20, "zoom_range": 0.3}
generator = tf.keras.preprocessing.image.ImageDataGenerator(**ranges)
moved = next(generator.flow(np.arange(20.0).reshape(1, 4, 5, 1) ** 2, seed=1))
print(json.dumps([moved.ravel().tolist(), tf.keras.preprocessing.text.text_to_word_sequence("One, two")]))
