# tensorflow: 1.4
# contrib.tfprof counts the parameters and float operations of a graph before training.
import json
import tensorflow as tf

images = tf.placeholder(tf.float32, [2, 6, 6, 3])
h = tf.nn.conv2d(images, tf.get_variable("filter", [3, 3, 3, 4]), [1, 1, 1, 1], "SAME")
tf.matmul(tf.reshape(h, [2, 144]), tf.get_variable("top", [144, 5]))
analyzer = tf.contrib.tfprof.model_analyzer
params = analyzer.print_model_analysis(
    tf.get_default_graph(), tfprof_options=analyzer.TRAINABLE_VARS_PARAMS_STAT_OPTIONS
)
work = analyzer.print_model_analysis(tf.get_default_graph(), tfprof_options=analyzer.FLOAT_OPS_OPTIONS)
print(json.dumps({"parameters": params.total_parameters, "flops": work.total_float_ops}, sort_keys=True))
