"""Runs a notebook's cells, with IPython's common magics.

It also runs on the real old releases, where there is no IPython, so it imports nothing of ours and suits Python 2.
"""

import __future__

import ast
import contextlib
import io
import linecache
import os
import re
import shlex
import subprocess
import sys
import time
import traceback
import warnings

MYPY = False
if MYPY:
    from typing import Any, Callable, Iterator  # noqa: F401

# These set up the page or the kernel, and change nothing that a program computes.
_WITHOUT_EFFECT = """aimport autoreload autosave clear colors config gui load_ext matplotlib pdb pinfo precision
reload_ext tensorboard tensorflow_version xmode""".split()
_CELLS_WITHOUT_EFFECT = "html HTML javascript js latex markdown svg".split()
CELL_PROGRAMS = "bash sh shell script python python2 python3".split()
_OTHER_SPELLINGS = {"set_env": "env", "whos": "who"}
_SHELL_ALIASES = "cat cp ll ls mkdir more mv rm rmdir pip conda".split()
_INSTALLS = re.compile(r"\s*(sudo +)?(\S*python[\d.]* +-m +)?(pip[\d.]*|conda|apt|apt-get)\b.* (un)?install\b")
_EXPANDED = re.compile(r"\{\{|\}\}|\$\$|\$(\w+(?:\.\w+)*)|\{([^{}]+)\}")


class UsageError(Exception):
    pass


class _Lines(list):  # type: ignore[type-arg]
    """What `x = !command` gives."""

    s = property(" ".join)
    n = property("\n".join)
    l = property(list)  # noqa: E741


class _Captured(object):
    stdout = stderr = ""

    def show(self):
        # type: () -> None
        sys.stdout.write(self.stdout)
        sys.stderr.write(self.stderr)

    __call__ = show


class _Collector(list):  # type: ignore[type-arg]
    write = list.append

    def flush(self):
        # type: () -> None
        """It keeps no buffer."""


