"""Requirements as people wrote them."""

import sys

import pytest

from tf1compat.errors import Error
from tf1compat.install import fitting, known, old_python, wishes
from tf1compat.install.installer import Installer
from tf1compat.project import requirements
from tf1compat.project.survey import Survey
from tf1compat.releases import Release

SETUP = """
BASE = ['keras==2.2.4']
BASE += ['gym[atari]'] if FULL else []
print 'Python 2'
setup(name='own', install_requires=BASE + ['six>=1.9'], tests_require=['nose'])
"""
ENVIRONMENT = """dependencies:
  - conda-forge::numpy=1.14.2=py36_0
  - scipy=1.1
  - openssl=1.0.2p=h14c3975_0
  - pip:
    - keras==2.2.4
"""


def read(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return [one.name + one.specifier for one in requirements.read(folder).packages]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Keras == 2.2.4  # note", "keras==2.2.4"),
        ("keras=2.2.4", "keras==2.2.4"),
        ("Keras 2.2.4", "keras==2.2.4"),
        ("Keras (2.2.4)", "keras==2.2.4"),
        ("keras 2.1+", "keras>=2.1"),
        ("keras 2.1 or later", "keras>=2.1"),
        ("keras=>2.1", "keras>=2.1"),
        ("keras>=2.1.*", "keras>=2.1"),
        ("keras==2.1.x", "keras==2.1.*"),
        ("keras==2.2.4 \\\n  --hash=sha256:00", "keras==2.2.4"),
        ("pip install -U keras==2.2.4", "keras==2.2.4"),
        ("Package Version\n------- -------\nKeras   2.2.4", "keras==2.2.4"),
        ("numpy==1.14.2+mkl", "numpy==1.14.2"),
        ("certifi @ file:///tmp/build/80754af9/certifi_1/work", "certifi"),
        ("-e git+git://example.org/a/b.git@v1#egg=Keras_contrib-dev", "keras-contrib"),
        ("Install these first, please!\nsix", "six"),
        ("keras==2.2.4\r\n".encode("utf-16"), "keras==2.2.4"),
        ("keras==2.2.4\r".encode("utf-8-sig"), "keras==2.2.4"),
    ],
)
def test_line(tmp_path, line, expected):
    assert read(tmp_path, "requirements.txt", line) == [expected]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("setup.py", SETUP, {"keras==2.2.4", "gym", "six>=1.9"}),
        ("environment.yml", ENVIRONMENT, {"numpy==1.14.2", "scipy==1.1.*", "openssl", "keras==2.2.4"}),
        ("Pipfile", '[packages]\nkeras = "==2.2.4"\ngym = {version = "*"}\n[dev-packages]\nnose = "*"', None),
        ("setup.cfg", "[options]\ninstall_requires =\n  keras==2.2.4\n  gym", None),
    ],
)
def test_file(tmp_path, name, content, expected):
    assert set(read(tmp_path, name, content)) == (expected or {"keras==2.2.4", "gym"})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("requirements.txt", "six\nkeras==", "requirements.txt:2: cannot read the version"),
        ("requirements.txt", "-r other.txt", "requirements.txt:1: there is no file other.txt"),
        ("environment.yml", "dependencies: [", "environment.yml cannot be read"),
    ],
)
def test_refusal_names_the_place(tmp_path, name, content, message):
    with pytest.raises(Error, match=message):
        read(tmp_path, name, content)


def test_files_that_include_each_other_are_read_once(tmp_path):
    (tmp_path / "base.txt").write_text("-r requirements.txt\nsix")
    assert read(tmp_path, "requirements.txt", "-r base.txt\ngym") == ["six", "gym"]


def test_one_of_two_alternatives_is_needed(tmp_path):
    choice = "try:\n    from {} import f\nexcept ImportError:\n    import {}\n"
    (tmp_path / "a.py").write_text(
        "import numpy\n" + choice.format("scipy.misc", "cv2") + choice.format("cupy", "numpy")
    )
    assert Survey(tmp_path).imports.keys() == {"numpy", "scipy"}


