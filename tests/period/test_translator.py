import ast
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tf1compat.period import loading
from tf1compat.period.python2 import evidence, parsing

SAMPLES = sorted(Path(__file__).with_name("data").glob("python2/*.py"))


def assert_no_line_moved(source, path):
    lines = source.replace(b"\r\n", b"\n").split(b"\n")
    for node in ast.walk(parsing.parse(source, path, python2=True).tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Return | ast.While | ast.Import):
            assert re.match(rb"def|class|return|while|import", lines[node.lineno - 1].split(b"#")[0].strip()) or (
                re.search(rb"[:;]\s*(return|import)", lines[node.lineno - 1])
            ), (path, node.lineno)


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_lines_stay(path):
    assert_no_line_moved(path.read_bytes(), str(path))


def test_columns_stay():
    tree = parsing.parse(b"print `a`, 10L, tf.mul(x)", "file.py", python2=True).tree
    assert [node.col_offset for node in ast.walk(tree) if getattr(node, "id", "") == "tf"] == [16]


@pytest.mark.slow
def test_the_python_2_standard_library_compiles():
    python = shutil.which("python2.7")
    found = python and subprocess.run([python, "-c", "import os; print os.__file__"], capture_output=True, text=True)
    if not found or found.returncode:
        pytest.skip("needs python2.7")
    broken_on_purpose = re.compile(r"bad_?(syntax|coding)|lib2to3/tests/data|site-packages")
    files = [path for path in Path(found.stdout).parent.rglob("*.py") if not broken_on_purpose.search(str(path))]
    assert len(files) > 500
    for path in files:
        loading.translate(path.read_bytes(), str(path), python2=True)
        assert_no_line_moved(path.read_bytes(), str(path))


def test_damaged_source_gives_a_program_or_a_syntax_error():
    draw = random.Random(0)
    pieces = rb"""` ( ) [ , : ; ' " ''' \ print exec lambda def except raise for in 0L 09 ur b >> async""".split()
    pieces += [b"\n", b"\t", b"\0", b"\xff", b"\r", b"\x0c", b"# coding: hex\n", b"(" * 300]
    lines = [line for path in SAMPLES for line in path.read_bytes().splitlines(keepends=True)]
    outcomes = set()
    for _ in range(3000):
        start = draw.randrange(len(lines))
        source = b"".join(lines[start : start + draw.randint(1, 3)])
        for _ in range(draw.randint(1, 3)):
            cut = draw.randrange(len(source) + 1)
            source = source[:cut] + draw.choice(pieces) + source[cut + draw.randrange(4) :]
        try:
            outcomes.add(type(loading.translate(source, "fuzzed.py", python2=True)).__name__)
        except SyntaxError as error:
            assert error.lineno, source
            outcomes.add("SyntaxError")
    assert outcomes == {"code", "SyntaxError"}


@pytest.mark.parametrize(
    ("reached", "others", "reason"),
    [
        ({"main.py": "import lib", "lib.py": "\nprint 'x'"}, {}, "lib.py:2 has a print statement"),
        ({"main.py": "for i in xrange(2): pass"}, {}, "main.py:1 has xrange"),
        ({"main.py": "import cPickle"}, {}, "main.py:1 has import cPickle"),
        ({"main.py": "import sys\nprint >>sys.stderr, 1"}, {}, "main.py:2 has a print statement"),
        ({"main.py": "x = 1 / 2"}, {"test.py": "print x"}, "test.py:1 has a print statement"),
        ({"main.py": "x = 1 / 2"}, {"a.py": "", "b.py": "", "vendor/c.py": "print x"}, None),
        ({"main.py": "print(f'{1 / 2}')"}, {"stray.py": "print x"}, None),
        ({"main.py": "print('a', 1 / 2)"}, {"stray.py": "print x"}, None),
        ({"main.py": "try:\n import cPickle\nexcept ImportError:\n import pickle"}, {}, None),
        ({"main.py": "from six.moves import xrange\nxrange(2)"}, {}, None),
        ({"main.py": "x = counts.keys()[0]"}, {}, "main.py:1 has an index into .keys()"),
        ({"main.py": "x = [loss] + metrics.values()"}, {}, "main.py:1 has a + of .values() and a list"),
        ({"main.py": "x = set(w.values() + b.values())"}, {}, "main.py:1 has a + of .values() and .values()"),
        ({"main.py": "x = [loss] + map(f, rows)"}, {}, "main.py:1 has a + of map() and a list"),
        ({"main.py": "x = np.mean(scores.values())"}, {}, "main.py:1 has an array of .values()"),
        ({"main.py": "x = random.choice(scores.keys())"}, {}, "main.py:1 has a choice from .keys()"),
        ({"main.py": "x = op.values()[0], [loss] + list(metrics.values())"}, {}, None),
        ({"main.py": "x = zip(*rows)[0]"}, {}, "main.py:1 has an index into zip()"),
        ({"main.py": "for i in range(n / 2): pass"}, {}, "main.py:1 has a quotient in range()"),
        ({"main.py": "for i in range(int(n / 2)): list(zip(a, b))[0], op.values()[0]"}, {}, None),
        (
            {"main.py": "def load(p):\n return p.replace('a', 'b')\ntf.py_func(load, [x], [y])"},
            {},
            "main.py:1 has a py_func that takes its bytes for text",
        ),
        ({"main.py": "def load(p):\n return p.decode().split('a')\ntf.py_func(load, [x], [y])"}, {}, None),
        ({"main.py": "def f(async=True): print(1)"}, {}, None),
        ({"main.py": "tf.reduce_sum(x, range(2), keepdims=True)"}, {}, None),
        (
            {"main.py": "tf.reduce_sum(x, range(2), keep_dims=True)"},
            {},
            "main.py:1 has a range() of axes, which the releases with keep_dims took only as a list",
        ),
        ({"main.py": "pickle.load(open(name))"}, {}, "main.py:1 has a pickle in a file that is opened as text"),
        ({"main.py": "pickle.dump(x, open(name, 'wb')), json.load(open(name))"}, {}, None),
    ],
)
def test_the_project_decides_the_dialect(reached, others, reason):
    witnesses = [[evidence.Witness(name, text.encode()) for name, text in files.items()] for files in (reached, others)]
    assert evidence.python2_reason(*witnesses) == reason
