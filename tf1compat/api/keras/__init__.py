"""tf.keras, tensorflow.python.keras and tf.contrib.keras, on tf-keras."""

from tf1compat.api.keras import habits, modules
from tf1compat.api.registry import borrow
from tf1compat.api.runtime import era
from tf1compat.eras import Era
from tf1compat.names.table import table

habits.restore_removed_members()
if era() < Era.V1_15:
    habits.behave_as_keras_2_0()
    habits.collect_updates()

_PREFIXES = (
    "python.keras._impl.keras",
    "contrib.keras.python.keras",
    "contrib.keras.api.keras",
    "contrib.keras",
    "python.keras",
    "keras",
)
_public_modules = [name for name, entry in table(era()).public.items() if entry.kind == "module"]
for _name in {*_public_modules, *table(era()).internal}:
    _prefix = next((prefix for prefix in _PREFIXES if f"{_name}.".startswith(f"{prefix}.")), None)
    if _prefix:
        borrow(_name, modules.Members(_name[len(_prefix) + 1 :], is_early=era() < Era.V1_15))
