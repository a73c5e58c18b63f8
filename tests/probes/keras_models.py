"""tf.keras: its layers, losses and optimizers, on given weights. Each model has a graph and a session of its own."""

import contextlib
import functools
import importlib
import json

import numpy as np
import tensorflow as tf
from probing import before, calls

SERIAL = tf.ConfigProto(inter_op_parallelism_threads=1, intra_op_parallelism_threads=1)
CLASSES = np.array([0, 2, 1, 1, 0])
# Two examples saturate an activation wholly. Just short of that, a chance's last bit would decide the loss.
SCALES = np.array([[1], [200], [2], [1], [200]])
WORDS = np.array([[0, 1, 2], [1, 0, 0], [3, 3, 1]])


def keras():
    return tf.contrib.keras if before("1.4") else tf.keras


def numbers(*shape):
    return np.random.RandomState(sum(shape)).uniform(-1, 1, shape).astype(np.float32)


def apart(function):
    """Its arguments in quotes are evaluated there, among the names of Keras."""

    @functools.wraps(function)
    def run(*arguments, **options):
        parts = [keras().layers, keras().optimizers, keras().regularizers, keras().constraints, keras().callbacks]
        names = {name: getattr(part, name) for part in parts for name in dir(part) if name[0] != "_"}
        with tf.Graph().as_default(), contextlib.closing(tf.Session(config=SERIAL)) as session, session.as_default():
            return function(
                lambda text: eval(text, dict(names, keras=keras(), importlib=importlib, K=keras().backend)),
                *arguments,
                **options,
            )

    return run


def chain(layers, shape):
    first = last = keras().layers.Input(shape)
    for layer in layers:
        last = layer(last)
    model = keras().models.Model(first, last)
    weights = [2 * numbers(*value.shape) for value in model.get_weights()]
    model.set_weights([abs(value) if "variance" in one.name else value for one, value in zip(model.weights, weights)])
    return model


@apart
def layers(make, text, *shape, **options):
    """The output, the loss and the moving averages. The first position of the first example is zero."""
    model, x = chain(make("[%s]" % text), shape), 2 * numbers(3, *shape)
    x[0, 0] = 0
    y = model.predict(x)
    model.compile(make("SGD(0.0)"), "mse", metrics=["mae"], sample_weight_mode=options.pop("mode", None))
    step = model.train_on_batch if model.trainable_weights else model.test_on_batch
    return [y, np.array(step(x, 0 * y, **options)), model.get_weights()]


@apart
def fitted(make, loss, activation=None, metrics=("accuracy",), callbacks="", epochs=1, **options):
    model = chain([keras().layers.Dense(3, activation=activation)], (2,))
    losses = [make(text) if "." in text else text for text in [loss] + list(metrics)]
    model.compile(make("SGD(0.1)"), losses[0], metrics=losses[1:])
    y = CLASSES[:, None] if "parse" in loss else np.eye(3)[CLASSES]
    history = model.fit(
        SCALES * numbers(5, 2), y, 3, epochs, 0, make("[%s]" % callbacks), shuffle=False, **options
    ).history
    scores = np.array(model.evaluate(numbers(5, 2), y, 3, 0))
    return [" ".join(sorted(history)), {name: np.array(history[name]) for name in history}, model.get_weights(), scores]


@apart
def optimized(make, optimizer, by="fit"):
    """No gradient reads a weight, so none races with an update."""
    words = keras().layers.Input((3,))
    rows = [keras().layers.Embedding(4, 2)(words) for _ in range(2)]
    model, optimizer = keras().models.Model(words, keras().layers.concatenate(rows)), make(optimizer)
    model.set_weights([numbers(4, 2), 3 * numbers(4, 2)])
    if by in ("fit", "names"):
        model.compile(optimizer, "mse")
        for batch in WORDS, 0 * WORDS + 3, WORDS:
            model.train_on_batch(batch, np.full([3, 3, 4], 9.0))
        return model.get_weights() if by == "fit" else " ".join(sorted(one.name for one in model.optimizer.weights))
    loss = tf.reduce_sum(tf.square(model.output))
    if by == "get_gradients":
        gradients = optimizer.get_gradients(loss, model.weights)
        return tf.get_default_session().run([tf.convert_to_tensor(one) for one in gradients], {words: WORDS})
    step = optimizer.apply_gradients(zip(tf.gradients(loss, model.weights), model.weights))
    keras().backend.get_session(step).run(step, {words: WORDS})
    return model.get_weights()


