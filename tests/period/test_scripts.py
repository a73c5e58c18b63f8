"""Scripts print what they printed on the Python of their time; tools/record_period.py recorded that."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

from tf1compat.install.lock import Choice, Lock
from tf1compat.releases import Release
from tools import python2_programs

DATA = Path(__file__).with_name("data")
GOLDENS = Path(__file__).parents[1] / "goldens" / "period"


@pytest.mark.parametrize("script", sorted(DATA.glob("[np]*/*.py")), ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_script_prints_the_same(script, tf1, tmp_path):
    dialect = "--python2" if script.parent.name == "python2" else "--no-python2"
    result = tf1("run", "--tf", "0.12", dialect, script, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert result.stdout == (GOLDENS / f"{script.parent.name}-{script.stem}.txt").read_text()


def test_generated_programs_print_what_python_2_printed(tf1, tmp_path):
    recorded = json.loads((GOLDENS / "programs.json").read_text())
    arguments = python2_programs.write_programs(range(len(recorded)), tmp_path)
    result = tf1("run", "--tf", "0.12", "--python2", *arguments, cwd=tmp_path)
    assert json.loads(result.stdout) == recorded, result.stderr


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("gbk", "中文"), ("gbk", "\u8846\u661e"), ("shift_jis", "表示"), ("latin-1", "é"), ("utf-8", "中")],
)
def test_a_plain_literal_holds_the_bytes_of_its_file(encoding, text, tf1, tmp_path):
    """The second byte of 表, and of 昞, is that of a backslash."""
    source = f"# coding: {encoding}\nprint map(ord, '{text}\\n'), map(ord, u'{text}'), '{text}'.decode('{encoding}')\n"
    (tmp_path / "old.py").write_bytes(source.encode(encoding))
    result = tf1("run", "old.py", cwd=tmp_path)
    assert result.stdout == f"{[*text.encode(encoding), 10]} {list(map(ord, text))} {text}\n", result.stderr


def test_a_name_that_is_not_restored_gives_its_replacement(run_old, tf1, tmp_path):
    result = run_old("import pandas as pd\npd.DataFrame().convert_objects()")
    assert "DataFrame.convert_objects is gone" in result.stderr and "pandas.to_numeric" in result.stderr
    assert "pandas.to_numeric" in tf1("check", "script.py", cwd=tmp_path).stdout
    result = run_old("from sklearn.datasets import load_boston")
    assert "ImportError" in result.stderr and "fetch_openml" in result.stderr
    checked = tf1("check", "script.py", cwd=tmp_path)
    assert checked.returncode == 1 and "fetch_openml" in checked.stdout


def test_no_class_of_a_library_is_changed(run_old):
    source = """
        import sys
        def members():
            real = sys.modules
            classes = real["numpy"].ndarray, real["numpy"].float32, real["h5py"].Dataset, real["array"].array
            return [dict(vars(kind)) for kind in classes]
        import array, h5py, numpy
        numpy.ones(1).tostring(), float(numpy.ones(1))
        print({type(one).__module__ for found in members() for one in found.values()} & set(sys.modules) - {"builtins"})
        print([name for found in members() for name in found if name in ("value", "fromstring")])
    """
    modules, added = run_old(source).stdout.splitlines()
    assert "tf1compat" not in modules and added == "[]"


def test_python_3_code_in_a_python_2_project_sees_python_3(run_old, tmp_path):
    (tmp_path / "newer.py").write_text(
        "import sys, six, struct\nprint(f'{sys.version_info[0]} {six.PY2}', struct.pack('b', 65))"
    )
    result = run_old("import sys, six, newer\nprint sys.version_info[0], six.PY2", python2=True)
    assert result.stdout == "3 False b'A'\n2 True\n", result.stderr


def test_a_warning_of_numpy_names_the_users_line(run_old):
    assert "script.py:3: RuntimeWarning" in run_old("import numpy\nx = numpy.zeros(2)\nx[:1] / x[0]").stderr


def test_arithmetic_matches_python_2(run_old):
    result = run_old(
        """
        import json, sys
        for line, shown, text in json.load(open(sys.argv[1])):
            try:
                value = eval(line)
                found = [repr(value), str(value)]
            except (ArithmeticError, ValueError), error:
                found = ['raises', type(error).__name__]
            print 'same' if found == [shown, text] else (line, found, shown, text)
        """,
        python2=True,
        arguments=[GOLDENS / "arithmetic.json"],
    )
    assert set(result.stdout.splitlines()) == {"same"}, result.stderr


@pytest.mark.parametrize(
    "source",
    [
        b"\xef\xbb\xbfprint 7 / 2\n",
        b"if 1:\r\n    print 7 / \\\r\n 2\r\n",
        b"# caf\xe9\nprint 7 / 2",
        b"# coding: latin-1\nprint len('caf\xe9') - 1\n",
    ],
    ids=["BOM", "CRLF", "Latin-1 comment", "coding line"],
)
def test_saved_forms_run_and_are_detected(source, tf1, tmp_path):
    (tmp_path / "old.py").write_bytes(source)
    result = tf1("run", "old.py", cwd=tmp_path)
    assert result.stdout == "3\n" and "Python 2 (old.py:" in result.stderr


def test_traceback_shows_the_users_line(run_old):
    result = run_old("def f((a, b)):\n    print a / b\nf((1, 0))\n", python2=True)
    assert 'script.py", line 2, in f\n    print a / b' in result.stderr and "tf1compat" not in result.stderr


def test_source_in_neither_dialect_gets_its_line(run_old):
    result = run_old("print 1\nx = = 2\n", python2=True)
    assert result.returncode == 1 and 'script.py", line 2' in result.stderr and not result.stdout


def test_an_edited_module_is_translated_again(run_old, tmp_path):
    for number in 7, 9:
        (tmp_path / "helper.py").write_text(f"print {number} / 2\n")
        assert run_old("import helper", python2=True).stdout == f"{number // 2}\n"
    assert {path.name for path in tmp_path.iterdir()} == {"helper.py", "script.py"}


def test_translation_holds_inside_dataset_map(run_old):
    source = """
        import tensorflow as tf
        def halve(x):
            print 'traced'
            return x / 2 + 1 / 2
        print tf.Session().run(tf.data.Dataset.from_tensors(7).map(halve).make_one_shot_iterator().get_next())
    """
    assert run_old(source, python2=True).stdout == "traced\n3\n"


def test_modern_libraries_see_nothing_different(run_old, tmp_path):
    library = tmp_path / "site-packages"
    library.mkdir()
    (library / "modern.py").write_text(
        "import builtins, collections, numpy\n"
        "print(1 / 2, hasattr(numpy, 'float'), hasattr(collections, 'Iterable'), hasattr(builtins, 'xrange'),"
        " hasattr(numpy.ones(1), 'itemset') and numpy.__version__ > '2.3')"
    )
    result = run_old("import numpy; numpy.float; import modern", python2=True, env={"PYTHONPATH": str(library)})
    assert result.stdout == "0.5 False False False False\n", result.stderr


def test_only_old_code_draws_from_the_global_generator_as_it_loads(run_old, tmp_path):
    (library := tmp_path / "site-packages").mkdir()
    for file in library / "modern.py", tmp_path / "helper.py":
        file.write_text("import random\nrandom.random()")
    source = "import random\nrandom.seed(1)\nimport modern, helper\nprint(random.random())"
    stream = random.Random(1)
    assert float(run_old(source, env={"PYTHONPATH": str(library)}).stdout) == [stream.random(), stream.random()][1]


def test_python_2_sorted_the_columns_of_a_dict(run_old):
    source = "import collections, pandas\nrows = [('z', [1]), ('k', [2]), ('b', [3])]\n"
    source += "print list(pandas.DataFrame(dict(rows))), list(pandas.DataFrame(collections.OrderedDict(rows)))"
    assert run_old(source, python2=True).stdout == "['b', 'k', 'z'] ['z', 'k', 'b']\n"


def test_python_3_code_can_still_ask_for_the_check_interval(run_old):
    source = "import sys\ngetattr(sys, 'setcheckinterval')(100)\nsys.argv = ['a']\nprint(sys.modules['sys'].argv)"
    assert run_old(source).stdout == "['a']\n"


@pytest.mark.parametrize(
    ("pandas", "learn", "expected"),
    [("0.22.0", "0.19.1", "ab ab ab 3"), ("0.24.1", "0.20.2", "ba ab ab 3"), ("1.0.5", "0.22.2", "ba ba ba 5")],
)
def test_orders_and_folds_follow_the_versions_in_the_lock(pandas, learn, expected, run_old, tmp_path):
    lock = Lock(tmp_path, Release.of("1.15"), "2019-01-01", "")
    lock.sections["old"] = {"pandas": Choice(pandas, ""), "scikit-learn": Choice(learn, "")}
    lock.write()
    source = """
        import pandas as pd
        from sklearn.model_selection import StratifiedKFold
        parts = [pd.DataFrame([1], columns=[name]) for name in "ba"]
        tables = pd.DataFrame({"b": [1], "a": [2]}), pd.DataFrame([{"b": 1, "a": 2}]), pd.concat(parts)
        print(*map("".join, tables), StratifiedKFold().get_n_splits())
    """
    assert run_old(source).stdout.strip() == expected


def test_a_plot_setting_that_is_lost_says_so(run_old):
    result = run_old("from matplotlib import rcParams\nrcParams.update({'axes.hold': False, 'pgf.debug': False})")
    assert "rcParams['axes.hold']" in result.stderr and "pgf.debug" not in result.stderr


def test_numba_compiles_old_code_or_runs_it_as_python(run_old):
    source = """
        import numba
        import numpy as np
        from numpy import sqrt

        @numba.jit(nopython=True)
        def compiled(x):
            return np.sum(np.ones(2, dtype=np.int)) + sqrt(later(x))

        @numba.autojit
        def later(x):
            return np.max(x)

        @numba.jit
        def plain(x):
            return len(repr(object))

        print(compiled(np.array([9.0])), plain(1))
    """
    result = run_old(source)
    assert result.stdout == "5.0 16\n", result.stderr


def test_the_pillow_of_python_2_rounded_grey_down(run_old):
    """The levels are 0.299 * 200 + 0.587 * 100 + 0.114 * 1 = 118.6, and 0.114 * 7 = 0.8."""
    source = """
        import imageio, numpy, scipy.misc
        from PIL import Image, ImageOps
        picture = Image.fromarray(numpy.uint8([[[200, 100, 1], [0, 0, 7]]]))
        picture.save("a.png")
        greys = picture.convert("L"), ImageOps.grayscale(picture), picture.convert("LA").split()[0]
        greys += scipy.misc.imread("a.png", mode="L"), imageio.imread("a.png", pilmode="L")
        print set(tuple(numpy.ravel(grey).tolist()) for grey in greys)
    """
    result = run_old(source, python2=True)
    assert result.stdout == "set([(118, 0)])\n", result.stderr


def test_a_finalizer_runs_as_the_program_ends(tmp_path):
    (tmp_path / "old.py").write_text(
        "class Log(object):\n"
        "    rows = {'a': 3}\n"
        "    def __del__(self): print self.rows.keys()[0], 7 / self.rows['a']\n"
        "log = Log()\n"
    )
    # In a fresh process, since those of the shared one end without finalizing.
    command = [sys.executable, "-m", "tf1compat", "run", "old.py"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "a 2\n"


@pytest.mark.parametrize(("numpy", "shape"), [("1.14.0", "(3,)"), ("1.16.2", "(3, 1)")])
def test_linspace_of_arrays_follows_the_version_in_the_lock(numpy, shape, run_old, tmp_path):
    lock = Lock(tmp_path, Release.of("1.15"), "2019-01-01", "")
    lock.sections["old"] = {"numpy": Choice(numpy, "")}
    lock.write()
    assert run_old("import numpy as np; print(np.linspace(np.ones(1), 2, 3).shape)").stdout.strip() == shape


def test_python_2_shows_values_of_types_written_in_c(run_old):
    source = "import time, tensorflow as tf\nprint '{}'.format((tf.float32, 1.0)), [time.gmtime(0)]"
    assert run_old(source, python2=True).stdout.startswith("(tf.float32, 1.0) [time.struct_time(tm_year=1970,")
