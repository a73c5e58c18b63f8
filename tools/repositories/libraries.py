"""Libraries on TensorFlow, and collections of examples. A made_start.py uses a library as its README does."""

import itertools
from pathlib import Path

from tools.repositories import toy_data as toy
from tools.repositories.catalogue import Program, repository
from tools.repositories.toy_data import chance


def _using(*lines: str, steps: int = 4) -> Program:
    toy.write_lines("made_start.py", ["import numpy as np", "np.random.seed(0)", *lines])
    return Program("made_start.py", steps=steps)


@repository("thushv89/attention_keras", "81c46252b0")
def attention_layer() -> Program:
    for language in "en", "fr":
        toy.write_lines(f"data/small_vocab_{language}.txt", (f"{toy.sentence()} ." for _ in range(400)))
    return Program("train.py", folder="examples/nmt")


@repository("shenweichen/DeepMatch", "6d8209820d")
def matching_models() -> Program:
    return Program("run_dssm_negsampling.py", folder="examples", steps=2)


@repository("shenweichen/GraphNeuralNetwork", "2efb038b15")
def graph_layers() -> Program:
    toy.write_lines(
        "data/cora/cora.content", (f"{node} {toy.joined(toy.floats(9).round())} c{node % 7}" for node in range(2708))
    )
    toy.write_lines("data/cora/cora.cites", map(toy.joined, chance.randint(2708, size=(3000, 2))))
    return Program("run_gcn_cora.py", folder="gnn")


@repository("ShawnyXiao/TextClassification-Keras", "a447bd9b05")
def text_classifiers() -> Program:
    """Keras downloads the reviews again unless they have the right checksum, so its reader is replaced."""
    reviews = "numpy.random.RandomState(0).randint(50, size=(160, 90)).tolist(), numpy.arange(160) % 2"
    settings = (
        "import numpy",
        "from keras.datasets import imdb",
        f"imdb.load_data = lambda num_words: [({reviews})] * 2",
    )
    launcher = Path(toy.write_launcher("main.py", *settings))
    launcher.rename("model/TextCNN" / launcher)
    return Program(launcher.name, folder="model/TextCNN")


@repository("philipperemy/keras-tcn", "32db89d79d")
def temporal_convolutions() -> Program:
    return Program("time_series_forecasting.py", folder="tasks")


@repository("danielegrattarola/keras-gat", "96916cf4d8")
def attention_on_graphs() -> Program:
    return Program("examples/gat.py", steps=2)


@repository("arrigonialberto86/deepar", "fa88f0c9df")
def autoregression() -> Program:
    imports = "from deepar.dataset.time_series import MockTs", "from deepar.model.lstm import DeepAR"
    return _using(*imports, "DeepAR(MockTs(), epochs=50).instantiate_and_fit()")


@repository("cpmpercussion/keras-mdn-layer", "6dc2478af3")
def mixture_densities() -> Program:
    return _using(
        "import keras, mdn",
        "model = keras.Sequential([keras.layers.Dense(8, input_shape=(1,), activation='relu'), mdn.MDN(2, 3)])",
        "model.compile('adam', mdn.get_mixture_loss_func(2, 3))",
        "model.fit(np.random.rand(200, 1), np.random.rand(200, 2))",
    )


@repository("MrGemy95/Tensorflow-Project-Template", "a7e3ce2deb")
def project_template() -> Program:
    return Program("-m mains.example -c configs/example.json", steps=6)


@repository("geffy/tffm", "848eeab363")
def factorization_machines() -> Program:
    return _using(
        "import scipy.sparse, tffm",
        "model = tffm.TFFMClassifier(order=3, rank=4, n_epochs=9, batch_size=20, input_type='sparse', seed=1)",
        "model.fit(scipy.sparse.csr_matrix(np.random.rand(60, 9).round()), np.arange(60) % 2)",
    )


