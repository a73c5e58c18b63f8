"""`tf1 install` against a local index."""

import os
import shutil
import tomllib

import pytest

from tf1compat.install import current_packages, environments
from tf1compat.install.installer import Installer


@pytest.fixture
def command(tf1, project):
    return lambda *words, cwd=project: tf1(*words, cwd=cwd, env=dict(os.environ))


def write(folder, requirements, source=""):
    (folder / "requirements.txt").write_text(requirements)
    (folder / "main.py").write_text(source)


def versions(folder, section="period"):
    table = tomllib.loads((folder / "tf1.lock").read_text()).get(section, {})
    return {name: choice["version"] for name, choice in table.items()}


@pytest.mark.parametrize(
    ("requirements", "expected"),
    [
        ("tensorflow-gpu==1.4.0\noldlib\nlogging", {"oldlib": "1.0", "helper": "0.1"}),
        ("tensorflow==1.15.2\noldlib\ngast==0.2.2", {"oldlib": "1.5", "helper": "0.2"}),
        ("oldlib==1.0\noldlib==1.5\nhelper==3.0", {"oldlib": "1.0", "helper": "3.0"}),
        ("latecomer", {"latecomer": "1.0"}),
    ],
)
def test_pure_packages_come_at_their_pin_or_of_the_day(command, project, requirements, expected):
    write(project, requirements)
    result = command("install")
    assert result.returncode == 0, result.stderr
    assert versions(project) == expected


@pytest.mark.parametrize(
    ("pin", "name", "version"),
    [("", "second", "2.0"), ("", "third", "3.0"), ("", "first", "1.0"), ("", "none", "2.0"), ("==2", "third", "2.0")],
)
def test_an_unpinned_library_has_the_names_that_the_code_uses(command, project, pin, name, version):
    write(project, f"tensorflow==1.4\ngrowing{pin}", f"import growing\ngrowing.{name}")
    assert command("install").returncode == 0
    assert versions(project) == {"growing": version}


def test_imports_are_added_only_if_well_known(command, project, index):
    write(project, "", "import easydict, stranger")
    result = command("install")
    assert versions(project) == {"easydict": "1.9"}
    assert "stranger (main.py:1)" in result.stdout
    assert not any("stranger" in path for path in index.requests)


def test_old_packages_are_old_code_and_native_ones_are_current(command, project):
    source = "import oldlib, compiled\nprint(oldlib.kind, compiled.version, compiled.is_old)"
    write(project, "tensorflow==1.4\noldlib\ncompiled==1.0", source)
    assert "`tf1 install`" in command("run", "main.py").stderr
    assert "Run `tf1 install` first" in " ".join(command("check", ".").stdout.split())
    assert command("install").returncode == 0
    assert sorted(path.name for path in project.iterdir()) == ["main.py", "requirements.txt", "tf1.lock"]
    assert "tf1 install" not in command("check", ".").stdout
    (inner := project / "inner").mkdir()
    (inner / "parent.py").write_text("import subprocess, sys\nsubprocess.run([sys.executable, '../main.py'])")
    for script in "../main.py", "parent.py":
        result = command("run", script, cwd=inner)
        assert result.stdout == "float 4.0 False\n", result.stderr


@pytest.mark.parametrize(("package", "status"), [("compiled", 0), ("helper", 2)])
def test_a_version_that_the_index_lacks_is_an_error_only_if_it_would_be_used(command, project, package, status):
    write(project, f"tensorflow==1.15\n{package}==0.0.7", f"import {package}")
    assert command("install").returncode == status


def test_a_library_that_only_python_2_can_run_gets_python_2(command, project):
    write(project, "tensorflow==1.4\nlonglib", "import longlib\nprint longlib.half")
    assert command("install").returncode == 0
    assert command("run", "main.py").stdout == "1\n"


