"""The only place that touches private TensorFlow, tf_keras or tf_slim names."""
