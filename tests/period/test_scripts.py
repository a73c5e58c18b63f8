"""Scripts print what they printed on the Python of their time; tools/record_period.py recorded that."""

from pathlib import Path

import pytest

DATA = Path(__file__).with_name("data")
GOLDENS = Path(__file__).parents[1] / "goldens" / "period"


@pytest.mark.parametrize(
    "script", sorted(DATA.glob("python?/*.py")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_script_prints_the_same(script, tf1, tmp_path):
    dialect = "--python2" if script.parent.name == "python2" else "--no-python2"
    result = tf1("run", "--tf", "0.12", dialect, script, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert result.stdout == (GOLDENS / f"{script.parent.name}-{script.stem}.txt").read_text()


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
