"""Loads the functions that an old Python marshalled, as Keras does with that of a Lambda layer."""

import marshal
import re
import textwrap
from typing import Any

from tf1compat.changes.saved_functions import reading


def loads(data: bytes) -> Any:
    """`marshal.loads`. Old code comes back as today's, with the same parameters, which runs the old instructions."""
    data = bytes(data)
    try:
        code = reading.read_code(data)
    except reading.NotOldCode:
        try:
            return marshal.loads(data)
        except (EOFError, ValueError) as error:
            if data[:1] not in (b"c", b"\xe3"):
                raise
            raise ValueError(
                "this function was saved as the bytecode of another Python, and tf1compat reads only that of 2.7, 3.4 "
                "to 3.7 and its own. Build the model in code, and load the file with load_weights"
            ) from error
    names = [re.sub(r"\W", "_", name) for name in code.variables]
    count, only_named = code.argument_count, code.keyword_only_count
    rest = names[count + only_named :]
    parameters = [*names[:count], *([f"*{rest.pop(0)}"] if code.has_args else ["*"] * bool(only_named))]
    parameters += [*names[count : count + only_named], *([f"**{rest[0]}"] if code.has_kwargs else [])]
    arguments = "".join(f"{name}, " for name in names[: code.parameter_count])
    source = f"""
        def outer({", ".join(code.free)}):
            def function({", ".join(parameters)}):
                machine = __import__({__name__ + ".machine"!r}, fromlist="*")
                return machine.run_saved({data!r}, [{arguments}], [{", ".join(code.free)}])
            return function
    """
    namespace: dict[str, Any] = {}
    exec(compile(textwrap.dedent(source), f"<saved from {code.file}>", "exec"), namespace)
    return namespace["outer"](*code.free).__code__.replace(co_name=code.name)