@apart
def computed(make, text, *shapes):
    return make("K").eval(make("lambda x, y=None: " + text)(*(tf.constant(numbers(*shape)) for shape in shapes)))


@apart
def named(make, text):
    return " ".join(weight.name for layer in chain(make("[%s]" % text), (2, 2)).layers for weight in layer.weights)


@apart
def seeded(make, text, size):
    """The order of the batches, and the masks of a recurrent layer, follow from NumPy's seed."""
    np.random.seed(0)
    model = chain(make("[%s]" % text), (2, 2))
    model.compile(make("SGD(0.0)"), lambda target, output: 0 * output + target[:1])
    losses = []
    watcher = keras().callbacks.LambdaCallback(on_batch_end=lambda batch, logs: losses.append(float(logs["loss"])))
    model.fit(numbers(9, 2, 2), numbers(9, 1), size, 3, 0, [watcher], validation_split=0.3)
    return [losses, np.random.randint(1000)]


@apart
def reported(make):
    """What callbacks and the program are told of two outputs, over batches of unequal size."""
    first, seen = keras().layers.Input((2,)), []
    model = keras().models.Model(first, [make("Dense(1, name='%s')" % name)(first) for name in "ab"])
    model.set_weights([numbers(*value.shape) for value in model.get_weights()])
    model.compile(make("SGD(0.1)"), ["mae", "msle"], metrics=["mae"], loss_weights=[0.5, 2.0])
    names, data = model.metrics_names, (numbers(5, 2), [numbers(5, 1), abs(numbers(5, 1))])
    watcher = keras().callbacks.LambdaCallback(
        on_batch_end=lambda batch, logs: seen.append([logs[one] for one in names])
    )
    history = model.fit(data[0], data[1], 3, 2, 0, [watcher], validation_data=data, shuffle=False).history
    return [np.array(one) for one in (seen, [history[one] for one in sorted(history)], model.evaluate(*data, 3, 0))]


@apart
def spread(make, initializer):
    """The nearest power of two to the deviation, and whether any value is negative."""
    weights = make("K").eval(keras().initializers.get(make(initializer))((60, 100)))
    return [int(np.round(np.log2(weights.std()) + 0.15)), bool(weights.min() < 0)]


@apart
def epochs_by_default(make):
    model = keras().models.Sequential([make("Dense(1, input_shape=(2,))")])
    model.compile("sgd", "mse")
    return len(json.loads(json.dumps(model.fit(numbers(2, 2), numbers(2, 1), verbose=0).history))["loss"])


