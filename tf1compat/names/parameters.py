"""A parameter list of the name tables, and whether a call fits it."""

import ast
import functools
from typing import Any, NamedTuple

from tf1compat.names.usage import Call


class Parameters(NamedTuple):
    positional: tuple[str, ...]
    names: tuple[str, ...]  # The keyword-only ones too.
    defaults: dict[str, str]  # As source text; `...` for one that is no constant.
    takes_more: bool
    takes_any_keyword: bool

    def bind(self, call: Call) -> dict[str, Any]:
        return {**dict(zip(self.positional, call.positional)), **call.keywords}

    def refusal(self, call: Call, may_omit: bool = False) -> str | None:
        filled = self.positional[: len(call.positional)]
        if "_sentinel" in filled:
            return "it takes these arguments by keyword only"
        if len(call.positional) > len(self.positional) and not self.takes_more:
            return f"it takes at most {len(self.positional)} positional arguments"
        for keyword in call.keywords:
            if keyword in filled:
                return f"it gets `{keyword}` twice"
            if keyword not in self.names and not self.takes_any_keyword:
                return f"it has no parameter `{keyword}`"
        if not (may_omit or call.is_open):
            for name in self.names:
                if name not in self.defaults and name not in filled and name not in call.keywords:
                    return f"it needs `{name}`"
        return None


@functools.cache
def parameters_of(text: str) -> Parameters | None:
    """None for `?`, which stands for an unknown list."""
    if text == "?":
        return None
    function = ast.parse(f"lambda {text}: 0", mode="eval").body
    assert isinstance(function, ast.Lambda)
    listed = function.args
    positional = tuple(argument.arg for argument in [*listed.posonlyargs, *listed.args])
    keyword_only = tuple(argument.arg for argument in listed.kwonlyargs)
    pairs = [
        *zip(positional[len(positional) - len(listed.defaults) :], listed.defaults),
        *zip(keyword_only, listed.kw_defaults),
    ]
    defaults = {name: ast.unparse(value) for name, value in pairs if value is not None}
    return Parameters(positional, positional + keyword_only, defaults, bool(listed.vararg), bool(listed.kwarg))
