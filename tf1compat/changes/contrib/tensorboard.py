"""The embedding projector's configuration, which TensorBoard still reads."""

import os
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, text_format

from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

_PROJECTOR = "contrib.tensorboard.plugins.projector"
_FILE_NAME = provides(f"{_PROJECTOR}.PROJECTOR_FILENAME")("projector_config.pbtxt")
# Each message's fields in the order of their numbers, as name:type; a star marks a repeated one.
_MESSAGES = {
    "SpriteMetadata": "image_path:string single_image_dim:uint32*",
    "EmbeddingInfo": "tensor_name:string metadata_path:string bookmarks_path:string tensor_shape:uint32* "
    "sprite:SpriteMetadata tensor_path:string",
    "ProjectorConfig": "model_checkpoint_path:string embeddings:EmbeddingInfo* model_checkpoint_dir:string",
}


def _describe_messages() -> Any:
    """In a pool of their own, so that TensorBoard need not be installed and does not clash if it is."""
    file = descriptor_pb2.FileDescriptorProto(name="projector_config.proto", package="tensorflow", syntax="proto3")
    for name, fields in _MESSAGES.items():
        message = file.message_type.add(name=name)
        for number, declaration in enumerate(fields.split(), 1):
            field_name, kind = declaration.rstrip("*").split(":")
            field = message.field.add(name=field_name, number=number)
            field.label = field.LABEL_REPEATED if declaration.endswith("*") else field.LABEL_OPTIONAL
            if kind in _MESSAGES:
                field.type, field.type_name = field.TYPE_MESSAGE, f".tensorflow.{kind}"
            else:
                field.type = getattr(field, f"TYPE_{kind.upper()}")
    return descriptor_pool.DescriptorPool().AddSerializedFile(file.SerializeToString())


_descriptor = _describe_messages()
_classes = {name: message_factory.GetMessageClass(kind) for name, kind in _descriptor.message_types_by_name.items()}
for _name, _value in {"DESCRIPTOR": _descriptor, **_classes}.items():
    provides(f"{_PROJECTOR}.{_name}", f"{_PROJECTOR}.projector_config_pb2.{_name}", own_signature=True)(_value)


@provides(f"{_PROJECTOR}.visualize_embeddings")
def visualize_embeddings(summary_writer: Any, config: Any) -> None:
    folder = summary_writer.get_logdir()
    if folder is None:
        raise ValueError("Summary writer must have a logdir")
    path = os.path.join(folder, _FILE_NAME)
    with tf.gfile.GFile(f"{path}.tmp", "w") as file:
        file.write(text_format.MessageToString(config))
    tf.gfile.Rename(f"{path}.tmp", path, overwrite=True)
