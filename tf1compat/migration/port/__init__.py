"""`tf1 port`: traces a script (tracing/), writes it as TensorFlow 2 (writing/, library/), and proves the result."""
