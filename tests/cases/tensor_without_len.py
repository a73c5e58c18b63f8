# tensorflow: 1.4
"""What libraries relied on: a tensor has no length, True is a dimension, and a collection holds the variable scope."""

import copy
import json

import tensorflow as tf
from tensorflow.python.ops import variable_scope

scope = copy.copy(tf.get_variable_scope())
scope._name = "switched"
tf.get_collection_ref(variable_scope._VARSCOPE_KEY)[0] = scope
noise = tf.get_variable("noise", [2, True])
print(json.dumps([hasattr(tf.ones([2]), "__len__"), noise.name, noise.get_shape().as_list()]))
