"""Variables, scopes, initializers and random ops."""

import numpy as np
import tensorflow as tf
from probing import calls, fed, floats, ints, probe


def made(initializer, *shape, **options):
    return tf.get_variable("w", shape, initializer=initializer, **options)


def assigned(operation, *arguments):
    return operation(tf.Variable([[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]], trainable=False), *arguments)


calls("""
tf.Variable(<tf.zeros([10])|tf.zeros([100, 20])|0|0.5|np.ones(2)|[1, 2]|tf.random_normal([2, 2])|lambda: tf.random_normal([2])>)
tf.Variable(<1|tf.ones([2])>, <False|name="v"|dtype=tf.float32|collections=["local_variables"]>)
tf.Variable(tf.Variable(tf.random_normal([2])).initialized_value()<| * 2>)
tf.Variable(tf.Variable([1.0]) * 2)  # releases: 1.0-
tf.Variable([1.0], use_resource=True) * floats(1)  # releases: 1.5-
[tf.Variable([1.0]).<value|read_value|initialized_value>()]
tf.get_variable("w", <[3, 4]|[3]|[]|[2, 2, 3, 2]|3>)
tf.get_variable("w", [2], <tf.float64|tf.int32|tf.bool>, trainable=False)
tf.get_variable("w", initializer=<tf.random_normal([2])|np.ones(2, np.float32)|1.0|[1.0, 2.0]>)
tf.get_variable("w", [2], regularizer=tf.nn.l2_loss)
tf.convert_to_tensor(tf.get_variable("w", [4, 2], partitioner=tf.fixed_size_partitioner(2)))
tf.convert_to_tensor(tf.get_variable("in_parts", [4, 4], initializer=<tf.initializers.identity()|tf.glorot_uniform_initializer(3)|tf.variance_scaling_initializer(seed=3)>, partitioner=tf.fixed_size_partitioner(2)))
tf.get_local_variable("w", [2])
made(tf.<random_normal|truncated_normal|random_uniform|uniform_unit_scaling|orthogonal|glorot_uniform|glorot_normal|variance_scaling|ones|constant>_initializer(), <3, 4|4, 3|2, 2, 2, 3>)
made(tf.<random_normal|truncated_normal>_initializer(<0.5, 0.02|stddev=0.1, seed=4>), 3)
made(tf.random_uniform_initializer(<-0.1, 0.1|maxval=3|seed=1>), 3)
made(tf.uniform_unit_scaling_initializer(1.43), <3|3, 2>)
made(tf.orthogonal_initializer(2.0<|, seed=3>), 3, 3)
made(tf.variance_scaling_initializer(2.0, <"fan_in"|"fan_avg"|"fan_out">, <"normal"|"uniform">), 3, 2)
made(tf.initializers.<random_normal|zeros|ones|identity|he_normal|he_uniform|lecun_normal|glorot_normal>(), 3, 2)
made(tf.constant_initializer(<0.1|[1, 2]|[1, 2, 3, 4]|np.eye(2)|[1] * 5>), 2, 2)
made(tf.constant_initializer(0.0), 3000)
made(tf.zeros_initializer, <2|3000>)
made(<tf.zeros_initializer()|tf.ones_initializer>, <2|3000>)  # releases: 1.0-
made(tf.ones_initializer(), 3000)
made(tf.random_normal_initializer(), 2, dtype=tf.float64)
tf.<random_normal|truncated_normal|random_uniform|zeros|glorot_uniform>_initializer()([2, 2])
assigned(tf.<assign|assign_add|assign_sub>, floats(3, 2))  # steps: 2
assigned(tf.scatter_<update|add|sub|mul|div|max>, [2, 0], floats(2, 2))
assigned(tf.scatter_nd_<update|add|sub>, [[2, 0]], floats(1))
tf.Variable(1.0, False).<assign|assign_add|assign_sub>(2.0)
tf.Variable([1.0, 2.0], False)[1].assign(5.0)
tf.count_up_to(tf.Variable(0, False), 5)  # steps: 2
tf.is_variable_initialized(tf.Variable(1.0))
tf.report_uninitialized_variables([tf.Variable(1.0)])
[tf.Variable(1.0), tf.<global_variables_initializer|initialize_all_variables|local_variables_initializer|initialize_local_variables|initialize_all_tables|tables_initializer>().name]
tf.<variables_initializer|initialize_variables>([tf.Variable(1.0)]).name
[tf.Variable(1.0), tf.Variable(2.0, False), tf.<global_variables|all_variables|trainable_variables|local_variables|model_variables|moving_average_variables>()]
[tf.add_to_collection("things", floats(2)), tf.get_collection("things"), tf.get_collection_ref("things")]
tf.random_<normal|uniform>(<[3]|[]|[2, 2]|ints(1, low=2)|[ints(low=2), 1]>)  # steps: 2
tf.<random_normal|truncated_normal|random_uniform>([3], <0.5, 2.0|dtype=tf.float64|seed=5|seed=0|name="noise"|floats(), 3>)
tf.random_uniform([5], <0, 10|-3, 3>, tf.<int32|int64>)
tf.random_uniform([3], <maxval=1|minval=0.0, maxval=1.0|maxval=4>)
tf.random_shuffle(ints(6, high=99))  # steps: 2
tf.random_gamma([3], <0.5|2.0>)
tf.random_poisson(<2.0|20.0>, [4])
tf.<multinomial|random.categorical>(floats(2, 4), 5)  # steps: 2
tf.random.stateless_<uniform|normal>([3], [1, 2])
[tf.set_random_seed(<0|123|2 ** 33|-1>), tf.random_normal([2])]
[tf.set_random_seed(<0|123>), tf.random_normal([2], seed=0)]  # releases: 1.0-
""")