@repository("jfkirk/tensorrec", "3e7dfe8962")
def recommender_framework() -> Program:
    return _using(
        "import tensorrec",
        "data = tensorrec.util.generate_dummy_data(num_users=30, num_items=40, interaction_density=0.1)",
        "tensorrec.TensorRec(loss_graph=tensorrec.loss_graphs.WMRBLossGraph()).fit(*data, n_sampled_items=5)",
    )


@repository("blei-lab/edward", "352596c3bc")
def probabilistic_programs() -> Program:
    return Program("examples/bayesian_nn.py", steps=6)


@repository("thu-ml/zhusuan", "4932e22533")
def bayesian_networks() -> Program:
    return Program("-m examples.toy_examples.gaussian")


@repository("Accenture/AmpliGraph", "07ce70ff9e")
def knowledge_embeddings() -> Program:
    return _using(
        "from ampligraph.latent_features import ComplEx",
        "facts = np.random.randint(9, size=(60, 3)).astype(str)",
        "ComplEx(k=4, batches_count=3, epochs=5, loss='multiclass_nll', regularizer='LP').fit(facts)",
    )


@repository("tensorflow/privacy", "7636945566")
def private_training() -> Program:
    launcher = toy.write_launcher_with_digits("tutorials/mnist_dpsgd_tutorial.py", "tensorflow.keras")
    return Program(f"{launcher} --batch_size 4 --microbatches 2")


@repository("deepmind/graph_nets", "6f33ee4244")
def graph_networks() -> Program:
    return Program("graph_nets/demos/sort.ipynb", steps=6)


@repository("tensorflow/cleverhans", "4030b19615")
def adversarial_examples() -> Program:
    toy.write_mnist("made", train=200)
    launcher = toy.write_launcher(
        "cleverhans_tutorials/mnist_tutorial_tf.py", "import tempfile", "tempfile.tempdir = 'made'"
    )
    return Program(f"{launcher} --nb_filters 4 --batch_size 50 --nb_epochs 1 --noclean_train", steps=6)


@repository("tflearn/tflearn", "5c23566de6")
def high_level_layers() -> Program:
    toy.write_mnist("examples/images/mnist")
    return Program("convnet_highway_mnist.py", folder="examples/images")


@repository("aymericdamien/TensorFlow-Examples", "573b050086")
def beginners_examples() -> Program:
    return Program("examples/3_NeuralNetworks/dynamic_rnn.py")


@repository("chiphuyen/stanford-tensorflow-tutorials", "54c48f5b69")
def course_examples() -> Program:
    return Program("11_char_rnn.py", folder="examples", steps=6)


@repository("Hvass-Labs/TensorFlow-Tutorials", "aa0d6796c6")
def notebook_lessons() -> Program:
    toy.write_mnist("data/MNIST", train=60000, test=10000)
    return Program("03C_Keras_API.ipynb")


@repository("BinRoot/TensorFlow-Book", "446195326e")
def book_examples() -> Program:
    return Program("regression.py", folder="ch10_rnn")


@repository("Lapis-Hong/wide_deep", "e38b17ce57")
def wide_and_deep() -> Program:
    return Program("train.py", folder="python", steps=2)


@repository("easy-tensorflow/easy-tensorflow", "a0f408adac")
def easy_examples() -> Program:
    return Program("main.py", folder="7_Recurrent_Neural_Network/code/05_Many_to_Many")


@repository("caicloud/tensorflow-tutorial", "4024ed047d")
def book_notebooks() -> Program:
    return Program("'10. Estimator-Dataset.ipynb'", folder="Deep_Learning_with_TensorFlow/1.4.0/Chapter10")


@repository("GPflow/GPflow", "44989ecc43")
def gaussian_processes() -> Program:
    """Its later commits are for TensorFlow 2."""
    return _using(
        "import gpflow",
        "model = gpflow.models.GPR(np.random.rand(12, 1), np.random.rand(12, 1), gpflow.kernels.Matern52(1))",
        "gpflow.train.ScipyOptimizer().minimize(model)",
        steps=8,
    )


@repository("tensorforce/tensorforce", "1a73cc5901")
def agent_framework() -> Program:
    return Program("examples/quickstart.py", steps=8)


