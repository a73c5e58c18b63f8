"""The names of current TensorFlow, Keras, tf-slim and absl, as tools/record_current_api.py recorded them.

Each row of current.tsv has a full name, then `module`, its parameter list or `?`, and for a name of tf.compat.v1
the name under which TensorFlow 2 has the very same object.
"""

import functools

from tf1compat.migration.data import rows
from tf1compat.names.parameters import Parameters, parameters_of

V1 = "tf.compat.v1"


@functools.cache
def _names() -> dict[str, tuple[str, str]]:
    return {name: (detail, twin) for name, detail, twin in rows("current.tsv", 3)}


def is_listed(name: str) -> bool:
    return name in _names()


def exists(name: str) -> bool:
    """Members of classes, and of modules that the table leaves unlisted, are taken on trust."""
    member = ""
    while name and name not in _names():
        name, _, member = name.rpartition(".")
    return bool(name) and (not member or member.startswith("__") or _names()[name][0] != "module")


def parameters(name: str) -> Parameters | None:
    detail = _names().get(name, ("?", ""))[0]
    return None if detail == "module" else parameters_of(detail)


def twin(v1_name: str) -> str:
    return _names().get(v1_name, ("", ""))[1]
