import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_imports_point_one_way():
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_no_file_compares_releases_for_equality():
    pattern = re.compile(r"\brelease(\(\))? [=!]= (Release|LAST|FIRST|[\"(])")
    assert [file for file in (ROOT / "tf1compat").rglob("*.py") if pattern.search(file.read_text())] == []
