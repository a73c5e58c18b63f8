"""tf.contrib.predictor: a loaded model as a function from arrays to arrays."""

from collections.abc import Callable, Mapping
from typing import Any

from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

_DEFAULT_SIGNATURE = "serving_default"


@provides("contrib.predictor.predictor.Predictor")
class Predictor:
    def __init__(self, session: Any, feeds: Mapping[str, str], fetches: Mapping[str, str]) -> None:
        self.session, self.graph = session, session.graph
        self.feed_tensors = {key: self.graph.get_tensor_by_name(name) for key, name in feeds.items()}
        self.fetch_tensors = {key: self.graph.get_tensor_by_name(name) for key, name in fetches.items()}

    def __repr__(self) -> str:
        return f"{type(self).__name__} with feed tensors {self.feed_tensors} and fetch_tensors {self.fetch_tensors}"

    def __call__(self, input_dict: Mapping[str, Any]) -> dict[str, Any]:
        if unexpected := input_dict.keys() - self.feed_tensors.keys():
            raise ValueError(f"Got unexpected keys in input_dict: {unexpected}\nexpected: {set(self.feed_tensors)}")
        feed = {self.feed_tensors[key]: value for key, value in input_dict.items() if value is not None}
        return self.session.run(self.fetch_tensors, feed)


def _names(signature: Any) -> list[dict[str, str]]:
    return [{key: info.name for key, info in side.items()} for side in (signature.inputs, signature.outputs)]


@provides("contrib.predictor.from_saved_model")
def from_saved_model(
    export_dir: str,
    signature_def_key: str | None = None,
    signature_def: Any = None,
    input_names: Mapping[str, str] | None = None,
    output_names: Mapping[str, str] | None = None,
    tags: str | None = None,
    graph: Any = None,
    config: Any = None,
) -> Predictor:
    if (input_names is None) != (output_names is None):
        raise ValueError("input_names and output_names must both be specified or both be unspecified.")
    if sum(choice is not None for choice in (signature_def_key, signature_def, input_names)) > 1:
        raise ValueError(
            "You must specify at most one of signature_def_key OR signature_def OR (input_names AND output_names)."
        )
    session = tf.Session(graph=graph or tf.Graph(), config=config)
    with session.graph.as_default():
        signatures = tf.saved_model.loader.load(session, (tags or "serve").split(","), export_dir).signature_def
    if input_names is not None and output_names is not None:
        return Predictor(session, input_names, output_names)
    if signature_def is None:
        key = signature_def_key or _DEFAULT_SIGNATURE
        # contrib.learn's exports put this in front of each key.
        found = [name for name in (key, f"default_input_alternative:{key}") if name in signatures]
        if not found:
            raise ValueError(f'Got signature_def_key "{key}". Available signatures are {sorted(signatures)}.')
        signature_def = signatures[found[0]]
    return Predictor(session, *_names(signature_def))


@provides("contrib.predictor.from_estimator")
def from_estimator(
    estimator: Any,
    serving_input_receiver_fn: Callable[[], Any],
    output_key: str | None = None,
    graph: Any = None,
    config: Any = None,
) -> Predictor:
    with (graph or tf.Graph()).as_default():
        receiver = serving_input_receiver_fn()
        outputs = estimator.model_fn(receiver.features, None, "infer", estimator.config).export_outputs
        key = output_key or _DEFAULT_SIGNATURE
        if key not in outputs:
            raise KeyError(f"output_key must be one of {sorted(outputs)}; got {key}")
        signature = outputs[key].as_signature_def(receiver.receiver_tensors)
        session = tf.train.MonitoredSession(
            tf.train.ChiefSessionCreator(config=config, checkpoint_dir=estimator.model_dir)
        )
    return Predictor(session, *_names(signature))