@probe()
def scopes_and_reuse():
    with tf.variable_scope("a", initializer=tf.truncated_normal_initializer(stddev=0.1)) as scope:
        first = tf.get_variable("w", [2])
        with tf.variable_scope(None, "layer"):
            tf.get_variable("b", [1])
        with tf.variable_scope(None, "layer"):
            tf.get_variable("b", [1])
    with tf.variable_scope(scope, reuse=True):
        again = tf.get_variable("w") * 2
    with tf.variable_scope("a"):
        tf.get_variable_scope().reuse_variables()
        return first, again, tf.get_variable("w") + tf.Variable(1.0)


@probe(releases="1.0-")
def automatic_reuse():
    with tf.variable_scope("a", reuse=tf.AUTO_REUSE):
        return tf.get_variable("w", [2]) + tf.get_variable("w", [2])


@probe()
def second_variable_of_a_name():
    return tf.get_variable("w", [2]), tf.get_variable("w", [2])


@probe()
def template():
    layer = tf.make_template("layer", lambda x: x * tf.get_variable("w", [2]))
    return layer(floats(2)), layer(floats(2))


@probe()
def variable_op_scope():
    with tf.variable_op_scope([floats(2)], None, "default"):
        return tf.get_variable("w", [2]) * 2


@probe()
def kinds_of_variable():
    variable = tf.Variable([1.0], name="v")
    return isinstance(variable, tf.Variable), variable.dtype.name, variable.name


@probe()
def variable_made_in_a_loop():
    def body(i, x):
        return i + 1, x * tf.get_variable("w", [2])

    return tf.while_loop(lambda i, x: i < 2, body, [tf.constant(0), floats(2)])[1]


@probe("1.7-", unchecked="ops")
def gain_of_an_orthogonal_filter():
    return tf.norm(tf.contrib.framework.convolutional_delta_orthogonal(4.0, seed=1)([3, 3, 1, 1]))


@probe()
def a_dimension_is_unequal_to_a_word():
    return fed(bool(tf.Dimension(3) == "auto"))


@probe("1.4-", unchecked="ops")
def a_resource_variable_is_a_variable():
    return fed(isinstance(tf.get_variable("v", [1], use_resource=True), tf.Variable))
