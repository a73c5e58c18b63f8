"""The cuDNN layers agree with the plain ones, to which Keras itself converts their weights."""

import pytest


@pytest.mark.parametrize("package", ["tensorflow.keras", "keras"])
def test_keras_layers_run_without_a_gpu(run_old, package):
    source = f"""
        import numpy as np
        from {package} import Sequential, layers
        def stacked(lstm, gru):
            return Sequential([layers.Bidirectional(lstm, input_shape=(5, 2)), gru])
        x, gates = np.random.RandomState(0).rand(6, 5, 2), dict(recurrent_activation="sigmoid")
        fast = stacked(layers.CuDNNLSTM(4, return_sequences=True), layers.CuDNNGRU(3))
        fast.compile("adam", "mse")
        losses = [fast.train_on_batch(x, np.ones((6, 3))) for _ in range(20)]
        fast.save_weights("fast.h5")
        plain = stacked(layers.LSTM(4, return_sequences=True, **gates), layers.GRU(3, reset_after=True, **gates))
        plain.load_weights("fast.h5")
        print(losses[-1] < losses[0], np.allclose(fast.predict(x), plain.predict(x), atol=1e-6))
    """
    result = run_old(source, tf="1.12")
    assert result.stdout == "True True\n", result.stderr


@pytest.mark.parametrize("release", ["1.1", "1.4", "1.15"])
def test_the_models_that_the_real_keras_uses_take_flat_weights(run_old, release):
    source = """
        import tensorflow as tf
        from tensorflow.contrib.cudnn_rnn.python.ops import cudnn_rnn_ops
        model = cudnn_rnn_ops.CudnnRNNRelu(num_layers=1, num_units=1, input_size=1, input_mode="linear_input")
        outputs, _ = model(tf.ones([2, 1, 1]), input_h=tf.zeros([1, 1, 1]), params=tf.constant([2.0, 3.0, 0.5, 0.5]))
        print(tf.Session().run(outputs).ravel().tolist())
    """
    result = run_old(source, tf=release)
    assert result.stdout == "[3.0, 12.0]\n", result.stderr


def test_a_layer_may_be_built_before_it_is_called(run_old):
    result = run_old("""
        import tensorflow as tf
        layer, inputs = tf.contrib.cudnn_rnn.CudnnLSTM(1, 4), tf.ones([5, 2, 3])
        layer.build(inputs.shape)
        print(layer(inputs)[0].shape, layer(inputs)[0].shape, len(tf.global_variables()))
    """)
    assert result.stdout == "(5, 2, 4) (5, 2, 4) 2\n", result.stderr
