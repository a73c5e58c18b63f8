"""PyYAML before 5.1, whose default loader built any Python object."""

from typing import Any

import yaml


def _for_today(value: Any) -> Any:
    """Python 2 wrote either kind of string as text, and its sets as sets."""
    from tf1compat.period.python2.runtime.strings import readable

    if isinstance(value, str):
        return str.__str__(readable(value))
    if type(value) is dict:
        return {_for_today(key): _for_today(item) for key, item in value.items()}
    if isinstance(value, set):
        return set(map(_for_today, value))
    return type(value)(map(_for_today, value)) if type(value) in (list, tuple) else value


def dump(data: Any, stream: Any = None, **keywords: Any) -> Any:
    return yaml.dump(_for_today(data), stream, **keywords)


def safe_dump(data: Any, stream: Any = None, **keywords: Any) -> Any:
    return yaml.safe_dump(_for_today(data), stream, **keywords)


def load(stream: Any, Loader: Any = yaml.Loader) -> Any:
    return yaml.load(stream, Loader)


def load_all(stream: Any, Loader: Any = yaml.Loader) -> Any:
    return yaml.load_all(stream, Loader)
