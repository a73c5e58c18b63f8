"""Overrides outside contrib, Keras and the RNN library. They load when TensorFlow starts."""

import importlib

from tf1compat.api.runtime import era, options
from tf1compat.backend import autograph, graph_habits, old_scalars, seeds, sessions
from tf1compat.eras import Era

TOPICS = ("basics", "flags", "renamed", "summaries", "cross_entropy", "variables", "optimizers", "old_files")


def set_up() -> None:
    from tf1compat.api.core.session_config import adjust_config

    seeds.seed_from_op_count(lambda graph: None)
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
    sessions.install(adjust_config, convert, tuning=options().tuning)
