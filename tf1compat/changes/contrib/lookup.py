"""tf.contrib.lookup: today's tables behind their earlier constructors."""

from typing import Any

from tf1compat.backend import patch
from tf1compat.backend.estimator_inputs import BaseSaverBuilder, lookup_ops
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import change, provides

provides("contrib.lookup.*")(lookup_ops)
provides("contrib.lookup.lookup_ops.*")(lookup_ops)
provides("contrib.lookup.BaseSaverBuilder")(BaseSaverBuilder)
provides("contrib.lookup.string_to_index_table_from_file")(lookup_ops.index_table_from_file)
for _name in "index_table_from_tensor", "string_to_index_table_from_tensor":
    provides(f"contrib.lookup.{_name}", renamed={"mapping": "vocabulary_list"})(lookup_ops.index_table_from_tensor)
provides("contrib.lookup.index_to_string_table_from_tensor", renamed={"mapping": "vocabulary_list"})(
    lookup_ops.index_to_string_table_from_tensor
)


class _SharedByName:
    """Tables with the same `shared_name` are one table."""

    _chosen_name: str | None = None
    _shared_name: str | None

    def _create_resource(self) -> Any:
        self._shared_name = self._chosen_name or self._shared_name
        return super()._create_resource()  # type: ignore[misc]


@provides("contrib.lookup.HashTable")
class HashTable(_SharedByName, lookup_ops.HashTable):
    def __init__(
        self, initializer: Any, default_value: Any, shared_name: str | None = None, name: str | None = None
    ) -> None:
        self._chosen_name = shared_name
        super().__init__(initializer, default_value, name=name)


@provides("contrib.lookup.MutableHashTable", before="1.14")
class MutableHashTable(_SharedByName, lookup_ops.MutableHashTable):
    def __init__(
        self,
        key_dtype: Any,
        value_dtype: Any,
        default_value: Any,
        shared_name: str | None = None,
        name: str = "MutableHashTable",
        checkpoint: bool = True,
    ) -> None:
        self._chosen_name = shared_name
        super().__init__(key_dtype, value_dtype, default_value, name, checkpoint)

    def export(self, name: str | None = None) -> tuple[Any, Any]:
        keys, values = super().export(name)
        keys.set_shape([None])
        values.set_shape([None, *self._value_shape])
        return keys, values


@provides("contrib.lookup.MutableDenseHashTable", before="1.14")
class MutableDenseHashTable(_SharedByName, lookup_ops.DenseHashTable):
    def __init__(
        self,
        key_dtype: Any,
        value_dtype: Any,
        default_value: Any,
        empty_key: Any,
        initial_num_buckets: int | None = None,
        shared_name: str | None = None,
        name: str = "MutableDenseHashTable",
        checkpoint: bool = True,
        deleted_key: Any = None,
    ) -> None:
        self._chosen_name = shared_name
        # Today's kernel sets a second key aside to mark deletions. This is one that no program uses.
        unused = b"\xff\0deleted\0\xff" if key_dtype == tf.string else key_dtype.min + 0x5EED
        if deleted_key is None:
            deleted_key = tf.fill(tf.shape(empty_key), tf.constant(unused, key_dtype))
        super().__init__(
            key_dtype, value_dtype, default_value, empty_key, deleted_key, initial_num_buckets, name, checkpoint
        )


@change(before="1.14")
def _restore_members() -> None:
    patch.assign(lookup_ops.InitializableLookupTableBase, "init", property(lambda table: table.initializer))
    patch.assign(lookup_ops.LookupInterface, "table_ref", property(lambda table: table.resource_handle))


@provides("contrib.lookup.string_to_index")
def string_to_index(tensor: Any, mapping: Any, default_value: int = -1, name: str | None = None) -> Any:
    table = lookup_ops.index_table_from_tensor(mapping, default_value=default_value, name=name)
    return table.lookup(tensor if isinstance(tensor, tf.SparseTensor) else tf.convert_to_tensor(tensor))


@provides("contrib.lookup.index_to_string")
def index_to_string(tensor: Any, mapping: Any, default_value: str = "UNK", name: str | None = None) -> Any:
    return lookup_ops.index_to_string_table_from_tensor(mapping, default_value, name).lookup(tensor)