@repository("qubvel/segmentation_models", "ba5cfca2b3")
def segmenters() -> Program:
    return _using(
        "import segmentation_models as sm",
        "model = sm.Unet('resnet18', encoder_weights=None)",
        "model.compile('Adam', sm.losses.bce_jaccard_loss, [sm.metrics.iou_score])",
        "model.fit(np.random.rand(8, 64, 64, 3), np.random.rand(8, 64, 64, 1).round(), 2)",
        steps=2,
    )


@repository("tensorflow/ranking", "d7008f2360")
def learning_to_rank() -> Program:
    folder = "tensorflow_ranking/examples"
    data = toy.joined(f"--{part}_path {folder}/data/{part}.txt" for part in ("train", "vali", "test"))
    return Program(f"-m tensorflow_ranking.examples.tf_ranking_libsvm {data} --output_dir made --train_batch_size 2")


@repository("bojone/bert4keras", "ee36db1a28")
def transformers_for_keras() -> Program:
    sizes = "vocab_size max_position_embeddings hidden_size intermediate_size".split()
    shape = dict.fromkeys(sizes, 16) | {"num_hidden_layers": 2, "num_attention_heads": 2}
    toy.change_json("made.json", **shape, hidden_act="gelu", hidden_dropout_prob=0.1, initializer_range=0.02)
    return _using(
        "import os",
        "os.environ['TF_KERAS'] = '1'",
        "from bert4keras.bert import build_bert_model",
        "model = build_bert_model('made.json', with_mlm=True)",
        "model.compile('adam', 'sparse_categorical_crossentropy')",
        "words = np.random.randint(16, size=(16, 6))",
        "model.fit([words, 0 * words], words[..., None], 4)",
    )


@repository("CyberZHG/keras-bert", "26bdfe3c36")
def bert_in_keras() -> Program:
    """Its later commits are for TensorFlow 2."""
    return Program("-m demo.load_model.load_and_extract tests/test_checkpoint")


@repository("madalinabuzau/tensorflow-eager-tutorials", "383950cc8b")
def eager_tutorials() -> Program:
    return Program("09_recurrent_neural_networks_for_time_series_regression.ipynb")


@repository("titu1994/tf-eager-examples", "c95a02a96f")
def eager_examples() -> Program:
    toy.made_room_for("images/made")
    return Program(toy.write_launcher_with_digits("scripts/09_vae.py", "tensorflow.python.keras", 400))


@repository("philipperemy/keras-attention-mechanism", "5a07135bdd")
def attention_over_time() -> Program:
    return Program("attention_lstm.py")


@repository("tensorflow/benchmarks", "1c8a3490c0")
def convolution_benchmarks() -> Program:
    sizes = "--model resnet20 --data_name cifar10 --batch_size 4 --num_batches 4 --num_warmup_batches 1"
    places = "--device cpu --local_parameter_device cpu --data_format NHWC"
    return Program(f"tf_cnn_benchmarks.py {sizes} {places}", "scripts/tf_cnn_benchmarks", steps=6)


@repository("tensorflow/adanet", "574d3dc8b3")
def growing_ensembles() -> Program:
    return _using(
        "import adanet, tensorflow as tf",
        "from adanet.examples import simple_dnn",
        "rows = np.random.rand(16, 4).astype('f')",
        "read = lambda: tf.data.Dataset.from_tensor_slices(({'x': rows}, rows[:, :1])).repeat().batch(4)",
        "columns = [tf.feature_column.numeric_column('x', 4)]",
        "generator = simple_dnn.Generator(columns, tf.train.RMSPropOptimizer(0.01), learn_mixture_weights=True)",
        "head = tf.contrib.estimator.regression_head(loss_reduction=tf.losses.Reduction.SUM_OVER_BATCH_SIZE)",
        "adanet.Estimator(head, generator, max_iteration_steps=3, model_dir='made').train(read, max_steps=6)",
        steps=10,
    )


