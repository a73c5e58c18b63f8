"""`tf1 run` behaves as `python` does."""

import os
import signal
import subprocess
import sys
import textwrap

import pytest

TF1 = [sys.executable, "-m", "tf1compat"]


def test_script_sees_what_python_would_show_it(tf1, tmp_path):
    (tmp_path / "sub dir").mkdir()
    (tmp_path / "sub dir" / "s.py").write_text(
        "import sys\nprint(__name__, __file__, sys.argv, sys.path[0], input())\nsys.exit(7)"
    )
    words = ["sub dir/s.py", "--tf", "x", "-m", "--", "--help"]
    expected = subprocess.run([sys.executable, *words], cwd=tmp_path, input="typed", capture_output=True, text=True)
    result = tf1("run", *words, cwd=tmp_path, stdin="typed")
    assert (result.stdout, result.returncode) == (expected.stdout, 7)


def test_module(tf1, tmp_path):
    (tmp_path / "package").mkdir()
    (tmp_path / "package" / "__init__.py").write_text("import tensorflow as tf")
    (tmp_path / "package" / "train.py").write_text("from . import tf\nimport sys\nprint(tf.__version__, sys.argv[1:])")
    assert tf1("run", "--tf", "1.2", "-m", "package.train", "-x", cwd=tmp_path).stdout == "1.2.1 ['-x']\n"


def test_traceback_has_only_the_users_frames(run_old):
    result = run_old("import tensorflow as tf\ntf.mul(1, 2)")
    assert result.returncode == 1 and result.stderr.count("File ") == 1
    assert "AttributeError" in result.stderr and "tf.multiply" in result.stderr


def test_the_stack_that_built_a_failing_op_has_none_of_our_frames(run_old):
    result = run_old("import tensorflow as tf\ntf.Session().run(tf.mul(tf.placeholder(tf.float32), 2))", tf="0.12")
    assert "You must feed a value" in result.stderr and "tf1compat/" not in result.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["absent.py"], "can't open file 'absent.py'"),
        (["--tf", "2.0", __file__], "unknown TensorFlow version"),
        ([], "nothing to run"),
    ],
)
def test_bad_command_gets_one_line(words, cause, tf1):
    result = tf1("run", *words)
    assert result.returncode == 2 and cause in result.stderr and result.stderr.count("\n") == 1


def test_a_fresh_process_is_quiet_and_dies_of_ctrl_c(tmp_path):
    (tmp_path / "s.py").write_text(
        "import tensorflow as tf\nx, s = tf.random_normal([]), tf.Session()\ns.run(x)\n"
        "print('up', flush=True)\nwhile True: s.run(x)"
    )
    environment = {name: value for name, value in os.environ.items() if not name.startswith("TF_")}
    command = [*TF1, "run", "--tf", "1.15", "s.py"]
    heeding = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}  # A background job ignores it.
    with subprocess.Popen(
        command, **heeding, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        assert process.stdout.readline() == "up\n"
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=60)[1]
    assert (
        process.returncode == -signal.SIGINT
        and errors.startswith("Traceback")
        and errors.endswith("KeyboardInterrupt\n")
    )


def test_a_subprocess_is_old_and_a_modern_library_is_not(run_old, tmp_path):
    (tmp_path / "site-packages").mkdir()
    (tmp_path / "site-packages" / "modern.py").write_text("import tensorflow as tf")
    (tmp_path / "other.py").write_text(
        "import tensorflow as tf, modern\nprint(tf.__version__, modern.tf.__version__[:2])"
    )
    result = run_old(
        "import os\nos.system('python other.py')", tf="0.12", env={"PYTHONPATH": str(tmp_path / "site-packages")}
    )
    assert result.stdout == "0.12.1 2.\n", result.stderr


def test_nothing_light_loads_tensorflow():
    code = (
        "import sys, tf1compat.cli\ntf1compat.cli.main(['explain', 'tf.pack'])\nassert 'tensorflow' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


@pytest.mark.parametrize("command", ["run", "record", "compare", "verify", "show", "check", "explain"])
def test_help_has_an_example(command, tf1):
    assert f"\n  tf1 {command} " in tf1(command, "--help").stdout


@pytest.mark.slow
def test_activate_in_a_projects_own_tests(tmp_path):
    (tmp_path / "conftest.py").write_text("import tf1compat\ntf1compat.activate(tf='0.12')")
    (tmp_path / "test_old.py").write_text(
        "import tensorflow as tf\ndef test_it():\n    assert tf.Session().run(tf.mul(2, 3)) == 6"
    )
    subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, check=True, capture_output=True)


def test_activate_in_a_real_kernel(tmp_path):
    from jupyter_client.manager import start_new_kernel

    cells = """
        import tf1compat; tf1compat.activate(tf="0.12")
        import tensorflow as tf
        assert tf.Session().run(tf.concat(0, [[1], [2]])).tolist() == [1, 2]
    """
    manager, client = start_new_kernel(cwd=str(tmp_path), startup_timeout=120)
    try:
        for cell in textwrap.dedent(cells).strip().splitlines():
            reply = client.execute_interactive(cell, timeout=120)["content"]
            assert reply["status"] == "ok", reply
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
