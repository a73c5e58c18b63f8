"""tools/corpus.py, on a repository made for the purpose."""

import subprocess
from pathlib import Path

from tools import corpus
from tools.benchmarks import step_times
from tools.repositories import catalogue, toy_data


def test_a_trial_has_the_listed_commit_and_its_toy_data(tmp_path):
    git = ["git", "-C", tmp_path / "clone", "-c", "user.name=a", "-c", "user.email=a@example.org"]
    (tmp_path / "clone").mkdir()
    subprocess.run([*git, "init", "-q"], check=True)
    for text in "listed", "later":
        (tmp_path / "clone" / "train.py").write_text(text)
        subprocess.run([*git, "add", "."], check=True)
        subprocess.run([*git, "commit", "-qm", text], check=True)

    def prepare():
        toy_data.write_lines("data/words.txt", ["one", "two"])
        return catalogue.Program("train.py")

    corpus.Trial(catalogue.Repository("a/b", "HEAD~", prepare), tmp_path / "clone", tmp_path / "work", seconds=1)
    checkout = tmp_path / "work" / "checkout"
    files = {str(file.relative_to(checkout)): file.read_text() for file in checkout.rglob("*") if file.is_file()}
    assert files == {"train.py": "listed", "data/words.txt": "one\ntwo\n"}


def test_the_page_names_every_repository():
    page = (Path(__file__).parents[1] / "docs" / "corpus.md").read_text()
    assert [repository.name for repository in catalogue.load() if repository.name not in page] == []


def test_the_main_step_is_the_one_that_took_the_old_side_longest(tmp_path):
    def times(name, *calls):
        (tmp_path / name).write_text("".join(f"a.py:{line}\t{seconds}\n" for line, seconds in calls))
        return tmp_path / name

    old = times("old", (3, 100), *[(9, 50), (12, 1)], *[(9, 6), (12, 1)] * 3)
    new = times("new", (3, 100), *[(7, 50), (12, 9)], *[(7, 2), (12, 9)] * 5, *[(20, 30)] * 4)
    assert step_times.main_step(old, new) == (6, 2)
    assert step_times.main_step(old, times("short", (3, 100), (7, 50))) is None