calls(
    """
layers("<LSTM|GRU|SimpleRNN>(2)", 4, 3)
layers("Masking(), <LSTM(2, return_sequences=True)|Dense(2)>", 4, 3)
layers("Masking(), GlobalAveragePooling1D()", 4, 3) # releases: 1.13-
layers("Masking(), Bidirectional(GRU(2, return_sequences=True))", 4, 3) # releases: 1.3-
layers("Masking(), Bidirectional(GRU(2))", 4, 3) # releases: 1.3-
layers("Masking(), Dense(2)", 4, 3, sample_weight=np.array([2.0, 0, 1]))
layers("<|Masking(), >Dense(2)", 4, 3, mode="temporal", sample_weight=np.arange(12.0).reshape(3, 4) % 3)
layers("Conv2D(2, 2)", 4, 4, 2)
layers("Conv2D(2, 2)", 4, 4, 2, sample_weight=np.array([2.0, 0, 1])) # releases: 1.2-1.14
layers("Conv1D(2, 2, padding='causal', dilation_rate=2)", 4, 3) # releases: 1.12-
layers("BatchNormalization(<|axis=1|trainable=False>)", 4, 3)
layers("BatchNormalization()", 4, 4, 2)
layers("Dense(2, <activity_regularizer=l2(0.1)|kernel_regularizer=l1_l2()|kernel_constraint=unit_norm()>)", 3)
layers("ActivityRegularization(0.1, 0.2)", 3) # releases: 1.3-
layers("<PReLU()|LeakyReLU()|Activation('hard_sigmoid')>", 3)
layers("UpSampling2D(interpolation='bilinear')", 3, 4, 2) # releases: 1.13-
fitted("<mse|msle|hinge|squared_hinge|kld|cosine_proximity>", "softmax")
fitted("cosine", "softmax") # releases: 1.2-1.13
fitted("<binary|categorical|sparse_categorical>_crossentropy", "<softmax|sigmoid>")
fitted("lambda t, y: K.categorical_crossentropy(target=t, output=y, from_logits=True)", "softmax")
fitted("lambda t, y: K.binary_crossentropy(t, y)", "sigmoid", metrics=[]) # releases: 1.4-
fitted("keras.losses.<cosine_proximity|hinge>", "tanh")
fitted("keras.losses.CosineSimilarity()", "tanh") # releases: 1.14-
fitted("mse", "sigmoid", ["cosine_proximity", "hinge", "binary_crossentropy", "categorical_crossentropy", "mape"])
fitted("categorical_crossentropy", "softmax", class_weight={0: 2.0, 1: 0.5, 2: 0.0})
fitted("mae", <sample_weight=np.array([1, 0, 2, 3, 0.5])|validation_split=0.4>)
fitted("mae", "tanh", epochs=5, callbacks="EarlyStopping('loss', 9.0, <0|2>)")
fitted("mae", "tanh", epochs=5, callbacks="ReduceLROnPlateau('loss', 0.5, 1, 0, 'min', 9.0)")
optimized("<SGD|RMSprop|Adagrad|Adadelta>()")
optimized("'<sgd|rmsprop|adagrad|adadelta>'")
optimized("<Adam()|SGD(momentum=0.5)|'rmsprop'>", by="names") # releases: 1.4-
computed("Activation('tanh').apply(x)", (2, 2)) # releases: 1.4-
optimized("importlib.import_module('tensorflow.python.keras.optimizers').Adagrad()"<|, by="names">) # releases: 1.9-
optimized("SGD(0.1, momentum=0.9, nesterov=True)")
optimized("SGD(0.1, <clipnorm=0.5|clipvalue=0.5|clipnorm=2.0, clipvalue=0.3>)"<|, by="get_gradients">) # releases: 1.3-
optimized("SGD(0.1, clipnorm=0.5)", by="apply_gradients") # releases: 1.14-
spread("'<uniform|normal|random_uniform|random_normal|truncated_normal>'")
spread("keras.initializers.<RandomUniform|RandomNormal|TruncatedNormal>(<|seed=1>)")
spread("Embedding(2, 2).embeddings_initializer")
computed("K.batch_dot(x, y, <[3, 3]|2>)", (2, 3, 4, 5), (2, 3, 4, 5))
computed("K.batch_dot(x, y)", (2, 3, 4, 5), (2, 3, 5, 2))
computed("K.batch_dot(x, y, [2, <2|3>])", (2, 3, 4), (2, 3, 4, 4)) # releases: 1.3-
computed("K.batch_dot(x, y, [3, 2])", (2, 3, 5, 4), (2, 3, 4)) # releases: 1.3-
computed("K.batch_dot(x, y, [2, 1])", (2, 3, 4), (2, 4, 2))
computed("K.ctc_decode(K.softmax(9 * x), [5, 2])[0][0]", (2, 5, 3))
computed("K.softmax(x)", (3,))
computed("keras.metrics.top_k_categorical_accuracy(x, y[:, 1:], 2)", (4, 5), (4, 6))
fitted("mse", metrics=["top_k_categorical_accuracy"])
computed("K.switch(x[:, 0] > 0, x, y[:2])", (2, 2), (3, 2)) # releases: 1.5-
named("Dense(1), Dense(1, name='own'), Dense(2), LSTM(1, return_sequences=True), GRU(1)")
named("BatchNormalization(), BatchNormalization()") # releases: 1.4-
named("<Bidirectional(GRU(1))|TimeDistributed(Dense(1))|RNN([GRUCell(1), LSTMCell(1)])>") # releases: 1.9-
fitted("mse", "sigmoid", metrics=["keras.metrics.Precision(name='precision')"]) # releases: 1.13-
seeded("<GRU(1)|Dropout(0.5), LSTM(1, dropout=0.5, recurrent_dropout=0.5)>", <3|9>) # releases: 1.5-
reported() # releases: 1.2-1.12 1.14-
keras().__version__ # releases: 1.4-1.7 1.9-
epochs_by_default()
""",
    releases="1.2-",
)
