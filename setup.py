"""Adds the start-up hook for child processes to the wheel; the rest is in pyproject.toml."""

from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

# Python runs this line at each start, so it imports nothing unless `tf1 run` set the variable.
HOOK = 'import os; "TF1COMPAT_SETTINGS" in os.environ and __import__("tf1compat.launch.child_start")\n'


class BuildWithHook(build_py):
    def run(self) -> None:
        super().run()
        if not self.editable_mode:
            Path(self.build_lib, "tf1compat-children.pth").write_text(HOOK)


setup(cmdclass={"build_py": BuildWithHook})
