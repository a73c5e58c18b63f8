import subprocess

import pytest

from tf1compat.errors import Error
from tf1compat.launch.choice import choose_settings
from tf1compat.launch.program import Program

HEAD = "import tensorflow as tf\n"


@pytest.fixture
def settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def choose(files):
        for name, text in files.items():
            (tmp_path / name).write_text(HEAD * name.endswith(".py") + text)
        return choose_settings(Program.locate("train.py", False, []))

    return choose


@pytest.mark.parametrize(
    ("files", "release"),
    [
        ({"train.py": "tf.Session()"}, "1.15"),
        ({"train.py": "tf.pack([])"}, "0.12"),
        ({"train.py": "tf.reduce_sum(x, keep_dims=True)"}, "1.15"),
        ({"train.py": "print tf.reduce_sum(x, keep_dims=True)"}, "1.4"),
        ({"train.py": "print tf.reduce_sum(x, keep_dims=True)", "README": "TensorFlow 1.8"}, "1.8"),
        ({"train.py": "print tf.initialize_all_variables()"}, "0.12"),
        ({"train.py": "print tf.initialize_all_variables(), tf.layers.dense"}, "1.15"),
        ({"train.py": "from rl.agents.dqn import DQNAgent"}, "1.14"),
        ({"train.py": "tf.concat(1, [a, b])"}, "0.12"),
        ({"train.py": "import model", "model.py": "tf.nn.seq2seq.rnn_decoder"}, "0.12"),
        ({"train.py": "tf.app.flags.FLAGS._parse_flags()\ntf.layers.dense"}, "1.4"),
        (
            {
                "train.py": "try:\n    f = tf.image_summary\nexcept AttributeError:\n    f = tf.summary.image\n"
                "tf.layers.dense"
            },
            "1.15",
        ),
        ({"train.py": "", "requirements.txt": "numpy\ntensorflow-gpu==1.2.1\n"}, "1.2"),
        ({"train.py": "tf.Session()", "requirements.txt": "numpy==1.14.0\ntensorflow\n"}, "1.12"),
        ({"train.py": "tf.contrib.nccl.all_sum"}, "1.12"),
        ({"train.py": "def loss(labels, inputs): tf.abs\nmodel(softmax_loss_function=loss)"}, "1.1"),
        ({"train.py": "def loss(labels, logits): tf.abs\nmodel(softmax_loss_function=loss)"}, "1.15"),
        ({"train.py": "import sonnet\ntf.Session()", "README.md": "TensorFlow >=1.0"}, "1.12"),
        ({"train.py": "tf.flags.DEFINE_string('log_dir', '', '')"}, "1.13"),
        ({"train.py": "print(tf.flags.FLAGS.__flags)"}, "1.4"),
        ({"train.py": "FLAGS = tf.flags.FLAGS\nprint(FLAGS.__flags, [k for k in FLAGS])", "README": "TF 0.12"}, "1.5"),
        ({"train.py": "print(tf.flags.FLAGS.__flags)\ntf.nn.softmax_cross_entropy_with_logits_v2"}, "1.15"),
        ({"train.py": "o = tf.flags.FLAGS.__flags\nfor k, v in o.items():\n v.value", "README": "TF 0.12"}, "1.5"),
        ({"train.py": "tf.train.match_filenames_once('*')\ntf.global_variables_initializer()"}, "1.0"),
        ({"train.py": "tf.train.match_filenames_once('*')\ntf.local_variables_initializer()"}, "1.15"),
        ({"train.py": "import a\ntf.train.match_filenames_once('*')", "a.py": "tf.local_variables()"}, "1.15"),
        ({"train.py": "tf.Session()", "requirements.txt": "# numpy==1.14.0\ntensorflow\n"}, "1.15"),
        ({"train.py": "tf.Session()", "environment.yml": "dependencies:\n- numpy=1.12.1=py36_0\n"}, "1.5"),
        ({"train.py": "assert '1.4' <= tf.__version__, 'too old'"}, "1.9"),
        ({"train.py": "if tf.__version__ < '1.4.0':\n  raise ImportError"}, "1.9"),
        ({"train.py": "if tf.__version__ < '1.4.0':\n  tf.abs"}, "1.15"),
        ({"train.py": "assert LooseVersion(tf.__version__) >= LooseVersion('1.3')", "README": "TF 1.0"}, "1.3"),
        ({"train.py": "tf.flags.DEFINE_integer('steps', 1e5, '')"}, "1.4"),
        ({"train.py": "from tensorboard.plugins import projector\ntf.Session()", "README.md": "TF 1.2.1"}, "1.5"),
        ({"train.py": "import tensorboard.plugins.image\ntf.Session()", "README.md": "TF 1.2.1"}, "1.3"),
        ({"train.py": "tf.pack(x), tf.mul(x, x), tf.losses.log_loss(x, x)", "README.md": "TensorFlow 1.4"}, "1.4"),
        ({"train.py": "tf.pack(x), tf.mul(x, x), tf.losses.log_loss(x, x)", "README.md": "TensorFlow >= 1.0"}, "1.0"),
        ({"train.py": "tf.pack(x), tf.mul(x, x), tf.losses.log_loss(x, x)"}, "0.12"),
        ({"train.py": "tf.pack(x), tf.concat([x], 0), tf.losses.log_loss(x, x)", "README.md": "TF 0.12"}, "1.0"),
        ({"train.py": "import tensorflow.keras as kr", "README.md": "TensorFlow 1.3"}, "1.9"),
        ({"train.py": "from tensorflow import keras\nkeras.layers", "README.md": "TensorFlow 1.3"}, "1.4"),
        ({"train.py": "tf.contrib.rnn.MultiRNNCell([cell] * 2)"}, "1.0"),
        ({"train.py": "tf.Session()", "README.md": "Needs [TensorFlow](http://x.org) 1.8.0 and CUDA 9.0"}, "1.8"),
        ({"train.py": "tf.Session()", "README.md": "**TensorFlow Version used in the tutorials - 1.7**"}, "1.7"),
        ({"train.py": "tf.Session()", "README.md": "The TensorFlow version is 1.6, Keras 1.2"}, "1.6"),
        ({"train.py": "tf.Session()", "README.md": "A TensorFlow version of Keras 1.2"}, "1.15"),
        ({"train.py": "import tensorflow.contrib.eager as tfe"}, "1.14"),
        ({"train.py": "from tensorflow.python.layers import base\ntf.Session()", "README.md": "TF 1.1"}, "1.1"),
        ({"train.py": "tf.data.Dataset", "README.md": "- tensorflow-gpu >= 1.0"}, "1.4"),
        ({"train.py": "tf.Session()", "README.md": "TensorFlow 1.3", "requirements.txt": "tensorflow==1.9"}, "1.9"),
        ({"train.py": "tf.pack", "pyproject.toml": '[tool.tf1compat]\ntf = "1.3"'}, "1.3"),
    ],
)
def test_release(files, release, settings):
    assert str(settings(files).release) == release


