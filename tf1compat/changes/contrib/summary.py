"""tf.contrib.summary, the forerunner of TensorFlow 2's summaries."""

from tf1compat.backend.contrib_ops_internals import contrib_should_record_summaries, summary_ops_v2
from tf1compat.changes.registry import provides

provides("contrib.summary.*")(summary_ops_v2)
provides("contrib.summary.graph")(summary_ops_v2.graph_v1)
provides("contrib.summary.should_record_summaries")(contrib_should_record_summaries)
provides("contrib.summary.flush")(summary_ops_v2.legacy_raw_flush)
