"""A project's module may have the name of a standard one."""

import pytest

SOURCE = """
import pickle
import {name}.parts
import tensorflow as tf
import pdb, fractions, logging.handlers, html.parser
from {name}.parts import Part
print(tf.Session().run(tf.constant({name}.SIZE)), pickle.loads(pickle.dumps(Part())).size, pdb.code.interact.__name__)
"""


@pytest.mark.parametrize("start", [["train.py"], ["-m", "train"], ["-m", "{name}.train"]], ids=" ".join)
@pytest.mark.parametrize("name", ["code", "queue", "dataclasses"])
def test_the_program_gets_its_own_and_libraries_the_standard_one(name, start, tf1, tmp_path):
    (tmp_path / name).mkdir()
    (tmp_path / name / "__init__.py").write_text("SIZE = 3")
    (tmp_path / name / "parts.py").write_text("class Part(object):\n    from . import SIZE as size")
    for folder in tmp_path, tmp_path / name:
        (folder / "train.py").write_text(SOURCE.format(name=name))
    result = tf1("run", "--tf", "1.15", *(word.format(name=name) for word in start), cwd=tmp_path)
    assert result.stdout == "3 3 interact\n", result.stderr


def test_a_folder_at_the_end_of_the_path_hides_nothing(run_old, tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "more" / "fractions.py").write_text("")
    result = run_old("import sys\nsys.path.append('more')\nimport fractions\nprint(fractions.Fraction(2, 4))")
    assert result.stdout == "1/2\n"


def test_python_2_keeps_its_own_names_for_the_standard_ones(run_old, tmp_path):
    (tmp_path / "queue.py").write_text("size = 3")
    assert run_old("import queue, Queue\nprint queue.size, Queue.Queue(2).maxsize", python2=True).stdout == "3 2\n"
