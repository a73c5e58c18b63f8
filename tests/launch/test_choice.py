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
    ("files", "era"),
    [
        ({"train.py": "tf.Session()"}, "1.15"),
        ({"train.py": "tf.pack([])"}, "0.12"),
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
        ({"train.py": "", "requirements.txt": "numpy\ntensorflow-gpu==1.2.1\n"}, "1.4"),
        ({"train.py": "tf.pack", "pyproject.toml": '[tool.tf1compat]\ntf = "1.3"'}, "1.4"),
    ],
)
def test_era(files, era, settings):
    assert str(settings(files).era) == era


@pytest.mark.parametrize(
    ("line", "cause"), [("tf = 1.10", "in quotes"), ("era = '1.4'", "no setting 'era'"), ("tf = '3'", "unknown")]
)
def test_bad_setting_names_the_file(line, cause, settings):
    with pytest.raises(Error, match=f"pyproject.toml.*{cause}"):
        settings({"train.py": "", "pyproject.toml": f"[tool.tf1compat]\n{line}"})
