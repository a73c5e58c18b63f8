"""The HParamDef message, in which .meta files and tuners carry hyperparameters."""

from collections.abc import Iterator, Mapping
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

from tf1compat.changes.registry import provides

_Field = descriptor_pb2.FieldDescriptorProto
# The field numbers of one value, and of a list.
_NUMBERS = {"int64": (1, 4), "float": (2, 5), "bytes": (3, 6), "bool": (7, 8)}
_WIRE_TYPES = {kind: getattr(_Field, f"TYPE_{kind.upper()}") for kind in _NUMBERS}
# bool is an int, so it comes first.
_KINDS: dict[str, Any] = {"bool": bool, "int64": int, "bytes": (str, bytes), "float": float}


def _message_class() -> Any:
    file = descriptor_pb2.FileDescriptorProto(name="hparam.proto", package="tensorflow", syntax="proto3")
    root = file.message_type.add(name="HParamDef")
    choice = root.nested_type.add(name="HParamType", oneof_decl=[{"name": "kind"}])
    for kind, (single, several) in _NUMBERS.items():
        holder = root.nested_type.add(name=f"{kind.title()}List")
        holder.field.add(name="value", number=1, type=_WIRE_TYPES[kind], label=_Field.LABEL_REPEATED)
        choice.field.add(name=f"{kind}_value", number=single, type=_WIRE_TYPES[kind], oneof_index=0)
        choice.field.add(name=f"{kind}_list", number=several, type_name=holder.name, oneof_index=0)
    entry = root.nested_type.add(name="HparamEntry", options={"map_entry": True})
    entry.field.add(name="key", number=1, type=_Field.TYPE_STRING)
    entry.field.add(name="value", number=2, type_name=choice.name)
    root.field.add(name="hparam", number=1, type_name=entry.name, label=_Field.LABEL_REPEATED)
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("tensorflow.HParamDef"))


HParamDef = provides("contrib.training.python.training.hparam_pb2.HParamDef")(_message_class())


def encode(values: Mapping[str, Any], types: Mapping[str, tuple[type, bool]]) -> Any:
    message = HParamDef()
    for name, (python_type, is_list) in types.items():
        kind = next((kind for kind, base in _KINDS.items() if issubclass(python_type, base)), None)
        if kind is None:
            raise ValueError(f"Unsupported parameter type: {python_type}")
        items = values[name] if is_list else [values[name]]
        items = [item.encode() if isinstance(item, str) else item for item in items]
        if is_list:
            getattr(message.hparam[name], f"{kind}_list").value.extend(items)
        else:
            setattr(message.hparam[name], f"{kind}_value", items[0])
    return message


def decode(message: Any) -> Iterator[tuple[str, Any]]:
    for name, choice in message.hparam.items():
        field = choice.WhichOneof("kind")
        is_list = field.endswith("_list")
        items = getattr(choice, field).value if is_list else [getattr(choice, field)]
        items = [item.decode() if isinstance(item, bytes) else item for item in items]
        yield name, items if is_list else items[0]
