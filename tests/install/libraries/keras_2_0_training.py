# tensorflow: 1.3
# requires: keras==2.0.8
"""A convolutional and a recurrent network are fitted from fixed weights, saved, loaded and run."""
import json

import keras
import numpy as np
import tensorflow as tf
from keras import layers

rng = np.random.RandomState(0)
images, words = rng.rand(8, 6, 6, 1), rng.randint(9, size=(8, 5))
labels = keras.utils.to_categorical(rng.randint(3, size=8), 3)
convolutional = [
    layers.Conv2D(3, 3, use_bias=False, input_shape=(6, 6, 1)),
    layers.BatchNormalization(),
    layers.MaxPooling2D(),
    layers.Flatten(),
    layers.Lambda(lambda x: x * 2),
]
recurrent = [layers.Embedding(9, 4, mask_zero=True, input_length=5), layers.Bidirectional(layers.LSTM(3))]
out = {"version": keras.__version__}
for optimizer, stack, x in ("adadelta", convolutional, images), ("adam", recurrent, words):
    model = keras.models.Sequential(stack + [layers.Dense(3, activation="softmax")])
    model.set_weights([rng.rand(*weight.shape) * 0.5 for weight in model.get_weights()])
    model.compile(optimizer, "categorical_crossentropy", metrics=["accuracy"])
    # Otherwise an update may overtake a gradient that reads the same weight, on the old release too.
    model.optimizer.get_gradients = lambda *given, get=model.optimizer.get_gradients: tf.tuple(get(*given))
    history = model.fit(x, labels, batch_size=4, epochs=2, shuffle=False, verbose=0, validation_data=(x, labels))
    model.save("model.h5")
    predicted = keras.models.load_model("model.h5").predict(x[:2])
    out[optimizer] = [{key: list(map(float, values)) for key, values in history.history.items()}, predicted.tolist()]
print(json.dumps(out, sort_keys=True))
