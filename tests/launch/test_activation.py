"""Code that calls `activate()` itself gets the old methods and arithmetic, although Python has already compiled it."""

import subprocess
import sys
import textwrap

import pytest

ACTIVATE = "import tf1compat; tf1compat.activate(tf='1.15')"
# NumPy 1.16 gave b'\x02' and 300 for these.
OLD = "np.full(1, 2, 'uint8').tostring(), sum(np.array([200, 100], 'uint8'))"
SHOWN = "b'\\x02' 300\n"


@pytest.fixture
def python(tmp_path):
    def run(*words, **files):
        for name, source in files.items():
            (tmp_path / f"{name}.py").write_text(textwrap.dedent(source))
        return subprocess.run([sys.executable, *words], cwd=tmp_path, capture_output=True, text=True)

    return run


@pytest.mark.parametrize("words", [["main.py"], ["-m", "main"]])
def test_script_runs_once_with_the_old_methods(python, words):
    main = f"""
        "The docstring."
        import numpy as np
        print("once")
        def early():
            return {OLD}
        try:
            {ACTIVATE}
        except ImportError:
            pass
        "Not the docstring."
        print(*early())
        print({OLD})
        import sys
        print(__doc__, sys.gettrace())
        sys.exit(7)
    """
    result = python(*words, main=main)
    assert (result.stdout, result.returncode) == (f"once\n{SHOWN * 2}The docstring. None\n", 7), result.stderr


def test_one_line_given_to_python(python):
    result = python("-c", f"{ACTIVATE}; import numpy as np; print({OLD})")
    assert result.stdout == SHOWN, result.stderr


def test_imported_file_and_its_importer(python):
    helper = f"""
        {ACTIVATE}
        import numpy as np
        print({OLD})
        class Last:
            @staticmethod
            def values():
                return {OLD}
    """
    main = f"import helper\nimport numpy as np\nprint(*helper.Last.values())\nprint({OLD})"
    result = python("main.py", helper=helper, main=main)
    assert result.stdout == SHOWN * 3, result.stderr


def test_traceback_is_the_scripts_own(python):
    result = python("main.py", main=f"{ACTIVATE}\nimport numpy as np\n\nnp.absent")
    assert result.returncode == 1 and 'main.py", line 4' in result.stderr
    assert 'main.py", line 2' not in result.stderr and "running_files" not in result.stderr


@pytest.mark.parametrize("caller", ["conftest", "test_old"])
def test_pytest_still_explains_its_asserts(python, caller):
    files = {"conftest": "", "test_old": f"import numpy as np\ndef test_it():\n    assert len([{OLD}]) + 1 == 4\n"}
    files[caller] = f"{ACTIVATE}\n{files[caller]}"
    result = python("-m", "pytest", "-q", **files)
    assert "assert (2 + 1) == 4" in result.stdout and "300" in result.stdout, result.stdout


def test_tests_in_python_2(python):
    conftest = "import tf1compat\ntf1compat.activate(tf='1.15', python2=True)"
    result = python(
        "-m", "pytest", "-q", conftest=conftest, test_old="def test_it():\n    print 1\n    assert 7 / 2 == 4"
    )
    assert "assert (7 // 2) == 4" in result.stdout, result.stdout
