"""Runs the commands of the manual: each page's `console` blocks in order, in a copy of the folders that they use.

The lines below a command are its output, with `...` for any text. A comment gives an exit status other than 0.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tools import guide

ROOT = guide.GUIDE.parent
PAGES = [ROOT / "README.md", guide.GUIDE, *sorted((ROOT / "docs").glob("*.md"))]
WITH_COMMANDS = [page for page in PAGES if guide.blocks(page.read_text(), "console")]
NEEDS_THE_NETWORK = re.compile(r"tf1 (install|verify)|git clone")
ALWAYS_SLOW = ("README.md", "install.md", "porting.md", "systems.md", "walkthrough.md")


def commands_of(page):
    text = "".join(guide.blocks(page.read_text(), "console"))
    return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE)


def follow(commands, tf1, folder):
    for name in "example", "legacy", "ports":
        shutil.copytree(ROOT / name, folder / name)
    environment = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for line, shown in commands:
        program, *words = shlex.split(line, comments=True)
        if program == "cd":
            folder = folder / words[0]
            continue
        if program == "tf1":
            result = tf1(*words, cwd=folder, env=environment)
        else:
            options = {"cwd": folder, "env": os.environ | environment, "capture_output": True, "text": True}
            result = subprocess.run(line, shell=True, **options)
        output, status = result.stderr + result.stdout, re.search(r"# Exits with (\d)", line)
        assert result.returncode == (int(status[1]) if status else 0), f"{line}\n{output}"
        pattern = ".*".join(re.escape(part.strip("\n")) for part in shown.split("..."))
        assert re.search(pattern, output, re.DOTALL), f"{line}\n{output}"


@pytest.mark.parametrize(
    "page", [page for page in WITH_COMMANDS if page.name not in ALWAYS_SLOW], ids=lambda page: page.name
)
def test_the_commands_that_need_no_network(page, tf1, tmp_path):
    follow([command for command in commands_of(page) if not NEEDS_THE_NETWORK.match(command[0])], tf1, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("page", WITH_COMMANDS, ids=lambda page: page.name)
def test_all_the_commands(page, tf1, tmp_path):
    follow(commands_of(page), tf1, tmp_path)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", re.sub(r"(?s)```.*?```", "", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"(?<![\w\]])\[[^\]\n]+\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors_of(target)), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in PAGES[0].read_text()] == []
