"""Reads `[tool.tf1compat]` from the nearest pyproject.toml that has it."""

import re
import tomllib
from pathlib import Path
from typing import Any

from tf1compat import side_files
from tf1compat.errors import Error
from tf1compat.releases import Release

_EXPECTED = {
    "tf": (str, 'a version in quotes, such as "1.10"'),
    "python2": (bool, "true or false"),
    "verbose": (bool, "true or false"),
    "tuning": (bool, "true or false"),
    "tf32": (bool, "true or false"),
    "old-libraries": (list, 'a list of package names, such as ["sonnet"]'),
}


def read_project_settings(start: Path) -> tuple[dict[str, Any], Path | None]:
    for folder in start, *start.parents:
        file = folder / "pyproject.toml"
        try:
            data = side_files.read(file)
        except OSError:
            continue
        # Another tool's broken file is not ours to complain about.
        if re.search(rb"tf1compat", data.replace(b"\0", b"")):
            section = _section(data, file)
            if section is not None:
                return _checked(section, file), file
    return {}, None


def _section(data: bytes, file: Path) -> Any:
    keys = (line.partition(b"=")[0] for line in data.splitlines() if not line.lstrip().startswith(b"#"))
    if any(key.count(b".") > side_files.DEEPEST for key in keys):
        raise side_files.too_deep(file)
    try:
        tools = tomllib.loads(data.decode("utf-8-sig")).get("tool")
    except RecursionError:
        raise side_files.too_deep(file) from None
    except UnicodeDecodeError:
        raise Error(f"{file} is not UTF-8, as TOML must be; save it as UTF-8") from None
    except ValueError as error:
        raise Error(f"{file} is not valid TOML: {error}") from None
    return tools.get("tf1compat") if isinstance(tools, dict) else None


def _checked(section: Any, file: Path) -> dict[str, Any]:
    where = f"{file}: [tool.tf1compat]"
    if not isinstance(section, dict):
        raise Error(f"{where} must be a table")
    settings = {key.replace("_", "-"): value for key, value in section.items()}
    for key, value in settings.items():
        if key not in _EXPECTED:
            raise Error(f"{where} has no setting {key!r}; it takes {', '.join(_EXPECTED)}")
        kind, description = _EXPECTED[key]
        if not isinstance(value, kind) or (
            isinstance(value, list) and not all(isinstance(item, str) for item in value)
        ):
            raise Error(f"{where} {key} must be {description}, not {value!r}")
    try:
        Release.of(settings.get("tf", "1.15"))
    except Error as error:
        raise Error(f"{where}: {error}") from None
    return settings