@repository("tensorflow/mesh", "4525df759d")
def split_across_a_mesh() -> Program:
    toy.write_mnist("made", 400, packed=False)
    start = toy.write_launcher("examples/mnist.py", "import sys", "sys.path.append('examples')")
    return Program(f"{start} --data_dir made --model_dir made/out --batch_size 4 --hidden_size 8", steps=6)


@repository("deepmind/interval-bound-propagation", "217a14d126")
def verified_robustness() -> Program:
    start = toy.write_launcher_with_digits("examples/train.py", "tensorflow.keras")
    return Program(f"{start} --output_dir made --batch_size 4 --warmup_steps 1 --rampup_steps 2", steps=10)


@repository("tensorflow/kfac", "62756a95d7")
def kronecker_curvature() -> Program:
    sizes = {"[1000, 500, 250, 30]": "[16, 4]", "[250, 500, 1000]": "[16]"}
    script = toy.write_configured("kfac/examples/autoencoder_mnist.py", sizes)
    start = toy.write_launcher_with_digits(script, "tensorflow.keras", 64)
    return Program(f"{start} --nouse_batch_size_schedule --batch_size 8", steps=8)


@repository("uber/ludwig", "0404cf21ec")
def models_from_a_table() -> Program:
    texts = [toy.sentence() for _ in range(60)]
    toy.write_table("made.csv", text=texts, size=toy.floats(60), kind=chance.choice(["a", "b"], 60))
    text = {"name": "text", "type": "text", "encoder": "rnn", "level": "word"}
    inputs, outputs = [text, {"name": "size", "type": "numerical"}], [{"name": "kind", "type": "category"}]
    toy.change_json("made.yml", input_features=inputs, output_features=outputs, training={"batch_size": 8})
    return Program("-m ludwig.cli train --data_csv made.csv --model_definition_file made.yml")


@repository("asyml/texar", "8c4754b769")
def text_toolkit() -> Program:
    for part, side in itertools.product(["train", "dev", "test"], ["sources", "targets"]):
        toy.write_lines(f"data/toy_copy/{part}/{side}.txt", (toy.sentence() for _ in range(128)))
        toy.write_lines(f"data/toy_copy/train/vocab.{side}.txt", toy.WORDS)
    folder = "examples/seq2seq_attn"
    start = toy.write_launcher(f"{folder}/seq2seq_attn.py", "import sys", f"sys.path.append({folder!r})")
    return Program(f"{start} --config_model config_model --config_data config_toy_copy")


@repository("google/compare_gan", "19922d3004")
def compared_generators() -> Program:
    settings = "--gin_config example_configs/dcgan_celeba64.gin --gin_bindings options.batch_size=2"
    return Program(f"-m compare_gan.main --model_dir made --data_fake_dataset --schedule train {settings}", steps=6)


@repository("kpot/keras-transformer", "b9d4e76c53")
def universal_transformer() -> Program:
    return _using(
        "from example.models import universal_transformer_gpt_model",
        "model = universal_transformer_gpt_model(8, 20, word_embedding_size=16, transformer_depth=2, num_heads=2)",
        "model.compile('adam', 'sparse_categorical_crossentropy')",
        "words = np.random.randint(20, size=(16, 9))",
        "model.fit(words[:, :-1], words[:, 1:, None], batch_size=4)",
    )


@repository("tensorpack/tensorpack", "141ab53cc3")
def tensorpack() -> Program:
    toy.write_mnist("made/mnist_data", 640)
    place = "import os", "os.environ['TENSORPACK_DATASET'] = 'made'"
    return Program(toy.write_launcher("examples/basics/mnist-convnet.py", *place), steps=8)


@repository("tensorflow/lucid", "aba63bdd3d")
def feature_visualization() -> Program:
    return _using(
        "import tensorflow as tf",
        "from lucid.modelzoo.vision_base import Model",
        "from lucid.optvis import param, render",
        "with tf.Graph().as_default() as graph:",
        "  image = tf.placeholder(tf.float32, [None, None, None, 3], 'input')",
        "  tf.nn.relu(tf.nn.conv2d(image, np.random.randn(3, 3, 3, 4).astype('f'), [1] * 4, 'SAME'), 'features')",
        "model = Model()",
        "model._graph_def, model.input_name = graph.as_graph_def(), 'input'",
        "render.render_vis(model, 'features:1', lambda: param.image(32), thresholds=[8], verbose=False)",
    )


