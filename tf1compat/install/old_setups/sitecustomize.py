"""Starts each Python that builds a package, and gives an old setup.py the few things that it most often lacks today."""

import builtins
import collections.abc
import configparser
from typing import Any


def _open(file: Any, mode: str = "r", *arguments: Any, _stock: Any = open, **keywords: Any) -> Any:
    return _stock(file, mode.replace("U", "") or "r", *arguments, **keywords)


builtins.open = _open
vars(collections).update({name: getattr(collections.abc, name) for name in ("Iterable", "Mapping", "MutableMapping")})
# Versioneer, which many packages copied into themselves, reads its settings with these.
vars(configparser).setdefault("SafeConfigParser", configparser.ConfigParser)
configparser.RawConfigParser.readfp = configparser.RawConfigParser.read_file  # type: ignore
