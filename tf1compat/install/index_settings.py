"""Hands the user's settings of pip, and those in a project's requirements, to uv, which reads only its own."""

import configparser
import os
import re
import sys
from collections.abc import Sequence

from tf1compat.errors import Error

_VARIABLES = {
    "index-url": "UV_DEFAULT_INDEX",
    "extra-index-url": "UV_EXTRA_INDEX_URL",
    "find-links": "UV_FIND_LINKS",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
    "client-cert": "SSL_CLIENT_CERT",
    "proxy": "ALL_PROXY",
}
_LISTS = ("extra-index-url", "find-links", "trusted-host")
_DEFAULT_INDEX = re.compile(r"https?://pypi\.(python\.)?org/")


def for_uv(from_project: Sequence[tuple[str, str]]) -> tuple[dict[str, str], list[str]]:
    """Environment variables, which keep passwords out of the list of processes, and options."""
    settings = _pip_settings()
    for option, value in from_project:
        if (key := option.removeprefix("--")) in _LISTS:
            settings[key] = f"{settings.get(key, '')} {value}"
        elif not _DEFAULT_INDEX.match(value):
            settings.setdefault(key, value or "yes")
    if "UV_INDEX_URL" in os.environ:
        settings.pop("index-url", None)
    if "find-links" in settings:
        # Pip passes over a folder that is not there.
        places = settings["find-links"].split()
        settings["find-links"] = ",".join(one for one in places if os.path.exists(one) or not os.path.isabs(one))
    variables = {_VARIABLES[key]: " ".join(value.split()) for key, value in settings.items() if key in _VARIABLES}
    if "extra-index-url" in settings:
        variables["UV_INDEX_STRATEGY"] = "unsafe-best-match"  # As pip, for which the indexes were set up.
    is_off = settings.get("no-index", "").lower() in ("1", "true", "yes", "on")
    return {name: value for name, value in variables.items() if value}, ["--no-index"] * is_off


def _pip_settings() -> dict[str, str]:
    shared = (os.environ.get("XDG_CONFIG_DIRS") or "/etc/xdg").split(os.pathsep)
    own = os.environ.get("XDG_CONFIG_HOME") or "~/.config"
    folders = [*(f"{one}/pip" for one in shared), "/etc", "~/.pip", "~/Library/Application Support/pip", f"{own}/pip"]
    files = [os.path.expanduser(f"{folder}/pip.conf") for folder in [*folders, sys.prefix]]
    named = os.environ.get("PIP_CONFIG_FILE", "")
    parser = configparser.RawConfigParser(strict=False)
    try:
        parser.read([] if named == os.devnull else [*files, named])
    except (configparser.Error, UnicodeError) as error:
        raise Error(f"pip's settings cannot be read: {error}") from None
    found = [item for section in ("global", "install") if section in parser for item in parser.items(section)]
    found += [(name[4:], value) for name, value in os.environ.items() if name.startswith("PIP_") and value]
    return {key.lower().replace("_", "-"): value for key, value in found}
