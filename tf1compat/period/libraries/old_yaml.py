"""PyYAML before 5.1, whose default loader built any Python object."""

from typing import Any

import yaml


def load(stream: Any, Loader: Any = yaml.Loader) -> Any:
    return yaml.load(stream, Loader)


def load_all(stream: Any, Loader: Any = yaml.Loader) -> Any:
    return yaml.load_all(stream, Loader)
