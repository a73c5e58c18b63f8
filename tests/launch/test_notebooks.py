"""Notebooks under `tf1 run`, `record` and `check`, and in Jupyter."""

import json
import subprocess
import sys

import pytest

import tf1compat

PYTHON_2 = {"kernelspec": {"name": "python2", "language": "python"}}


def write(path, *sources, metadata=PYTHON_2):
    cells = [{"cell_type": "markdown", "source": ["# Title"]}]
    cells += [{"cell_type": "code", "source": source.splitlines(keepends=True), "outputs": []} for source in sources]
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4}))
    return path


def test_cells_run_in_the_notebooks_folder_and_the_file_stays(tf1, tmp_path):
    sources = "import helper\nprint(7 / 2, helper.x)", "x = 1\nfrom __future__ import division\n5", "print 7 / 2, 'é'"
    path = write(tmp_path / "lesson" / "one.ipynb", *sources, "print open('helper.py').read()")
    (tmp_path / "lesson" / "helper.py").write_text("x = 9 / 2")
    before = path.read_bytes()
    result = tf1("run", "lesson/one.ipynb", cwd=tmp_path)
    assert result.stdout == "(3, 4)\n3.5 é\nx = 9 / 2\n", result.stderr
    assert "names a Python 2 kernel" in result.stderr and path.read_bytes() == before


@pytest.mark.parametrize("metadata", [PYTHON_2, {}], ids=["Python 2", "Python 3"])
def test_magics(metadata, tf1, tmp_path):
    write(
        tmp_path / "n.ipynb",
        "%matplotlib inline\n%load_ext autoreload\n%env DEPTH=3\nimport os\nprint(os.environ['DEPTH'])\nos.path?",
        "%%writefile made.py\nvalue = 6 * 7\n",
        "%run made.py\nfor n in range(2):\n    !echo $n {value + n} \\\n  end",
        "found = !ls *.py\nprint(found[0])\ntext = '''\n%kept\n!too'''\nprint(len(text))\nprint(7\n% 4)",
        "%%capture quiet\nprint('hidden')",
        "%%bash\necho from bash",
        "  print(quiet.stdout.upper().strip())\n  !pip install tensorflow==1.4",
        "%%time\nsquare = %time value ** 2\nprint(square)",
        metadata=metadata,
    )
    result = tf1("run", "n.ipynb", cwd=tmp_path)
    lines = [line for line in result.stdout.splitlines() if not line.startswith("Wall time")]
    assert "|".join(lines) == "env: DEPTH=3|3|Writing made.py|0 42 end|1 43 end|made.py|11|3|from bash|HIDDEN|1764"
    assert result.returncode == 0 and "skipped 'pip install" in result.stderr


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\nprint x / 0", 'n.ipynb#cell3", line 2, in <module>\n    print x / 0'),
        ("%%cython\n", "no magic %%cython"),
    ],
)
def test_a_failure_names_its_cell_and_ends_the_run(source, message, tf1, tmp_path):
    write(tmp_path / "n.ipynb", "print 'first'", source, "print 'never'")
    result = tf1("run", "n.ipynb", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, "first\n")
    assert message in result.stderr and "#cell3" in result.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"cells": [\n}', "n.ipynb:2:1: it is not valid JSON"),
        ("[]", "not a notebook"),
        ('{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}', "its language is R"),
    ],
)
def test_what_is_no_python_notebook_is_refused(text, message, tf1, tmp_path):
    (tmp_path / "n.ipynb").write_text(text)
    result = tf1("run", "n.ipynb", cwd=tmp_path)
    assert result.returncode == 2 and message in result.stderr


def test_check_knows_the_dialect_and_the_cell(tf1, tmp_path):
    write(tmp_path / "n.ipynb", "import tensorflow as tf", "tf.mul(1, 2)")
    shown = tf1("check", "n.ipynb", cwd=tmp_path).stdout
    assert "Python 2 (n.ipynb names a Python 2 kernel)" in shown and "n.ipynb, cell 3, has tf.mul" in shown


def test_a_recording_names_the_cell(tf1, tmp_path):
    write(tmp_path / "n.ipynb", "import tensorflow as tf", "print tf.Session().run(tf.constant(7) / 2)")
    result = tf1("record", "-o", "run.h5", "n.ipynb", cwd=tmp_path)
    assert result.stdout == "3\n", result.stderr
    assert "n.ipynb#cell3" in tf1("show", "run.h5", cwd=tmp_path).stdout


@pytest.mark.slow
def test_verify_takes_a_notebook(tf1, tmp_path):
    from tools import old_releases

    sources = "%matplotlib inline\nimport tensorflow as tf", "%%time\nprint tf.Session().run(tf.constant(7) / 2), 'é'"
    write(tmp_path / "n.ipynb", *sources)
    result = tf1("verify", "--python", old_releases.interpreter("0.12-py2"), "n.ipynb", cwd=tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr


def test_activation_in_ipython_translates_later_cells(tmp_path):
    cells = [
        f"import {tf1compat.__name__}; tf1compat.activate('1.15', python2=True)",
        "import cPickle, sys\nprint 7 / 2, sys.version_info[0]",
        "%time x = {'b': 1, 'a': 2}.keys()",
        "from __future__ import print_function",
        "print(x, end='!\\n')\n9 / 2",
    ]
    program = f"import IPython\nfor cell in {cells}: IPython.InteractiveShell.instance().run_cell(cell).raise_error()"
    environment = {"IPYTHONDIR": str(tmp_path), "PATH": ""}
    result = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, cwd=tmp_path, env=environment
    )
    assert result.stdout.startswith("3 2\n") and result.stdout.endswith("['a', 'b']!\nOut[0]: 4\n"), result.stderr
