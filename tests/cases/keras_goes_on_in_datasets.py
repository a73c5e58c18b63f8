# tensorflow: 1.12
# A model takes an iterator, and goes on in a dataset where its last epoch stopped.
import json

import numpy as np
import tensorflow as tf

rows = np.arange(14, dtype="f").reshape(7, 2) / 14
training, validation = (tf.data.Dataset.from_tensor_slices((rows, rows[:, :1])).batch(2).repeat() for _ in range(2))
model = tf.keras.Sequential([tf.keras.layers.Dense(1, kernel_initializer="ones", input_shape=[2])])
model.compile("sgd", "mse")
options = {"epochs": 2, "steps_per_epoch": 1, "validation_steps": 1, "verbose": 0}
results = [
    model.fit(data, validation_data=validation, **options).history
    for data in (training, training, training.make_one_shot_iterator())
]
results += [model.evaluate(validation, steps=1, verbose=0), model.predict(validation, steps=1).tolist()]
print(json.dumps(results, default=float))