def test_second_run_is_offline_and_a_colleague_gets_the_same(command, project, index, monkeypatch, tmp_path):
    write(project, "oldlib", "import helper\nprint(helper.version)")
    command("install")
    asked = len(index.requests)
    assert "Already installed" in command("install").stdout
    assert len(index.requests) == asked
    other = shutil.copytree(project, tmp_path / "other")
    # As if the choice had been made when the index had no more than this.
    (other / "tf1.lock").write_text((project / "tf1.lock").read_text().replace('"0.2"', '"0.1"'), newline="\r\n")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "other-cache"))
    assert "run `tf1 install`" in command("run", "main.py", cwd=other).stderr
    assert command("install", cwd=other).returncode == 0
    assert command("run", "main.py", cwd=other).stdout == "0.1\n"


def test_failed_run_leaves_the_last_good_environment(command, project):
    write(project, "oldlib", "import oldlib\nprint(oldlib.version)")
    command("install")
    lock = (project / "tf1.lock").read_text()
    (project / "requirements.txt").write_text("oldlib==1.0\nabsent==1.0")
    result = command("install")
    assert result.returncode == 2
    assert "requirements.txt:2" in result.stderr and "--without absent" in result.stderr
    assert (project / "tf1.lock").read_text() == lock
    result = command("run", "main.py")
    assert result.stdout == "1.5\n" and "requirements.txt has changed" in result.stderr
    (remains := environments.home() / "built-by-a-killed-run").mkdir()
    assert command("install", "--without", "absent").returncode == 0
    assert not remains.exists()
    assert "Already installed" in command("install").stdout


def test_an_environment_that_a_program_uses_is_not_cleared_away(command, project):
    write(project, "helper", "import helper")
    assert command("install").returncode == 0
    in_use = environments.built(environments.find_lock(project))
    for _ in range(2):
        assert command("install", "--refresh").returncode == 0
    assert environments.built(environments.find_lock(project)) != in_use and in_use.has("helper")


def test_freeze_gives_only_what_the_code_needs(command, project):
    machine = "pkg-resources==0.0.0 python-apt==1.1.0b1+ubuntu0.16.4.1 ufw==0.35 pytz==2018.3 werkzeug==0.14.1"
    machine += " certifi==2018.1.18 stranger==1.0 oldlib==1.5 helper==0.1 jupyter==1.0.0"
    write(project, machine.replace(" ", "\n"), "import oldlib")
    assert command("install").returncode == 0
    assert versions(project) == {"oldlib": "1.5", "helper": "0.1"}


def test_package_of_setup_py_is_importable_from_a_subfolder(command, project):
    (project / "setup.py").write_text("raise SystemExit('it was run')\nsetup(install_requires=['helper<0.2'])")
    for folder, name, source in ("own", "__init__.py", "import helper"), ("samples", "a.py", "import own"):
        (project / folder).mkdir()
        (project / folder / name).write_text(source)
    assert command("install").returncode == 0
    assert versions(project) == {"helper": "0.1"}
    assert command("run", "samples/a.py").returncode == 0


def test_a_library_is_not_installed_over_its_own_checkout(command, project):
    (project / "setup.py").write_text("setup(name='easydict')")
    (project / "README.md").write_text("Run `pip install easydict`.")
    for folder, name, source in ("easydict", "__init__.py", "print('own')"), ("samples", "a.py", "import easydict"):
        (project / folder).mkdir()
        (project / folder / name).write_text(source)
    assert command("install").returncode == 0
    assert command("run", "samples/a.py").stdout == "own\n"


def test_verify_names_the_command_that_gets_the_old_release(command, project):
    write(project, "")
    result = command("verify", "main.py")
    assert result.returncode == 2 and "tf1 install --old" in result.stderr
    assert environments.old_interpreter(project) is None


def test_check_says_why_a_package_was_left_out(command, project):
    write(project, "helper", "import helper")
    assert command("install", "--without", "helper").returncode == 0
    assert "left it out: --without says so" in command("check", "main.py").stdout


