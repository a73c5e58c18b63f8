# tensorflow: 1.15
# requires: tensor2tensor==1.14.1
"""A tiny Transformer of tensor2tensor is trained for three steps from fixed weights."""
import json

import numpy as np
import tensorflow as tf
from tensor2tensor.data_generators import problem_hparams
from tensor2tensor.models import transformer

hparams = transformer.transformer_tiny()
hparams.hidden_size, hparams.filter_size, hparams.num_heads = 8, 16, 2
hparams.layer_prepostprocess_dropout = hparams.attention_dropout = hparams.relu_dropout = 0.0
problem = hparams.problem_hparams = problem_hparams.test_problem_hparams(10, 10, hparams)
rng = np.random.RandomState(0)
features = {name: tf.constant(rng.randint(1, 10, (3, 5, 1, 1)), tf.int32) for name in ("inputs", "targets")}
features["target_space_id"] = tf.constant(1)
model = transformer.Transformer(hparams, tf.estimator.ModeKeys.TRAIN, problem)
loss = model(features)[1]["training"]
tf.train.get_or_create_global_step()
step = model.optimize(loss)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    variables = sorted(tf.trainable_variables(), key=lambda variable: variable.name)
    for variable in variables:
        variable.load(rng.randn(*variable.shape.as_list()) * 0.3, session)
    losses = []
    for _ in range(3):
        losses.append(float(session.run(loss)))
        session.run(step)
print(json.dumps({"losses": losses, "names": [variable.name for variable in variables]}))
