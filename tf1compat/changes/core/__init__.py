"""The changes outside contrib, Keras, tf.layers and the RNN library. They load when TensorFlow starts."""