@pytest.mark.parametrize(
    ("call", "is_bound"),
    [("sort('cap', ascending=False)", True), ("sort(['a'], inplace=True)", True), ("sort(reverse=True)", False)],
)
def test_a_lost_method_holds_its_library_back(call, is_bound, tmp_path):
    (tmp_path / "main.py").write_text(f"import pandas\nrows.{call}\n")
    assert ("pandas<0.20" in dict(known.bounds(Release(1, 2), Survey(tmp_path)))) == is_bound


def test_an_import_whose_handler_gives_up_is_needed(tmp_path):
    attempt = "try:\n    import {}\nexcept ImportError:\n    print('install it')\n    {}\n"
    endings = {"tqdm": "raise", "jieba": "sys.exit(1)", "cupy": "pass"}
    (tmp_path / "a.py").write_text("".join(attempt.format(*pair) for pair in endings.items()))
    assert Survey(tmp_path).imports.keys() == {"tqdm", "jieba"}


def test_a_freeze_is_known_by_what_nobody_lists_by_hand(tmp_path):
    frozen = "cymem dill en-core-web-sm murmurhash numpy plac preshed six spacy thinc".split()
    (tmp_path / "requirements.txt").write_text("".join(f"{name}==1.0\n" for name in frozen))
    assert not any(listed.is_demand for listed in requirements.read(tmp_path).packages)


@pytest.mark.parametrize(("others", "is_python2"), [("print(1)", True), ("print(1, 2)", False)])
def test_programs_that_suit_both_pythons_have_half_a_vote(others, is_python2, tmp_path):
    for name, line in ("train", "xrange(2)"), ("predict", others), ("plot", others):
        (tmp_path / f"{name}.py").write_text(f"import tensorflow\n{line}")
    assert bool(Survey(tmp_path).python2_reason) == is_python2


@pytest.mark.parametrize("line", ["urllib3 >= 1.2, <2", "urllib3 >=1.2 <2"])
def test_a_name_may_end_in_a_digit(line, tmp_path):
    (tmp_path / "requirements.txt").write_text(line)
    [listed] = requirements.read(tmp_path).packages
    assert (listed.name, listed.specifier) == ("urllib3", "<2,>=1.2")


@pytest.mark.parametrize(("game", "is_atari"), [("PongNoFrameskip-v4", True), ("CartPole-v0", False)])
def test_an_atari_game_gets_its_emulator(game, is_atari, tmp_path):
    (tmp_path / "main.py").write_text(f"import gym\nGAME = '{game}'\nenv = gym.make(GAME)")
    wished = wishes.gather(requirements.read(tmp_path), Survey(tmp_path), Release.of("1.15"), False, ())
    assert ("atari-py" in wished.packages) == is_atari


def test_the_packages_of_the_operating_system_are_not_demanded(tmp_path):
    (tmp_path / "system_requirements.txt").write_text("libboost-dev\n")
    (tmp_path / "python_requirements.txt").write_text("tqdm\n")
    demands = {one.name: one.is_demand for one in requirements.read(tmp_path).packages}
    assert demands == {"libboost-dev": False, "tqdm": True}


def test_a_file_that_was_left_behind_does_not_choose_the_release(tmp_path):
    head = "import tensorflow as tf\n"
    (tmp_path / "stale.py").write_text(head + "tf.scalar_summary('a', tf.concat(3, [x, y]))")
    for name in "first.py", "second.py":
        (tmp_path / name).write_text(head + "tf.concat(axis=3, values=[x, y])")
    (tmp_path / "README.md").write_text("Tested with TensorFlow 1.0.1")
    assert Survey(tmp_path).release()[0] == Release(1, 0)


def test_a_file_that_the_program_imports_is_not_left_behind(tmp_path):
    files = {
        "code/train.py": "from extras import graphs\nfrom extras.early import *\ntf.Session()",
        "code/unused.py": "tf.pack(x)",
        "code/extras/early.py": "def never_called(): tf.mul(x, x)",
        "code/extras/graphs.py": "tf.losses.log_loss(x, x)",
    }
    (tmp_path / "code" / "extras").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / name).write_text(f"import tensorflow as tf\n{text}")
    (tmp_path / "README.md").write_text("TensorFlow (1.4)")
    assert Survey(tmp_path).release()[0] == Release(1, 4)