@pytest.mark.parametrize(
    ("line", "cause"), [("tf = 1.10", "in quotes"), ("era = '1.4'", "no setting 'era'"), ("tf = '3'", "unknown")]
)
def test_bad_setting_names_the_file(line, cause, settings):
    with pytest.raises(Error, match=f"pyproject.toml.*{cause}"):
        settings({"train.py": "", "pyproject.toml": f"[tool.tf1compat]\n{line}"})


@pytest.mark.parametrize(("graph", "release"), [(b"", "1.6"), (b"\n\x10*\x051.2.12\x07unknown", "1.2")])
def test_history_dates_a_project(graph, release, settings, tmp_path):
    (tmp_path / "train.py").write_text(HEAD + "tf.Session()")
    (tmp_path / "model.meta").write_bytes(graph)
    commit = ["-c", "user.name=a", "-c", "user.email=a@example.org", "commit", "-m", "x", "--date=2018-03-10T12:00"]
    for words in ["init"], ["add", "."], commit:
        subprocess.run(["git", *words], check=True, capture_output=True)
    assert str(settings({}).release) == release


def test_a_port_beside_the_program_is_no_evidence(settings, tmp_path):
    (tmp_path / "ported").mkdir()
    port = {f"ported/{name}": "tf.compat.v1" for name in ("golden.npz", "model.py", "test_model.py", "weights.py")}
    assert str(settings({"train.py": "print tf.reduce_sum(x, keep_dims=True)", **port}).release) == "1.4"


