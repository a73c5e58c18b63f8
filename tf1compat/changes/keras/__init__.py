"""tf.keras, tensorflow.python.keras and tf.contrib.keras, on tf-keras."""

from tf1compat.backend.active import before, release
from tf1compat.changes.keras import (
    augmentation,
    batch_metrics,
    clipping,
    cudnn,
    eager,
    functions,
    habits,
    iterators,
    layers,
    lost_members,
    modules,
    naming,
    objectives,
    towers,
    training,
)
from tf1compat.changes.registry import change, provides
from tf1compat.names.table import table

change()(habits.restore_removed_members)
change()(habits.load_old_lambdas)
change()(augmentation.transform_as_before)
change()(clipping.clip_as_before)
change()(cudnn.run_anywhere)
change()(eager.restore)
change()(functions.compute_as_before)
change()(iterators.accept_iterators)
change(before="1.14")(iterators.go_on_in_validation_data)
change()(layers.recur_as_before)
change()(lost_members.restore)
change()(objectives.compute_as_before)
change()(towers.restore)
change()(training.shuffle_as_before)
change(before="1.4")(layers.normalize_unfused)
change(before="1.5")(training.fit_for_ten_epochs)
change(before="1.5")(lambda: training.wait_an_epoch_longer("EarlyStopping"))
change(before="1.6")(training.leave_out_amsgrad)
change(before="1.6")(training.use_smaller_epsilon)
change(before="1.9")(training.count_the_epoch_of_a_reduction)
change(before="1.9")(habits.number_layers_from_one)
change(since="1.2", before="1.9")(habits.collect_updates)
change(before="1.11")(habits.number_unknown_words_last)
change(before="1.11")(layers.draw_widely)
change(before="1.5")(naming.leave_out_cells)
change(since="1.9")(naming.leave_out_cells)
change(before="1.9")(naming.number_scopes_apart)
change(before="1.14")(naming.leave_out_models_that_data_builds)
change(since="1.13", before="1.14")(naming.mark_batch_norms)
change(before="1.13")(batch_metrics.average_over_batches)
change()(batch_metrics.add_losses_in_double)
change(before="1.14")(habits.name_early_optimizers)
change(since="1.4", before="1.14")(naming.scope_slots_by_optimizer)
change(since="1.14", before="1.15")(naming.keep_slots_at_the_top)
change(since="1.11", before="1.15")(lost_members.use_first_resnet)
change(before="1.15")(training.feed_floats_to_subclasses)
change(since="1.14")(training.start_adagrad_at_zero)

_VERSIONS = {"1.5": "2.0.8", "1.6": "2.1.2", "1.7": "2.1.3", "1.8": "2.1.4", "1.9": "2.1.5", "1.13": "2.1.6"}
_version = next((version for end, version in _VERSIONS.items() if before(end)), "2.2.4")
provides("keras.__version__", "python.keras.__version__", since="1.4")(f"{_version}-tf")

_PREFIXES = (
    "python.keras._impl.keras",
    "contrib.keras.python.keras",
    "contrib.keras.api.keras",
    "contrib.keras",
    "python.keras",
    "keras",
)
_public_modules = [name for name, entry in table(release()).public.items() if entry.kind == "module"]
for _name in {*_public_modules, *table(release()).internal}:
    _prefix = next((prefix for prefix in _PREFIXES if f"{_name}.".startswith(f"{prefix}.")), None)
    if _prefix:
        # The inner module and contrib kept the early optimizers after tf.keras had got new ones.
        _is_early = before("1.14") or _prefix != "keras"
        provides(f"{_name}.*")(modules.Members(_name[len(_prefix) + 1 :], _is_early))
