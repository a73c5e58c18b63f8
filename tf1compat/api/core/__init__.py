"""Overrides outside contrib, Keras and the RNN library. They load when TensorFlow starts."""

import importlib

from tf1compat.api.runtime import era, options
from tf1compat.backend import autograph, graph_habits, seeds, sessions
from tf1compat.eras import Era

TOPICS = ("basics", "flags", "renamed", "summaries", "cross_entropy", "variables", "optimizers", "old_files")


def set_up() -> None:
    from tf1compat.api.core.session_config import adjust_config

    sessions.install(adjust_config, tuning=options().tuning)
    seeds.seed_from_op_count(lambda graph: None)
    graph_habits.accept_whole_floats_as_dimensions()
    if era() < Era.V1_15:
        graph_habits.make_names_case_sensitive()
    if era() < Era.V1_15 or options().python2:
        autograph.keep_out_of_datasets()
    for topic in TOPICS:
        importlib.import_module(f"{__name__}.{topic}")
