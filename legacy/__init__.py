"""Five programs in the idiom of their day. Modules that import no TensorFlow also serve the ports."""