@pytest.mark.parametrize(
    ("files", "is_python2"),
    [
        ({"README.md": "* TensorFlow (1.0 or later)\n* python 2.7"}, True),
        ({"README.md": "Tested with [Python](https://python.org) **2.7.12**"}, True),
        ({"environment.yml": "dependencies:\n  - python=2.7"}, True),
        ({"Pipfile": '[requires]\npython_version = "2.7"'}, True),
        ({"README.md": "Python 2.7 or 3.3+"}, False),
        ({"README.md": "Python 2/3"}, False),
        ({"README.md": "Python (verified on 3.5.2, and not with Python 2!)"}, False),
        ({"README.md": "Python 2.7", "train.py": "from itertools import zip_longest"}, False),
        ({"README.md": "Python 2.7, or run `python3 train.py`"}, False),
        ({"README.md": "python 2_linear_model.py\npython 2-layers.py\npython 2.py\npython train.py 2"}, False),
        ({"README.md": "Learning Python (2016)"}, False),
        ({"README.md": "Python 2.7", "train.py": "print(f'{1}')"}, False),
        ({"README.md": "Python 2.7", "train.py": "print('loss', 1)"}, False),
    ],
)
def test_a_project_that_names_only_python_2_is_taken_at_its_word(files, is_python2, settings):
    assert bool(settings({"train.py": "tf.Session()"} | files).python2) == is_python2


@pytest.mark.parametrize(
    ("body", "is_python2"),
    [
        ("sizes = map(int, words); len(sizes)", True),
        ("names = words.keys(); names.sort()", True),
        ("order = range(9); np.random.shuffle(order)", True),
        ("np.array(map(float, words))", True),
        ("[0] + range(3)", True),
        ("from six.moves import xrange; words.iteritems()", True),
        ("import six; six.iteritems(words)", False),
        ("sizes = map(int, words); sizes = list(sizes); len(sizes)", False),
        ("order = range(9); order[1], len(order)", False),
        ("words = words or 1; words = zip(a, b); words[0]", False),
    ],
)
def test_an_iterator_that_is_used_as_a_list_shows_python_2(body, is_python2, settings):
    assert bool(settings({"train.py": f"def main(words):\n    {body}"}).python2) == is_python2


@pytest.mark.parametrize("line", ["from tools import words", "import tools.words", "from tools.words import count"])
@pytest.mark.parametrize("is_package", [False, True])
def test_only_python_3_imports_from_a_plain_folder(line, is_package, settings, tmp_path):
    (tmp_path / "tools").mkdir()
    files = {"train.py": line, "tools/words.py": "def count(words):\n    return words.iteritems()"}
    assert bool(settings(files | ({"tools/__init__.py": ""} if is_package else {})).python2) == is_package


@pytest.mark.parametrize("version", ["0.11", "0.12"])
def test_averages_of_tensors_were_not_debiased_before_0_12(version, run_old):
    source = """
        import tensorflow as tf
        for reuse in False, True:
            with tf.variable_scope("net", reuse=reuse):
                averages, mean = tf.train.ExponentialMovingAverage(0.75), tf.constant(8.0)
                update = averages.apply([mean])
        with tf.Session() as session:
            session.run(tf.initialize_all_variables())
            session.run(update)
            print(session.run(averages.average(mean)))
    """
    result = run_old(source, version)
    assert result.stdout == "2.0\n" if version == "0.11" else "give --tf 0.11" in result.stderr


def test_tf_keras_may_be_put_in_the_place_of_keras(run_old):
    source = """
        import sys
        import tensorflow as tf
        sys.modules["keras"] = tf.keras
        import keras.backend
        from keras.layers import *
        print(Dense is tf.keras.layers.Dense, keras is tf.keras)
    """
    assert run_old(source).stdout == "True True\n"
