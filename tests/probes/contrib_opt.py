"""tf.contrib.opt."""

import numpy as np
import tensorflow as tf
from probing import calls, fed, floats
from tensorflow.contrib import opt


def dense():
    return tf.reduce_sum(tf.square(tf.Variable([1.0, 2.0, 3.0]) - floats(3)))


def sparse():
    return tf.reduce_sum(tf.gather(tf.Variable(tf.ones([4, 2])), fed([0, 2])) * floats(2, 2))


def solved(bounded=False, constrained=False, **options):
    x = tf.Variable(np.array([3.0, -2.0]), trainable=False)
    options.update({"var_to_bounds": {x: (1.5, np.inf)}} if bounded else {})
    options.update({"equalities": [x[0] - 2 * x[1]], "inequalities": [x[1] - 2]} if constrained else {})
    optimizer = opt.ScipyOptimizerInterface(tf.reduce_sum(tf.square(x - [1.0, 0.5])), [x], **options)
    with tf.Session() as session:
        session.run(x.initializer)
        optimizer.minimize(session)
        return session.run(x)


def clipped(loss):
    return opt.VariableClippingOptimizer(
        tf.train.GradientDescentOptimizer(0.1), {tf.trainable_variables()[0]: [1]}, 0.3
    ).minimize(loss)


calls(
    """
opt.<LazyAdam|Nadam|AdaMax|AddSign|PowerSign|RegAdagrad>Optimizer(0.1).minimize(<dense|sparse>())  # steps: 3
opt.LARSOptimizer(0.5, eeta=0.1, use_nesterov=<False|True>).minimize(<dense|sparse>())  # steps: 3
opt.<|Lazy>AdamGSOptimizer(tf.constant(2), 0.1).minimize(<dense|sparse>())  # steps: 2
opt.AdamWOptimizer(0.1, 0.1).minimize(sparse())  # steps: 3
opt.MomentumWOptimizer(0.1, 0.1, 0.9).minimize(tf.Variable(1.0) * floats())  # steps: 3
opt.extend_with_decoupled_weight_decay(tf.train.AdagradOptimizer)(0.1, learning_rate=0.2).minimize(sparse())  # steps: 2
opt.MultitaskOptimizerWrapper(tf.train.MomentumOptimizer(0.1, 0.9)).minimize(dense())  # steps: 2
opt.clip_gradients_by_global_norm([(floats(3), tf.Variable(1.0))], 0.1)
opt.MovingAverageOptimizer(tf.train.GradientDescentOptimizer(0.1), 0.5).minimize(dense())  # unchecked: updated
opt.DropStaleGradientOptimizer(tf.train.GradientDescentOptimizer(0.1), 1).minimize(dense(), tf.train.get_or_create_global_step()).op  # steps: 2; releases: 1.0-
clipped(sparse())
solved(<|bounded=True|constrained=True, method="SLSQP">)  # releases: 1.5-
""",
    unchecked="names ops",
)


def meeting(getter, make_optimizer):
    """One worker's variable, centre and global step through two periods."""
    with tf.variable_scope("", custom_getter=getter):
        variable = tf.get_variable("w", initializer=[1.0, -2.0])
    step = tf.train.get_or_create_global_step()
    optimizer = make_optimizer(getter)
    train = optimizer.minimize(tf.reduce_sum(tf.constant([0.5, 3.0]) * variable), step)
    start = optimizer.get_init_op() if isinstance(getter, opt.ModelAverageCustomGetter) else optimizer.get_init_op(0)
    centre = tf.global_variables("global_center_variable")[0]
    with tf.Session() as session:
        session.run(tf.local_variables_initializer())
        session.run(tf.global_variables_initializer())
        session.run(start)
        return [(session.run(train), session.run([variable, centre, step]))[1] for _ in range(4)]


calls(
    """
meeting(opt.ElasticAverageCustomGetter("/cpu:0"), lambda getter: opt.ElasticAverageOptimizer(tf.train.GradientDescentOptimizer(0.1), 1, getter, 2))
meeting(opt.ModelAverageCustomGetter("/cpu:0"), lambda getter: opt.ModelAverageOptimizer(tf.train.GradientDescentOptimizer(0.1), 1, True, getter, 2))
meeting(opt.AGNCustomGetter("/cpu:0"), lambda getter: opt.AGNOptimizer(tf.train.AdamOptimizer(0.1), 1, getter, 2))
""",
    releases="1.5-",
    unchecked="names ops",
)