class Shell(object):
    """`execute(source, path, namespace)` runs a cell's Python, and `execute_file(path, namespace)` a script."""

    def __init__(self, namespace, execute, execute_file):
        # type: (dict[str, Any], Callable[..., None], Callable[..., None]) -> None
        self.user_ns, self._execute, self._execute_file = namespace, execute, execute_file
        self._own_names = {"get_ipython": lambda: self, "display": self._display}
        namespace.update(self._own_names)

    def run_notebook(self, path, cells):
        # type: (str, list[dict[str, Any]]) -> None
        """It runs in its own folder, as in Jupyter, and its figures are drawn but not shown."""
        folder = os.path.dirname(path)
        os.chdir(folder)
        sys.path[0] = folder
        os.environ["MPLBACKEND"] = "agg"
        warnings.filterwarnings("ignore", ".*(non-interactive|non-GUI backend)")
        if sys.excepthook is sys.__excepthook__:
            sys.excepthook = traceback.print_exception  # It finds the lines of a cell, which is no file.
        for cell in cells:
            name = "%s#cell%d" % (path, cell["number"])
            lines = [_native(line) + "\n" for line in cell["typed"].split("\n")]
            linecache.cache[name] = (0, None, lines, name)
            self._run_cell(cell, name)
            if "matplotlib.pyplot" in sys.modules:
                sys.modules["matplotlib.pyplot"].close("all")

    def _run_cell(self, cell, name):
        # type: (dict[str, Any], str) -> None
        magic, line, body = cell["magic"], _native(cell["line"]), cell["body"]
        if not magic:
            self._execute(body, name, self.user_ns)
        elif magic in ("time", "timeit", "prun"):
            with self.timed():
                self._execute(body, name, self.user_ns)
        elif magic == "capture":
            with self._capturing(line.split()):
                self._execute(body, name, self.user_ns)
        else:
            # Through the cell's own code, so that a traceback names the cell.
            self.user_ns["_tf1_cell_"] = _native(magic), line, _native(body)
            self._execute("get_ipython().run_cell_magic(*globals().pop('_tf1_cell_'))", name, self.user_ns)

    @contextlib.contextmanager
    def timed(self):
        # type: () -> Iterator[None]
        start = time.time()
        yield
        sys.stdout.write("Wall time: %.3g s\n" % (time.time() - start))

    @contextlib.contextmanager
    def _capturing(self, words):
        # type: (list[str]) -> Iterator[None]
        streams = {name: getattr(sys, name) for name in ("stdout", "stderr") if "--no-" + name not in words}
        captured, collectors = _Captured(), {name: _Collector() for name in streams}
        vars(sys).update(collectors)
        try:
            yield
        finally:
            vars(sys).update(streams)
        vars(captured).update((name, "".join(pieces)) for name, pieces in collectors.items())
        self.user_ns.update((word, captured) for word in words if not word.startswith("-"))

    def _display(self, *values, **options):
        # type: (*Any, **Any) -> None
        for value in values:
            sys.stdout.write("%r\n" % (value,))

    def _expand(self, text):
        # type: (str) -> str
        """`$name` and `{expression}` stand for values. What cannot be evaluated is left for the shell."""
        frame = sys._getframe(1)  # type: Any
        while frame.f_back is not None and frame.f_globals is not self.user_ns:
            frame = frame.f_back
        names = dict(self.user_ns, **frame.f_locals)

        def value(match):
            # type: (Any) -> str
            if not match.lastindex:
                return match.group(0)[0]
            if match.group(1) and (text[: match.start()].count("'") % 2 or match.group(1).isdigit()):
                return match.group(0)
            try:
                return "%s" % (eval(match.group(match.lastindex), names),)
            except Exception:
                return match.group(0)

        return _EXPANDED.sub(value, text)

    def _output(self, command, script=None):
        # type: (Any, str | None) -> tuple[int, list[str]]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, universal_newlines=True)
        lines = process.communicate(script or "")[0].splitlines(True)
        return process.returncode, lines

    def getoutput(self, command):
        # type: (str) -> _Lines
        lines = self._output(["bash", "-c", "exec 2>&1; " + self._expand(command)])[1]
        return _Lines(line.rstrip("\n") for line in lines)

    def system(self, command):
        # type: (str) -> None
        command = self._expand(command)
        if _INSTALLS.match(command):
            sys.stderr.write("tf1: skipped %r, which would change this Python; see `tf1 install`\n" % command.strip())
        else:
            self.user_ns["_exit_code"] = self._run(["bash", "-c", command])

    def _run(self, command, script=None):
        # type: (list[str], str | None) -> int
        if isinstance(sys.stdout, _Collector) or script is not None:
            status, lines = self._output(command, script)
            sys.stdout.write("".join(lines))
            return status
        sys.stdout.flush()
        with open(os.devnull) as nothing:
            return subprocess.call(command, stdin=nothing)

    def magic(self, line):
        # type: (str) -> Any
        name, _, rest = line.lstrip("%").partition(" ")
        return self.run_line_magic(name, rest)

    def run_line_magic(self, name, line):
        # type: (str, str) -> Any
        if name in _WITHOUT_EFFECT:
            return None
        if name in _SHELL_ALIASES:
            return self.system("%s %s" % ("ls -l" if name == "ll" else name, line))
        method = getattr(self, "_magic_" + _OTHER_SPELLINGS.get(name, name), None)
        if method is None:
            raise UsageError("tf1 has no magic %%%s; run the notebook in Jupyter, after tf1compat.activate()" % name)
        return method(self._expand(line).strip())

    def run_cell_magic(self, name, line, body):
        # type: (str, str, str) -> None
        words = shlex.split(self._expand(line))
        if name in ("writefile", "file"):
            exists, appends = os.path.exists(words[-1]), words[0] in ("-a", "--append")
            verb = "Writing" if not exists else "Appending to" if appends else "Overwriting"
            sys.stdout.write("%s %s\n" % (verb, words[-1]))
            with io.open(words[-1], "ab" if appends else "wb") as file:
                file.write(body if isinstance(body, bytes) else body.encode("utf-8", "surrogateescape"))
        elif name in CELL_PROGRAMS:
            program = [] if name == "script" else [sys.executable] if name.startswith("python") else ["bash"]
            status = self._run(program + words, body)
            if status:
                raise subprocess.CalledProcessError(status, "%%" + name)
        elif name not in _CELLS_WITHOUT_EFFECT:
            raise UsageError("tf1 has no magic %%%%%s; run the notebook in Jupyter, after tf1compat.activate()" % name)

    def _magic_cd(self, line):
        # type: (str) -> None
        words = shlex.split(line)
        os.chdir(os.path.expanduser(" ".join(word for word in words if word != "-q") or "~"))
        sys.path.insert(0, os.getcwd())
        sys.stdout.write("" if "-q" in words else os.getcwd() + "\n")

    def _magic_pwd(self, line):
        # type: (str) -> str
        return os.getcwd()

    def _magic_env(self, line):
        # type: (str) -> Any
        parts = re.split(r"\s*=\s*|\s+", line, maxsplit=1)
        if len(parts) == 1:
            return os.environ[line] if line else dict(os.environ)
        os.environ[parts[0]] = parts[1]
        sys.stdout.write("env: %s=%s\n" % tuple(parts))
        return None

    def _magic_pylab(self, line):
        # type: (str) -> None
        imports = "import numpy, matplotlib, pylab, numpy as np\nfrom matplotlib import pyplot, pyplot as plt, mlab\n"
        stars = "" if "--no-import-all" in line else "from pylab import *\nfrom numpy import *\n"
        self._execute(imports + stars, "<pylab>", self.user_ns)
        sys.stdout.write("Populating the interactive namespace from numpy and matplotlib\n")

    def _magic_run(self, line):
        # type: (str) -> None
        words = shlex.split(line)
        shares = words[:1] == ["-i"]
        words = words[shares:]
        if not words or words[0].startswith("-") or words[0].endswith(".ipynb"):
            raise UsageError("tf1 has %run only for a script, as in `%run [-i] script.py ARGUMENTS`")
        path = words[0] if os.path.isfile(words[0]) else words[0] + ".py"
        namespace = self.user_ns if shares else {"__name__": "__main__", "__file__": path}
        before, sys.argv = sys.argv, [path] + words[1:]
        try:
            self._execute_file(path, namespace)
        except SystemExit as exit:
            if exit.code:
                raise
        finally:
            sys.argv = before
        self.user_ns.update((name, namespace[name]) for name in list(namespace) if not name.startswith("_"))

    def _user_names(self):
        # type: () -> list[str]
        return sorted(name for name in self.user_ns if not name.startswith("_") and name not in self._own_names)

    def _magic_who(self, line):
        # type: (str) -> None
        sys.stdout.write("\t".join(self._user_names()) + "\n")

    def _magic_reset(self, line):
        # type: (str) -> None
        for name in self._user_names():
            del self.user_ns[name]