@pytest.mark.parametrize(
    ("release", "name", "series"),
    [("1.3", "tensorflow-tensorboard", "0.1"), ("1.5", "tensorflow-tensorboard", "1.5"), ("1.8", "tensorboard", "1.8")],
)
def test_tensorboard_is_the_one_that_came_with_the_release(release, name, series, tmp_path):
    (tmp_path / "train.py").write_text("from tensorboard.plugins import projector")
    found = wishes.gather(requirements.read(tmp_path), Survey(tmp_path), Release.of(release), False, ())
    assert list(found.packages) == [name] and found.advice[name][0].specifier == f"=={series}.*"


@pytest.mark.parametrize("python2", [True, False])
def test_python_2_gets_the_backports_that_it_imports(python2, tmp_path):
    (tmp_path / "train.py").write_text("import configparser, os")
    found = wishes.gather(requirements.read(tmp_path), Survey(tmp_path), Release(1, 4), python2, ())
    assert list(found.packages) == ["configparser"] * python2


def test_what_a_readme_says_to_install_comes_if_it_is_imported(tmp_path):
    readme = "Run `pip\xa0install stepper==0.7 demo` first.\n\n    $ sudo pip3 install -U tqdm git+https://a.test/b/c\n"
    (tmp_path / "README.md").write_text(readme)
    (tmp_path / "train.py").write_text("import stepper, tqdm, c, first")
    found = wishes.gather(requirements.read(tmp_path), Survey(tmp_path), Release(1, 4), False, ())
    assert list(found.packages) == ["stepper", "tqdm"] and found.pins["stepper"][0].specifier == "==0.7"


@pytest.mark.parametrize(("release", "is_bound"), [(Release(0, 12), True), (Release(1, 0), False)])
def test_the_first_release_gets_a_numpy_that_takes_floats_as_indices(release, is_bound, tmp_path):
    assert ("numpy<1.12" in dict(known.bounds(release, Survey(tmp_path)))) == is_bound


def test_the_readme_of_the_folder_with_the_code_names_the_release(tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "train.py").write_text("import tensorflow as tf\ntf.Session()")
    (tmp_path / "model" / "README.md").write_text("Tensorflow (version: 1.4)")
    assert Survey(tmp_path).release()[0] == Release(1, 4)


@pytest.mark.parametrize(("call", "package"), [("(40, widgets=w)", "progressbar"), ("(max_value=4)", "progressbar2")])
def test_the_call_tells_which_progress_bar_is_meant(call, package, tmp_path):
    (tmp_path / "train.py").write_text(f"import edward, progressbar\nprogressbar.ProgressBar{call}")
    (tmp_path / "README.md").write_text("- Edward 1.3.1")
    (tmp_path / "requirements.txt").write_text("pytorch>=1.5")
    found = wishes.gather(requirements.read(tmp_path), Survey(tmp_path), Release(1, 1), False, ())
    assert list(found.packages) == ["edward", package] and found.advice["edward"][0].specifier == "==1.3.1"


def test_a_name_that_moved_to_another_module_is_missing(tmp_path):
    (tmp_path / "lib").mkdir()
    for name, source in {"old": "def kept(): ...", "new": "def moved(): ...", "all": "from .new import *"}.items():
        (tmp_path / "lib" / f"{name}.py").write_text(source)
    used = ["lib.old.kept", "lib.old.moved", "lib.new.moved", "lib.all.moved"]
    assert fitting.missing_names(tmp_path, used) == {"lib.old.moved"}


def test_a_package_that_crashes_the_old_python_is_named_and_the_rest_are_tried(tmp_path):
    for name, source in {"tensorflow": "", "crashes": "import os; os.abort()", "fails": "1 / 0"}.items():
        (tmp_path / f"{name}.py").write_text(source)
    python = old_python.OldPython("3.7", tmp_path, Installer(tmp_path, []))
    python.executable = sys.executable
    assert list(python.failing_imports(["json", "crashes", "fails"])) == ["crashes", "fails"]
