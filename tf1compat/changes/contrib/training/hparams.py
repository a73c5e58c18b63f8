"""HParams: named, typed hyperparameters. The private attributes keep their names, since old pickles hold them."""

import json
import numbers
from collections.abc import Mapping
from typing import Any

from tf1compat.backend.active import since
from tf1compat.backend.estimator_inputs import register_proto_function
from tf1compat.changes.contrib.training import hparam_proto
from tf1compat.changes.contrib.training.hparam_text import parse_values
from tf1compat.changes.registry import provides


@provides("contrib.training.python.training.hparam._cast_to_type_if_compatible")
def _converted(name: str, kind: type, value: Any) -> Any:
    """Allows the conversions that lose nothing, such as int to float."""
    if kind in (type(None), type(value)):
        return value
    families: tuple[Any, ...] = ((str, bytes), numbers.Integral, numbers.Number)
    leaves_family = any(issubclass(kind, family) and not isinstance(value, family) for family in families)
    if leaves_family or issubclass(kind, bool) != isinstance(value, bool):
        raise ValueError(f"Could not cast hparam '{name}' of type '{kind}' from value {value!r}")
    return kind(value)


@provides("contrib.training.HParams")
class HParams:
    __module__ = "tensorflow.contrib.training.python.training.hparam"
    _HAS_DYNAMIC_ATTRIBUTES = True

    def __init__(self, hparam_def: Any = None, model_structure: Any = None, **kwargs: Any) -> None:
        self._hparam_types: dict[str, tuple[type, bool]] = {}
        self._model_structure = model_structure
        if hparam_def and kwargs:
            raise ValueError("hparam_def and initialization values are mutually exclusive")
        assert not hparam_def or hasattr(hparam_def, "hparam"), f"hparam_def must be an HParamDef, not {hparam_def!r}"
        for name, value in hparam_proto.decode(hparam_def) if hparam_def else kwargs.items():
            self.add_hparam(name, value)

    def add_hparam(self, name: str, value: Any) -> None:
        if getattr(self, name, None) is not None:
            raise ValueError(f"Hyperparameter name is reserved: {name}")
        is_list = isinstance(value, (list, tuple))
        if is_list and not value:
            raise ValueError(f"Multi-valued hyperparameters cannot be empty: {name}")
        self._hparam_types[name] = type(value[0] if is_list else value), is_list
        setattr(self, name, value)

    def set_hparam(self, name: str, value: Any) -> None:
        kind, is_list = self._hparam_types[name]
        if isinstance(value, list) and not is_list:
            raise ValueError(f"Must not pass a list for single-valued parameter: {name}")
        if is_list and not isinstance(value, list):
            raise ValueError(f"Must pass a list for multi-valued parameter: {name}.")
        if since("1.5"):
            value = [_converted(name, kind, item) for item in value] if is_list else _converted(name, kind, value)
        setattr(self, name, value)

    def set_from_map(self, values_map: Mapping[str, Any]) -> "HParams":
        for name, value in values_map.items():
            self.set_hparam(name, value)
        return self

    def parse(self, values: str) -> "HParams":
        return self.set_from_map(parse_values(values, {name: kind for name, (kind, _) in self._hparam_types.items()}))

    def parse_json(self, values_json: str) -> "HParams":
        return self.set_from_map(json.loads(values_json))

    def to_json(self, indent: int | None = None, separators: Any = None, sort_keys: bool = False) -> str:
        return json.dumps(self.values(), indent=indent, separators=separators, sort_keys=sort_keys)

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._hparam_types}

    def set_model_structure(self, model_structure: Any) -> None:
        self._model_structure = model_structure

    def get_model_structure(self) -> Any:
        return self._model_structure

    def to_proto(self, export_scope: str | None = None) -> Any:
        return hparam_proto.encode(self.values(), self._hparam_types)

    @staticmethod
    def from_proto(hparam_def: Any, import_scope: str | None = None) -> "HParams":
        return HParams(hparam_def=hparam_def)

    def __str__(self) -> str:
        if since("1.14"):
            return ",".join(f"{name}={value}" for name, value in self.values().items())
        return str(sorted(self.values().items()))

    # In 1.4 these names were free for hyperparameters.
    if since("1.5"):

        def override_from_dict(self, values_dict: Mapping[str, Any]) -> "HParams":
            return self.set_from_map(values_dict)

        def del_hparam(self, name: str) -> None:
            if hasattr(self, name):
                delattr(self, name)
                del self._hparam_types[name]

        def get(self, key: str, default: Any = None) -> Any:
            """A default that is given must suit the hyperparameter's type."""
            if key not in self._hparam_types:
                return default
            kind, is_list = self._hparam_types[key]
            if default is not None:
                try:
                    if is_list != isinstance(default, list):
                        raise ValueError
                    for item in default if is_list else [default]:
                        _converted(key, kind, item)
                except ValueError:
                    described = f"list<{kind}>" if is_list else kind
                    raise ValueError(
                        f"Hparam '{key}' of type '{described}' is incompatible with default={default}"
                    ) from None
            return getattr(self, key)

        def __contains__(self, key: str) -> bool:
            return key in self._hparam_types

        def __repr__(self) -> str:
            return f"{type(self).__name__}({sorted(self.values().items())})"


register_proto_function("hparams", hparam_proto.HParamDef, HParams.to_proto, HParams.from_proto)
