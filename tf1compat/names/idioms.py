"""Ways of writing that only some releases understood as they were meant, and that no name or signature shows."""

import re
from collections.abc import Iterator

from tf1compat.names.evidence import Clue
from tf1compat.names.version_checks import find_version_checks
from tf1compat.releases import span

_LOSS_CALLBACK = rb"def (\w+)\((self, *)?labels, *(?!logits\b)\w+\):(?s:.*)softmax_loss_function *= *(self\.)?\1\b"
_FLAG_OBJECTS = rb"\.__flags\b(?s:.{0,200}?)\bfor \w+, *(\w+) in .*items\(\).*:(?s:.{0,200}?)\b\1\.value\b"
_INITIALIZES_LOCALS = rb"(?i:local_variables|estimator)|Supervisor|Monitored|\.initializer|learning\.train"
_IDIOMS = [
    (_LOSS_CALLBACK, "a softmax_loss_function without `logits`", "1.0-1.1"),
    (rb"(dumps?\(|\*\*)[\w.]*FLAGS\.__flags\b", "FLAGS.__flags, as a dictionary of values", "-1.4"),
    (rb"\bin FLAGS\s*[]:)}]|\bFLAGS\[[^]\n]+\]\.\w|\bFLAGS\(\w*\.?argv", "FLAGS, as absl's object", "1.5-"),
    (_FLAG_OBJECTS, "the .value of each of FLAGS.__flags", "1.5-"),
    (rb"""FLAGS\.__dict__\[["']__flags""", "FLAGS.__dict__, as a dictionary of values", "-1.4"),
    (rb"(?m)^(import|from) tensorflow\.(keras|nn|layers|train|summary)\b", "an import of a public module", "1.9-"),
    (rb"MultiRNNCell\(\s*(cells=)?\[[\w.]+\]\s*\*", "one cell object for several layers", "-1.0"),
    (rb"\b_linear\([^\n]*\b(bias_start|scope)=", "_linear with bias_start or scope", "-1.1"),
    (rb"\brnn_cell_impl\._linear\b|rnn_cell_impl import _linear", "rnn_cell_impl._linear", "1.2-1.4"),
    (rb"\.(padded_)?batch\([^\n]*\bdrop_remainder=", "batch with drop_remainder", "1.10-"),
    (rb"(?<![\w.])mnist\.input_data\.", "input_data as a member of the package mnist", "-1.14"),
    (rb"""hasattr\(\w+\.(out|in)put, *["']__len__""", "a test that a tensor has no __len__", "-1.14"),
    (rb"(?m)^(import|from) tensorboard\.plugins\b", "an import of TensorBoard's plugins", "1.3-"),
    (rb"(?m)^from tensorboard\.plugins import projector\b", "TensorBoard's own projector", "1.5-"),
    (rb"\.from_generator\(", "Dataset.from_generator", "1.4-"),
    (rb"(?<![\w,] )\b(\w+,\s*){6}\w+\)?\s*=\s*\w+\.training_graph\(\)", "seven results of training_graph", "1.4"),
]
_HABITS = [
    # Most programs only print these flags, which absl lets them do.
    (rb"FLAGS\.__flags\b(?![^\n]*\.value\b)", "FLAGS.__flags, as a dictionary of values", "-1.4"),
    # In 1.15 that gives an empty package, and not tf.contrib.eager.
    (rb"(?m)^import tensorflow\.contrib\.eager as\b", "an import of contrib.eager by that path", "-1.14"),
    (rb"(?m)^from rl\.(agents|memory|policy)\b", "an import of keras-rl", "-1.14"),
    # For earlier releases, these libraries have no package, or one with kernels that today's TensorFlow cannot load.
    (rb"(?m)^(import|from) sonnet\b", "an import of Sonnet", "1.5-"),
    (rb"(?m)^(import|from) tensorflow_hub\b", "an import of TensorFlow Hub", "1.7-"),
    (rb"(?m)^(import|from) tensorflow_probability\b", "an import of TensorFlow Probability", "1.8-"),
]


def find_idioms(source: bytes) -> Iterator[Clue]:
    yield from _matches(source, _IDIOMS)
    yield from find_version_checks(source)
    yield from (clue._replace(is_habit=True) for clue in _matches(source, _HABITS))
    file_lists = (rb"\bmatch_filenames_once\(", "match_filenames_once, and initializes no local variables", "-1.0")
    yield from (clue._replace(is_habit=True, unless=_INITIALIZES_LOCALS) for clue in _matches(source, [file_lists]))


def _matches(source: bytes, idioms: list[tuple[bytes, str, str]]) -> Iterator[Clue]:
    for pattern, what, releases in idioms:
        for match in re.finditer(pattern, source):
            place = match.start()
            start = source.rfind(b"\n", 0, place) + 1
            is_own_function = b"def %s(" % match[0].partition(b"(")[0] in source
            if b"#" not in source[start:place] and not is_own_function:
                yield Clue(source.count(b"\n", 0, start) + 1, place - start + 1, what, span(releases))
                break
