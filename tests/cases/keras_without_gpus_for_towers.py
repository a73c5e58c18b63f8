# tensorflow: 1.12
# Programs import multi_gpu_model, and go on with the plain model where it refuses.
import json

import tensorflow as tf
from tensorflow.keras.utils import multi_gpu_model

model, refusals = tf.keras.Sequential([tf.keras.layers.Dense(2, input_shape=[3])]), []
for gpus in 1, 64, [0], [0, 63]:
    try:
        multi_gpu_model(model, gpus)
    except ValueError:
        refusals.append(gpus)
print(json.dumps(refusals))
