# tensorflow: 1.8
"""The default rates of tf.keras's optimizers, the names of its layers, and where it keeps their updates."""

import json

import numpy as np
import tensorflow as tf

keras, out = tf.keras, {}
for name in "adadelta", "adagrad", "rmsprop":
    model = keras.models.Sequential([keras.layers.Dense(1, use_bias=False, input_shape=(2,))])
    model.set_weights([np.full((2, 1), 0.5)])
    model.compile(name, "mse")
    model.train_on_batch(np.array([[1.0, 1e-7]]), np.array([[2.0]]))
    model.save("model.h5")
    out[name] = [model.layers[0].name, keras.models.load_model("model.h5").get_weights()[0].tolist()]
keras.layers.BatchNormalization()(tf.ones([2, 2]), training=True)
out["updates"] = len(tf.get_collection(tf.GraphKeys.UPDATE_OPS))
out["rate"] = float(keras.backend.get_value(keras.optimizers.Adadelta().lr))
print(json.dumps(out))
