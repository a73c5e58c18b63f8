"""Overrides outside contrib, Keras and the RNN library. They load when TensorFlow starts."""

import importlib

from tf1compat.api import corrections, registry
from tf1compat.api.runtime import era, options
from tf1compat.backend import autograph, gpus, gradient_counts, graph_habits, old_scalars, protocols, seeds, sessions
from tf1compat.eras import Era
from tf1compat.launch.ownership import PACKAGE_FOLDER
from tf1compat.names.table import read_rows

TOPICS = """basics arrays sampling renamed arithmetic nn cross_entropy losses images variables optimizers bookkeeping
loops datasets flags summaries old_files assertions""".split()


def set_up() -> None:
    from tf1compat.api.core.session_config import adjust_config

    seeds.seed_from_op_count(corrections.warn_of_doubts)
    gpus.allow_tf32(options().tf32)
    if options().tuning:
        protocols.make_checks_fast()
    gradient_counts.install(_gradient_ops(), corrections.doubt)
    autograph.keep_out_of_our_code()
    graph_habits.hide_frames_from_errors(PACKAGE_FOLDER)
    graph_habits.accept_whole_floats_as_dimensions()
    if era() < Era.V1_15:
        graph_habits.make_names_case_sensitive()
    if era() < Era.V1_15 or options().python2:
        autograph.keep_out_of_datasets()
    for topic in TOPICS:
        importlib.import_module(f"{__name__}.{topic}")
    convert = old_scalars.as_old_scalar
    if options().python2:
        from tf1compat.api.core.python2_strings import tolerant_value

        convert = lambda value: tolerant_value(old_scalars.as_old_scalar(value))  # noqa: E731
    registry.has_core = True
    sessions.install(adjust_config, convert, tuning=options().tuning)


def _gradient_ops() -> dict[str, int | None]:
    rows = [row for row in read_rows("gradient-ops.tsv") if row[0] == str(era())]
    return {kind: None if count == "=" else int(count) for _, kinds, count in rows for kind in kinds.split()}
