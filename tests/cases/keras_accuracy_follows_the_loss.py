# tensorflow: 1.12
# "acc" is the accuracy that suits the loss, also where that is given as a function.
import json

import numpy as np
import tensorflow as tf

keras, scores = tf.keras, []
for name, labels in ("sparse_categorical_crossentropy", [0, 1, 2, 0]), ("binary_crossentropy", np.eye(4, 3)):
    model = keras.Sequential([keras.layers.Dense(3, "softmax", kernel_initializer="ones", input_shape=[2])])
    model.compile("sgd", getattr(keras.losses, name), ["acc"])
    scores.append([float(score) for score in model.evaluate(np.ones([4, 2]), np.array(labels), verbose=0)])
same = [keras.losses.get("mse") is keras.losses.mse, model.layers[0].activation is keras.activations.softmax]
print(json.dumps([scores, same, keras.activations.get("relu") is keras.activations.relu]))
