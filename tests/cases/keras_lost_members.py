# tensorflow: 1.12
"""What tf.keras had for callbacks, for YAML, for functions that only update, and for estimators."""

import json

import numpy as np
import tensorflow as tf

keras = tf.keras
x, y = np.arange(8, dtype="f").reshape(4, 2) / 8, np.float32([[0], [1], [1], [0]])


def model():
    result = keras.Sequential([keras.layers.Dense(1, kernel_initializer="ones", input_shape=(2,))])
    result.compile("sgd", "mse", ["accuracy"])
    return result


estimator = keras.estimator.model_to_estimator(model(), model_dir="model")
rows = tf.estimator.inputs.numpy_input_fn(x, y, batch_size=3, shuffle=False)
callback, updated = keras.callbacks.Callback(), model()
model().fit(x, y, validation_split=0.5, callbacks=[callback], verbose=0)
updates = updated.optimizer.get_updates(tf.reduce_sum(updated.output), updated.trainable_weights)
results = {
    "validation": [array.tolist() for array in callback.validation_data[:2]],
    "yaml": keras.models.model_from_yaml(model().to_yaml()).predict(x).tolist(),
    "update": [keras.backend.function([updated.input], [], updates)([x]), updated.get_weights()[0].tolist()],
    "estimator": {name: float(value) for name, value in estimator.train(rows).evaluate(rows).items()},
}
print(json.dumps(results))