@repository("google-research/morph-net", "fb25044ac0")
def shrinking_networks() -> Program:
    return _using(
        "import tensorflow as tf, tensorflow.contrib.slim as slim",
        "from morph_net.network_regularizers import flop_regularizer",
        "images = tf.constant(np.random.rand(4, 8, 8, 3), tf.float32)",
        "with slim.arg_scope([slim.conv2d], normalizer_fn=slim.batch_norm, normalizer_params={'scale': True}):",
        "  logits = slim.conv2d(slim.conv2d(images, 4, 3) + slim.conv2d(images, 4, 1), 2, 3)",
        "flops = flop_regularizer.GammaFlopsRegularizer([logits.op], gamma_threshold=1e-3)",
        "loss = tf.reduce_mean(logits**2) + 1e-5 * flops.get_regularization_term()",
        "step, session = tf.train.MomentumOptimizer(0.01, 0.9).minimize(loss), tf.Session()",
        "session.run(tf.global_variables_initializer())",
        "for _ in range(4): session.run([step, loss, flops.get_cost()])",
    )


@repository("tensorflow/model-optimization", "1c9cbefd13")
def pruning() -> Program:
    script = "tensorflow_model_optimization/python/examples/sparsity/keras/mnist/mnist_cnn.py"
    return Program(toy.write_launcher_with_digits(script, "tensorflow.keras"), steps=8)


@repository("tensorflow/neural-structured-learning", "ce41aacd09")
def adversarial_regularization() -> Program:
    return _using(
        "import neural_structured_learning as nsl, tensorflow as tf",
        "layers = tf.keras.layers",
        "plain = [tf.keras.Input([6], name='feature'), layers.Dense(8, 'relu'), layers.Dense(3, 'softmax')]",
        "settings = nsl.configs.make_adv_reg_config(multiplier=0.2, adv_step_size=0.05)",
        "model = nsl.keras.AdversarialRegularization(tf.keras.Sequential(plain), adv_config=settings)",
        "model.compile('adam', 'sparse_categorical_crossentropy', ['accuracy'])",
        "model.fit({'feature': np.random.rand(16, 6), 'label': np.arange(16) % 3}, batch_size=4)",
    )


def _explaining_a_keras_model(*lines: str) -> Program:
    return _using(
        "from keras import backend, layers",
        "from keras.models import Sequential",
        "model = Sequential([layers.Conv2D(4, 3, activation='relu', input_shape=(8, 8, 3)), layers.MaxPooling2D()])",
        "for layer in layers.Flatten(), layers.Dense(3): model.add(layer)",
        "images = np.random.rand(2, 8, 8, 3)",
        *lines,
        steps=12,
    )


@repository("albermax/innvestigate", "1ed38a3772")
def relevance_propagation() -> Program:
    return _explaining_a_keras_model(
        "import innvestigate",
        "for method in 'gradient', 'guided_backprop', 'deep_taylor', 'lrp.epsilon', 'integrated_gradients':",
        "  innvestigate.create_analyzer(method, model).analyze(images)",
    )


@repository("raghakot/keras-vis", "1eec6f1e60")
def saliency_maps() -> Program:
    return _explaining_a_keras_model(
        "from vis import visualization",
        "visualization.visualize_saliency(model, -1, 1, images[0])",
        "visualization.visualize_cam(model, -1, 1, images[0])",
        "visualization.visualize_activation(model, -1, 1, max_iter=4)",
    )


@repository("marcoancona/DeepExplain", "6ac43e729d")
def attributions() -> Program:
    return _explaining_a_keras_model(
        "from deepexplain.tensorflow import DeepExplain",
        "with DeepExplain(session=backend.get_session()) as explainer:",
        "  for method in 'saliency', 'elrp', 'deeplift':",
        "    explainer.explain(method, model(model.inputs[0]), model.inputs[0], images)",
    )


