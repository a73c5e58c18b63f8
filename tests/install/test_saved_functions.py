"""Functions that an old Python marshalled, as those of Keras's Lambda layers."""

import base64
import json
import marshal
import threading
import types
from pathlib import Path

import pytest

from tf1compat.changes.saved_functions import loads

RECORDED = list(map(json.loads, (Path(__file__).parent / "data/saved_functions.jsonl").read_text().splitlines()))


@pytest.mark.parametrize("recorded", RECORDED, ids=lambda recorded: recorded["python"])
def test_function_gives_what_it_gave_then_also_once_it_is_saved_again(recorded):
    for data, defaults, expected in recorded["saved"]:
        code = loads(base64.b64decode(data))
        for one in code, loads(marshal.dumps(code)):
            function = types.FunctionType(one, {"threading": threading}, None, defaults and tuple(defaults))
            assert json.loads(json.dumps(function([1, 2, 5]))) == expected


def test_bytecode_of_another_python_says_what_to_do():
    with pytest.raises(ValueError, match="load_weights"):
        loads(b"\xe3" + bytes(24) + b"s")
