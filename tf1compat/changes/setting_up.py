"""Makes the TensorFlow of this process behave as the active release."""

from tf1compat.backend import autograph, gpus, graph_habits, old_scalars, protocols, sessions
from tf1compat.backend.active import before, options, release
from tf1compat.changes import registry
from tf1compat.names.table import read_rows
from tf1compat.period.callers import PACKAGE_FOLDER
from tf1compat.releases import span
from tf1compat.seeds import counter, gradients, watching

TOPICS = """basics arrays sampling renamed arithmetic nn cross_entropy losses images variables optimizers bookkeeping
loops datasets dataset_counts flags summaries old_files old_members assertions
clipping graph_objects op_types exporting library_needs files checkpoints parsing
unknown_sizes lenient_messages assignable""".split()


def set_up() -> None:
    from tf1compat.changes.core.session_config import adjust_config

    counter.seed_from_op_count(watching.warn_of_doubts)
    gpus.allow_tf32(options().tf32)
    if options().tuning:
        protocols.make_checks_fast()
    registry.load("core.sparse_gradients")  # First, so that its ops are among those of a gradient that are counted.
    gradients.install(_gradient_ops(), counter.doubt)
    autograph.keep_out_of_our_code()
    graph_habits.hide_frames_from_errors(PACKAGE_FOLDER)
    graph_habits.accept_whole_floats_as_dimensions()
    if before("1.9"):
        graph_habits.make_names_case_sensitive()
    if before("1.15") or options().python2:
        autograph.keep_out_of_datasets()
    for topic in TOPICS:
        registry.load(f"core.{topic}")
    python2_strings = registry.load("core.python2_strings") if options().python2 else None
    registry.has_core = True
    sessions.install(adjust_config, old_scalars.as_old_scalar, tuning=options().tuning)
    if python2_strings:
        sessions.convert_string_feeds(python2_strings.fed)


def _gradient_ops() -> dict[str, int | None]:
    rows = read_rows("gradient-ops.tsv")
    return {kind: None if count == "=" else int(count) for kind, count, releases in rows if release() in span(releases)}
