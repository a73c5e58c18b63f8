"""Which imported name an identifier stands for, by Python's rules of scope."""

from typing import NamedTuple

Position = tuple[int, int]
_NEVER: Position = (2**31, 0)
_LONGEST_ALIAS_CHAIN = 30
_WHOLE_API = {"tensorflow", "tensorflow.compat.v1"}


class Binding(NamedTuple):
    """An import has a `target`. An alias has a `root` identifier, with `target` for the rest. Others have neither."""

    position: Position
    target: str | None = None
    root: str | None = None
    guard: str = ""


class Meaning(NamedTuple):
    name: str
    guard: str = ""


class Scope:
    def __init__(self, parent: "Scope | None" = None, is_class: bool = False) -> None:
        self.is_class: bool = is_class
        self.parent: Scope | None = parent.parent if parent and parent.is_class else parent
        self.module: Scope = parent.module if parent else self
        self.globals: set[str] = set()
        self.bindings: dict[str, list[Binding]] = {}
        self._settled: dict[str, tuple[Meaning | None, Position]] = {}

    def bind(self, identifier: str, binding: Binding) -> None:
        scope = self.module if identifier in self.globals else self
        scope.bindings.setdefault(identifier, []).append(binding)

    def meaning(self, identifier: str, position: Position = _NEVER, depth: int = 0) -> Meaning | None:
        """None if it is no import, or not always the same one. An unbound `x` means `*.x`: a star import's."""
        scope: Scope | None = self
        while scope is not None and identifier not in scope.bindings:
            scope, position = scope.parent, _NEVER
        if scope is None:
            return Meaning(f"*.{identifier}")
        if identifier not in scope._settled:
            scope._settled[identifier] = None, _NEVER  # Ends a cycle of aliases.
            if depth < _LONGEST_ALIAS_CHAIN:
                scope._settled[identifier] = scope._settle(identifier, depth)
        meaning, until = scope._settled[identifier]
        return meaning if position <= until else None

    def _settle(self, identifier: str, depth: int) -> tuple[Meaning | None, Position]:
        """The first meaning, and where another takes over."""
        first, *later = self.bindings[identifier]
        meaning = self._value(first, depth)
        if meaning is None:
            return None, _NEVER
        for binding in later:
            other = self._value(binding, depth)
            if other is None or other.name != meaning.name:
                if other is None or {other.name, meaning.name} != _WHOLE_API:
                    return meaning, binding.position
                meaning = Meaning("tensorflow")
        return (Meaning(meaning.name) if meaning.name in _WHOLE_API else meaning), _NEVER

    def _value(self, binding: Binding, depth: int) -> Meaning | None:
        if binding.target is None:
            return None
        if binding.root is None:
            return Meaning(binding.target, binding.guard)
        root = self.meaning(binding.root, binding.position, depth + 1)
        return Meaning(root.name + binding.target, binding.guard or root.guard) if root else None
