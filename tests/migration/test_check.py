import json

import pytest

from tf1compat.cli import main
from tf1compat.migration import data, forms
from tf1compat.names.table import table
from tf1compat.releases import RELEASES, span
from tools import record_private_names

HEAD = "import tensorflow as tf\n"


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(files, *options):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return main(["check", ".", *options]), capsys.readouterr().out

    return run


def test_a_project_that_runs(check):
    status, text = check({"a.py": HEAD + "slim = tf.contrib.slim\nprint slim.conv2d, tf.pack"})
    assert status == 0 and "TensorFlow 0.12" in text and "Python 2 (a.py:3" in text and "Runs" in text.title()


def test_a_blocked_name_has_its_place_through_an_alias(check):
    status, text = check({"a.py": HEAD + "c = tf.contrib\nx = c.tensor_forest.python.tensor_forest.ForestHParams()"})
    assert status == 1 and "a.py:3:5" in text and "locked" in text


def test_a_port_is_told_of_names_and_argument_orders(check):
    status, text = check({"a.py": HEAD + "tf.mul(a, b)\ntf.concat(1, [a, b])\ntf.reverse(a, [True])"}, "--target", "v1")
    assert (
        status == 1
        and text.index("tf.reverse") < text.index("tf.mul -> tf.compat.v1.multiply")
        and "(values, axis)" in text
    )


def test_a_bad_file_is_reported_and_the_rest_go_on(check):
    files = {
        "bad.py": "def (",
        "deep.py": "(" * 999,
        "huge.py": b"#" * 2_000_000,
        "a.py": HEAD + "tf.pack",
        "venv/pyvenv.cfg": "",
        "venv/x.py": "(",
    }
    status, text = check(files)
    assert (
        status == 2 and all(name in text for name in ("bad.py:1", "deep.py", "huge.py", "0.12")) and "x.py" not in text
    )


def test_notebooks_and_json(check):
    cells = [{"cell_type": "code", "source": ["%matplotlib inline\n", HEAD, "tf.contrib.quantize.create_eval_graph()"]}]
    status, text = check({"n.ipynb": json.dumps({"cells": cells, "metadata": {}, "nbformat": 4})}, "--json")
    assert status == 1 and "contrib.quantize" in json.dumps(json.loads(text))


def test_libraries(check):
    text = check({"a.py": HEAD + "import cPickle, imp, never_installed\nprint 1"})[1]
    assert "never_installed" in text and "cPickle" not in text
    assert "numpy.isin" in check({"a.py": HEAD + "import numpy as np\nnp.in1d([], [])"}, "--target", "v1")[1]


def test_only_a_program_without_findings_runs_unchanged(check):
    status, text = check({"a.py": HEAD + "import numpy as np, os.path\nprint(np.float, os.path.join, tf.add)"})
    assert status == 0 and text.endswith("Verdict: runs unchanged.\n")


def findings_of(output):
    return {finding["name"]: finding["kind"] for finding in json.loads(output)["findings"]}


def test_names_that_an_installed_library_lacks(check):
    source = """import numpy as np, scipy.misc
from scipy.ndimage import never_there
import os.nowhere
scipy.misc.imresize, np.lib.no_such_part.x, np.random.RandomState.seed
try:
    from numpy import expected_to_fail
except ImportError:
    pass
if len(os.sep) > 1:
    np.unreached()
"""
    status, output = check({"a.py": HEAD + source}, "--json")
    blocked = dict.fromkeys(["scipy.ndimage.never_there", "os.nowhere", "numpy.lib.no_such_part"], "blocked")
    assert (status, findings_of(output)) == (1, blocked | {"numpy.unreached": "broken-before"})


def test_none_of_the_project_is_run(check, tmp_path):
    trap = "open('ran', 'w')\n"
    check({"a.py": HEAD + "import numpy, helper, secrets\n" + trap, "helper.py": trap, "secrets.py": trap})
    assert not (tmp_path / "ran").exists()


def test_names_that_an_own_module_lacks(check):
    files = {
        "train.py": "import config, net\nconfig.late = 1\nconfig.rate.real, config.late, config.__file__\n"
        "config.smooth, net.build.calls\n",
        "config.py": "rate = 1\n# smooth = 0\n",
        "net/__init__.py": "from .build import build",
        "net/build.py": "def build(): pass",
    }
    status, output = check(files, "--json")
    assert (status, findings_of(output)) == (1, {"config.smooth": "blocked"})


def test_names_that_nothing_defines(check):
    source = "get_ipython().magic('x')\ntry: unicode\nexcept NameError: pass\ndef idle(): typo\nprint(len, __file__)"
    status, output = check({"train.py": source}, "--json")
    assert (status, findings_of(output)) == (1, {"get_ipython": "blocked"})


def test_own_modules_that_are_not_there(check):
    files = {
        "train.py": "from lib import boxes, nms, made_pb2\nfrom lib.boxes import area, volume\nimport lib.absent\n",
        "lib/__init__.py": "",
        "lib/boxes.py": "def area(): pass",
        "lib/nms.pyx": "",
        "lib/made.proto": "",
        "tools/demo.py": "if __name__ == '__main__':\n    import lib.boxes",
    }
    status, output = check(files, "--json")
    blocked = dict.fromkeys(["lib.nms", "lib.made_pb2", "lib.boxes.volume", "lib.absent"], "blocked")
    assert (status, findings_of(output)) == (1, blocked | {"lib": "unverified"})
    assert "with Cython" in output and "with protoc" in output


