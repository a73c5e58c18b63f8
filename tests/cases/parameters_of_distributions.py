# tensorflow: 1.12
# A distribution can be built again from its parameters, which are the arguments of its constructor.
import json

import tensorflow as tf

kinds, vector, found = tf.contrib.distributions, tf.constant([1.0, 2.0]), []
for made in (
    kinds.MultivariateNormalDiag(vector, vector),
    kinds.MultivariateNormalTriL(vector, tf.diag(vector)),
    kinds.OneHotCategorical(vector),
    kinds.Poisson(vector),
    kinds.Logistic(vector, scale=3.0),
):
    again = type(made)(**made.parameters).copy()
    tensors = [name for name, value in made.parameters.items() if isinstance(value, tf.Tensor)]
    found.append([tensors, tf.Session().run(again.log_prob([0.0, 1.0])).tolist()])
print(json.dumps(found))