def has_line_magic(name):
    # type: (str) -> bool
    return name in _WITHOUT_EFFECT + _SHELL_ALIASES or hasattr(Shell, "_magic_" + _OTHER_SPELLINGS.get(name, name))


def has_cell_magic(name):
    # type: (str) -> bool
    return name in ["time", "timeit", "prun", "capture", "writefile", "file"] + CELL_PROGRAMS + _CELLS_WITHOUT_EFFECT


def _native(text):
    # type: (Any) -> str
    return text if isinstance(text, str) else text.encode("utf-8")


def run_on_this_python(path, cells, namespace):
    # type: (str, list[dict[str, Any]], dict[str, Any]) -> None
    """With no translation. Statements are compiled one by one, so a `__future__` import may stand anywhere."""
    futures = [getattr(__future__, name).compiler_flag for name in __future__.all_feature_names[1:]]
    flags = [0]

    def execute(source, name, namespace):
        # type: (Any, str, dict[str, Any]) -> None
        if not isinstance(source, str):
            source = re.sub(r"\A((?:.*\n)?\s*#.*)coding", r"\1", source)  # Python 2 refuses one in decoded text.
        tree = compile(source + "\n", name, "exec", ast.PyCF_ONLY_AST | flags[0], True)
        for statement in tree.body[:]:
            tree.body = [statement]
            code = compile(tree, name, "exec", flags[0], True)
            flags[0] |= sum(flag for flag in futures if code.co_flags & flag)
            exec(code, namespace)

    def execute_file(name, namespace):
        # type: (str, dict[str, Any]) -> None
        with open(name, "rb") as script:
            exec(compile(script.read(), name, "exec", 0, True), namespace)

    Shell(namespace, execute, execute_file).run_notebook(path, cells)