def test_a_keras_program_uses_tensorflow_and_needs_an_install(check):
    status, text = check({"a.py": "from keras.layers import Dense"})
    assert status == 0 and "Release: TensorFlow" in text and "Run `tf1 install` first" in " ".join(text.split())
    assert "runs unchanged" not in text


PRIVATE = """from tensorflow.python.framework import dtypes
from tensorflow.python.ops import math_ops
math_ops.never_there, math_ops.equal
"""


def test_a_method_of_a_class_that_nothing_uses_does_not_block(check):
    library = HEAD + "class Used:\n def call(self): pass\nclass Idle:\n def call(self): tf.never_there"
    status, output = check({"a.py": "import b\nb.Used().call()", "b.py": library}, "--json")
    assert (status, json.loads(output)["verdict"]) == (0, "may-fail")


def test_a_name_that_is_bound_to_none_is_defined(check):
    status, output = check({"a.py": HEAD + "from b import model", "b.py": "model = None"}, "--json")
    assert (status, json.loads(output)["verdict"]) == (0, "runs")


def test_private_names_are_part_of_the_verdict(check):
    status, output = check({"a.py": PRIVATE}, "--json", "--tf", "0.12")
    assert (status, json.loads(output)["verdict"]) == (0, "unverified")
    assert findings_of(output)["tf.python.ops.math_ops.never_there"] == "unverified"
    assert not any("dtypes" in name for name in findings_of(output))


def test_a_member_of_a_private_class_does_not_block(check):
    source = "from tensorflow.core.protobuf import rewriter_config_pb2\nrewriter_config_pb2.RewriterConfig.OFF\n"
    source += "from tensorflow.python.framework import ops\nops._gradient_registry._registry\n"
    assert check({"a.py": source}, "--tf", "1.15")[0] == 0


def test_private_names_are_looked_up_on_request(check):
    status, output = check({"a.py": PRIVATE}, "--json", "--tf", "1.15", "--load-tensorflow")
    assert (status, findings_of(output)) == (1, {"tf.python.ops.math_ops.never_there": "blocked"})


def test_what_is_chosen_as_it_runs_is_not_vouched_for(check):
    output = check({"a.py": HEAD + "import importlib\nimportlib.import_module(x)\ngetattr(tf.nn, x)"}, "--json")[1]
    assert findings_of(output) == {"importlib.import_module": "unverified", "getattr(tf.nn, ...)": "unverified"}


def test_the_magics_of_a_notebook(check):
    sources = ["%matplotlib inline\n!wget x", "x = 1\n%sql --logdir x", "%%cython\ncdef int x", "%%time\nx = 2"]
    cells = [{"cell_type": "code", "source": source} for source in sources]
    status, output = check({"n.ipynb": json.dumps({"cells": cells, "metadata": {}, "nbformat": 4})}, "--json")
    places = {(one["name"], one["kind"], one["cell"], one["line"]) for one in json.loads(output)["findings"]}
    assert places == {
        ("!command", "unverified", 1, 2),
        ("%sql", "blocked", 2, 2),
        ("%%cython", "blocked", 3, 1),
    }
    assert status == 1


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_the_private_names_that_are_vouched_for_are_served(release):
    listed = {name for name, releases in data.rows("private-names.tsv", 2) if release in span(releases)}
    assert listed - record_private_names.served(listed, release) == set()


def test_explain(capsys):
    assert main(["explain", "tf.contrib.layers.batch_norm"]) == 0 and "BatchNormalization" in capsys.readouterr().out
    assert main(["explain", "tf.contrib.layers.batchnorm"]) != 0 and "batch_norm" in "".join(capsys.readouterr())


def test_every_replacement_exists(plain_python, tmp_path):
    named = {
        name
        for release in RELEASES
        for old, entry in table(release).public.items()
        if entry.kind in ("function", "class")
        for target in forms.TARGETS
        for name in forms.CURRENT_NAME.findall(" ".join(forms.form(old, release, target)[:2]))
        if name in forms.form(old, release, target).code
    }
    (tmp_path / "find.py").write_text(
        "import sys, absl.app, absl.flags, absl.logging, tf_slim, tensorflow as tf, tf_keras.api._v1.keras as legacy\n"
        "for name in sys.stdin.read().split():\n"
        "    spelled = name.replace('tf.compat.v1.keras', 'legacy')"
        ".replace('tf.compat.v1.layers', 'legacy.__internal__.legacy.layers')\n"
        "    try: eval(spelled.replace('tf.compat.v1.nn.rnn_cell', 'legacy.__internal__.legacy.rnn_cell'))\n"
        "    except AttributeError: print(name)\n"
    )
    result = plain_python("find.py", cwd=tmp_path, stdin="\n".join(sorted(named)))
    assert len(named) > 1000 and (result.returncode, result.stdout) == (0, ""), result.stderr


def test_what_an_imported_file_does_as_a_script_does_not_block(check):
    demo = "tf.summary.scalar, tf.stack, tf.layers\nif __name__ == '__main__':\n    tf.scalar_summary('a', 0)"
    status, text = check({"train.py": "import model", "model.py": HEAD + demo}, "--tf", "1.4")
    assert status == 0 and "model.py:4:5" in text
    assert main(["check", "--tf", "1.4", "model.py"]) == 1


def test_a_script_that_runpy_starts_is_not_vouched_for(check):
    assert "runs unchanged" not in check({"start.py": "import runpy\nrunpy.run_path('a')"})[1]