def test_damaged_lock_is_refused_and_can_be_replaced(command, project):
    write(project, "helper")
    (project / "tf1.lock").write_text("<<<<<<< HEAD\n")
    for words in ["install"], ["run", "main.py"]:
        result = command(*words)
        assert result.returncode == 2 and "tf1.lock cannot be read" in result.stderr
    assert command("install", "--refresh").returncode == 0


def write_buildable(project, imports=""):
    """It opens a file in mode U, as the setup script of the package bunch does."""
    (project / "older").mkdir()
    (project / "older" / "backend.py").write_text(
        f"import collections, zipfile{imports}\n"
        "def build_wheel(folder, *_, **__):\n"
        "    assert open(__file__, 'rU').read() and collections.Mapping\n"
        "    with zipfile.ZipFile(folder + '/older-1-py3-none-any.whl', 'w') as wheel:\n"
        "        wheel.writestr('older-1.dist-info/METADATA', 'Metadata-Version: 2.1\\nName: older\\nVersion: 1\\n')\n"
        "        wheel.writestr('older-1.dist-info/WHEEL', 'Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n')\n"
        "        wheel.writestr('older-1.dist-info/RECORD', '')\n"
        "    return 'older-1-py3-none-any.whl'\n"
    )
    system = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    (project / "older" / "pyproject.toml").write_text(system)
    return f"older @ {(project / 'older').as_uri()}"


def test_an_old_setup_script_builds(project):
    Installer(project, []).install([write_buildable(project)], "--target", project / "built")
    assert (project / "built" / "older-1.dist-info").is_dir()


def test_a_setup_script_may_count_on_numpy_without_saying_so(project):
    wanted = {write_buildable(project, ", numpy"): current_packages.Want(may_compile=True)}
    assert current_packages.install(Installer(project, []), wanted, {}, project / "built", print) == {}
    assert (project / "built" / "older-1.dist-info").is_dir()


def test_a_version_before_0_12_is_kept_for_the_runs(command, project):
    write(project, "", "from tf1compat.backend import active\nprint(active.options().predates_releases)")
    assert command("install", "--tf", "0.11").returncode == 0
    assert command("run", "main.py").stdout == "True\n"


def test_a_folder_for_another_release_gets_its_own_lock(command, project):
    head = "import tensorflow as tf\n"
    for name, source in {"a/one.py": "tf.sub", "a/two.py": "tf.pack", "b/one.py": "tf.layers.dense"}.items():
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).write_text(f"{head}{source}\nprint(tf.__version__)")
    assert command("install").returncode == 0
    assert sorted(str(lock.relative_to(project)) for lock in project.rglob("tf1.lock")) == ["b/tf1.lock", "tf1.lock"]
    assert [command("run", f"{name}/one.py").stdout[:4] for name in "ab"] == ["0.12", "1.15"]


def test_so_does_each_edition_inside_a_folder(command, project):
    for name, source in {"book/a/one.py": "tf.sub", "book/a/two.py": "tf.pack", "book/b/one.py": "tf.layers"}.items():
        (project / name).parent.mkdir(exist_ok=True, parents=True)
        (project / name).write_text(f"import tensorflow as tf\n{source}\nprint(tf.__version__)")
    assert command("install").returncode == 0
    assert command("run", "book/b/one.py").stdout[:4] == "1.15"


@pytest.mark.parametrize(("source", "printed"), [("print(1 / 2)", "0\n"), ("print(1 / 2, f'{1}')", "0.5 1\n")])
def test_a_script_that_suits_both_dialects_gets_that_of_the_lock(command, project, source, printed):
    (project / "inner").mkdir()
    write(project, "", "import tensorflow\nprint 'old'")
    for name in "a", "b", "c":
        (project / "inner" / f"{name}.py").write_text(source)
    assert command("install").returncode == 0
    assert command("run", "inner/a.py").stdout == printed
    assert ("Dialect: Python 2" in command("check", "inner/a.py").stdout) == (printed == "0\n")
