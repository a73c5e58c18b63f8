import os
import signal
import subprocess
import sys

import pytest

from tf1compat.regression import isolation
from tf1compat.regression.isolation import Isolation, copies

VANDAL = "cat kept ../beside/data; echo changed > kept; rm -r folder; echo new > new; ls"


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = tmp_path / "a project, with: signs"
    for name in "kept", "folder/file", "../beside/data":
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name + "\n")
    with open(folder / "huge", "wb") as file:
        file.truncate(100 << 30)
    monkeypatch.chdir(folder)
    return folder


def run_twice(chosen, command):
    for _ in range(2):
        with chosen.place([]) as place:
            words = [*place.launcher, "/bin/sh", "-c", command]
            yield subprocess.run(words, cwd=place.locate(os.getcwd()), capture_output=True, text=True).stdout.split()


@pytest.mark.parametrize("has_overlay", [True, False])
def test_each_run_starts_afresh_and_changes_nothing(has_overlay, project, monkeypatch):
    if not has_overlay:
        monkeypatch.setattr(isolation, "_OVERLAY", [sys.executable, "-c", "exit('not permitted')"])
    chosen = Isolation(".")
    assert list(run_twice(chosen, VANDAL)) == [["kept", "../beside/data", "huge", "kept", "new"]] * 2
    assert (project / "kept").read_text() == "kept\n" and sorted(os.listdir()) == ["folder", "huge", "kept"]
    assert has_overlay or all(text in chosen.warning for text in ["not permitted", "really written", "huge"])


def test_writes_elsewhere_are_gone_even_after_a_kill(project):
    chosen, elsewhere = Isolation("."), project.parent / "beside" / "data"
    if chosen.warning:
        pytest.skip(chosen.warning)
    with chosen.place([]) as place:
        command = [*place.launcher, "/bin/sh", "-c", 'echo changed > "$0"; kill -9 $$', elsewhere]
        assert subprocess.run(command).returncode == -signal.SIGKILL
        assert elsewhere.read_text() == "../beside/data\n"


def test_a_folder_of_very_many_files_is_linked(project, monkeypatch):
    monkeypatch.setattr(copies, "_MOST_ENTRIES", 3)
    assert dict(copies.plan(str(project)))[str(project / "folder")] == copies.LINKED
