"""What the recurrent modules share: the era's spelling of names, and how they register theirs."""

from collections.abc import Callable
from typing import Any, TypeVar

from tf1compat.api.registry import provides
from tf1compat.api.runtime import era
from tf1compat.eras import Era

Value = TypeVar("Value")
Tensor = Any
# A tensor, or tuples, lists and dictionaries of them.
Nest = Any
Activation = Callable[[Tensor], Tensor]

IS_0_12 = era() == Era.V0_12
IS_1_4 = era() == Era.V1_4
IS_1_15 = era() == Era.V1_15


def spelled(in_0_12: str, since_1_0: str) -> str:
    """1.0 renamed the scopes and variables, and checkpoints hold these names."""
    return in_0_12 if IS_0_12 else since_1_0


def member_of(*modules: str, name: str | None = None, **options: Any) -> Callable[[Value], Value]:
    """Provides a function or class in each of these modules, under its own name unless given another."""

    def register(value: Any) -> Any:
        return provides(*(f"{module}.{name or value.__name__}" for module in modules), **options)(value)

    return register