@repository("tensorflow/gan", "3c66482463")
def gan_estimator() -> Program:
    return _using(
        "import tensorflow as tf, tensorflow_gan as tfgan",
        "from tensorflow_gan.examples.mnist import networks",
        "digits = tf.constant(np.random.rand(4, 28, 28, 1), tf.float32)",
        "parts = networks.unconditional_generator, networks.unconditional_discriminator",
        "model = tfgan.gan_model(*parts, real_data=digits, generator_inputs=tf.random.normal([4, 8]))",
        "loss = tfgan.gan_loss(model, gradient_penalty_weight=1.0)",
        "steps = tfgan.gan_train_ops(model, loss, tf.train.AdamOptimizer(1e-3), tf.train.AdamOptimizer(1e-4))",
        "tfgan.gan_train(steps, 'made', hooks=[tf.train.StopAtStepHook(3)])",
        steps=6,
    )


@repository("keras-team/keras-contrib", "3fc5ef709e")
def keras_contributions() -> Program:
    return _using(
        "from keras import layers, models",
        "from keras_contrib import layers as more, losses, metrics",
        "body = [layers.Embedding(20, 8, mask_zero=True), layers.Bidirectional(layers.LSTM(4, return_sequences=True))]",
        "model = models.Sequential(body + [more.CRF(3, sparse_target=True)])",
        "model.compile('adam', losses.crf_loss, [metrics.crf_viterbi_accuracy])",
        "model.fit(np.random.randint(1, 20, (16, 6)), np.random.randint(3, size=(16, 6, 1)), batch_size=4)",
    )


@repository("qubvel/efficientnet", "aa1edcaa2b")
def efficient_net() -> Program:
    return _using(
        "import efficientnet.tfkeras as nets",
        "model = nets.EfficientNetB0(weights=None, input_shape=(64, 64, 3), classes=3)",
        "model.compile('sgd', 'sparse_categorical_crossentropy', ['accuracy'])",
        "model.fit(np.random.rand(8, 64, 64, 3), np.arange(8) % 3, batch_size=4)",
    )


@repository("danielegrattarola/spektral", "8ccf06a2b1")
def spektral() -> Program:
    return _using(
        "import keras, scipy.sparse",
        "from spektral import layers, utils",
        "links = utils.localpooling_filter(scipy.sparse.csr_matrix(np.random.rand(12, 12).round()))",
        "inputs = [keras.Input([5]), keras.Input([12], sparse=True)]",
        "hidden = layers.GraphConv(8, activation='relu')(inputs)",
        "model = keras.Model(inputs, layers.ARMAConv(3, activation='softmax')([hidden, inputs[1]]))",
        "model.compile('adam', 'sparse_categorical_crossentropy', weighted_metrics=['acc'])",
        "model.fit([np.random.rand(12, 5), links], np.arange(12) % 3, batch_size=12, epochs=4, shuffle=False)",
    )


@repository("stellargraph/stellargraph", "2df801e5ba")
def stellar_graphs() -> Program:
    return _using(
        "import keras, networkx, pandas, stellargraph",
        "from stellargraph import layer, mapper",
        "features = pandas.DataFrame(np.random.rand(34, 5))",
        "graph = stellargraph.StellarGraph(networkx.karate_club_graph(), node_features=features)",
        "generator = mapper.GraphSAGENodeGenerator(graph, 8, [3, 2], seed=1)",
        "batches = generator.flow(list(range(32)), np.eye(2)[np.arange(32) % 2])",
        "inputs, embedding = layer.GraphSAGE([8, 8], batches, dropout=0.3).default_model(flatten_output=True)",
        "model = keras.Model(inputs, keras.layers.Dense(2, activation='softmax')(embedding))",
        "model.compile('adam', 'categorical_crossentropy')",
        "model.fit_generator(batches, shuffle=False)",
    )
