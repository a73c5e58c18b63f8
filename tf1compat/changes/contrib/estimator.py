"""tf.contrib.estimator: heads, and ways to extend an Estimator."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tf1compat.backend import estimator_package
from tf1compat.backend.active import since
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import load_topic, provides

load_topic("estimator")
_estimator = estimator_package.public()
_Reduction = tf.losses.Reduction
_regression_head = estimator_package.canned_head("regression")

provides("contrib.estimator.add_metrics")(_estimator.add_metrics)
provides("contrib.estimator.DNNEstimator")(_estimator.DNNEstimator)
provides("contrib.estimator.call_logit_fn")(_estimator.experimental.call_logit_fn)
provides("contrib.estimator.dnn_logit_fn_builder", before="1.5")(
    lambda units, hidden_units, feature_columns, activation_fn, dropout, input_layer_partitioner: (
        _estimator.experimental.dnn_logit_fn_builder(
            units, hidden_units, feature_columns, activation_fn, dropout, input_layer_partitioner, batch_norm=False
        )
    )
)
provides("contrib.estimator.linear_logit_fn_builder")(_estimator.experimental.linear_logit_fn_builder)
provides("contrib.estimator.binary_classification_head")(estimator_package.canned_head("binary"))
provides("contrib.estimator.multi_class_head")(estimator_package.canned_head("multi_class"))
provides("contrib.estimator.regression_head")(_regression_head)
provides("contrib.estimator.build_supervised_input_receiver_fn_from_input_fn")(
    estimator_package.inner("export.export").build_supervised_input_receiver_fn_from_input_fn
)
provides("contrib.estimator.SavedModelEstimator")(
    estimator_package.inner("canned.saved_model_estimator").SavedModelEstimator
)


@provides("contrib.estimator.logistic_regression_head")
def logistic_regression_head(
    weight_column: Any = None, loss_reduction: str = _Reduction.SUM_OVER_BATCH_SIZE, name: str | None = None
) -> Any:
    def loss_fn(labels: Any, logits: Any) -> Any:
        checks = [tf.assert_non_negative(labels), tf.assert_less_equal(labels, 1.0, message="Labels must be in [0, 1]")]
        with tf.control_dependencies(checks):
            return tf.nn.sigmoid_cross_entropy_with_logits(labels=tf.identity(labels), logits=logits)

    return _regression_head(weight_column, 1, loss_reduction, loss_fn, tf.sigmoid, name)


@provides("contrib.estimator.poisson_regression_head")
def poisson_regression_head(
    weight_column: Any = None,
    label_dimension: int = 1,
    loss_reduction: str = _Reduction.SUM_OVER_BATCH_SIZE,
    compute_full_loss: bool = True,
    name: str | None = None,
) -> Any:
    def loss_fn(labels: Any, logits: Any) -> Any:
        return tf.nn.log_poisson_loss(labels, logits, compute_full_loss)

    return _regression_head(weight_column, label_dimension, loss_reduction, loss_fn, tf.exp, name)


@provides("contrib.estimator.forward_features")
def forward_features(estimator: Any, keys: Any = None, sparse_default_values: Mapping[str, Any] | None = None) -> Any:
    """Copies features into the predictions, so that each prediction can be matched with its example."""
    keys = [keys] if isinstance(keys, str) else keys
    if keys is not None and not (isinstance(keys, (list, tuple)) and all(isinstance(key, str) for key in keys)):
        raise TypeError(f"keys should be either a string or a list of strings. Given: {keys!r}")

    def forwarded(features: Mapping[str, Any], key: str) -> Any:
        if key not in features:
            raise ValueError(f'keys should exist in features. Key "{key}" is not among {list(features)}.')
        feature = tf.convert_to_tensor_or_sparse_tensor(features[key])
        if not isinstance(feature, tf.SparseTensor):
            return feature
        if key not in (sparse_default_values or {}):
            raise ValueError(f'Feature "{key}" is sparse, and needs an entry in sparse_default_values.')
        return tf.sparse_tensor_to_dense(feature, (sparse_default_values or {})[key])

    def model_fn(features: Any, labels: Any, mode: str, config: Any) -> Any:
        spec = estimator.model_fn(features, labels, mode, config)
        if spec.predictions is None:
            return spec
        if not isinstance(spec.predictions, dict):
            raise ValueError("Predictions should be a dict to be able to forward features.")
        extra = {key: forwarded(features, key) for key in (features if keys is None else keys)}
        for key in extra.keys() & spec.predictions.keys():
            raise ValueError(f"Cannot forward feature key ({key}). Since it does exist in predictions.")
        outputs = dict(spec.export_outputs or {})
        for name in ("predict", "serving_default") if since("1.5") else ():
            if isinstance(outputs.get(name), _estimator.export.PredictOutput):
                outputs[name] = _estimator.export.PredictOutput({**outputs[name].outputs, **extra})
        return spec._replace(predictions={**spec.predictions, **extra}, export_outputs=outputs or None)

    return _estimator.Estimator(model_fn, estimator.model_dir, estimator.config)


class _WrappedOptimizer(tf.train.Optimizer):
    def __init__(self, optimizer: Any) -> None:
        super().__init__(False, type(self).__name__.strip("_"))
        self._optimizer = optimizer

    def compute_gradients(self, *args: Any, **kwargs: Any) -> Any:
        return self._optimizer.compute_gradients(*args, **kwargs)

    def apply_gradients(self, grads_and_vars: Any, global_step: Any = None, name: str | None = None) -> Any:
        return self._optimizer.apply_gradients(grads_and_vars, global_step, name)

    def get_slot(self, var: Any, name: str) -> Any:
        return self._optimizer.get_slot(var, name)

    def get_slot_names(self) -> list[str]:
        return self._optimizer.get_slot_names()

    def variables(self) -> list[Any]:
        return self._optimizer.variables()


@provides("contrib.estimator.clip_gradients_by_norm")
def clip_gradients_by_norm(optimizer: Any, clip_norm: Any) -> Any:
    class ClipByNorm(_WrappedOptimizer):
        def apply_gradients(self, grads_and_vars: Any, global_step: Any = None, name: str | None = None) -> Any:
            gradients, variables = zip(*grads_and_vars)
            clipped, _ = tf.clip_by_global_norm(gradients, clip_norm)
            return super().apply_gradients(list(zip(clipped, variables)), global_step, name)

    return ClipByNorm(optimizer)


@provides("contrib.estimator.TowerOptimizer")
class TowerOptimizer(_WrappedOptimizer):
    """There is only ever one tower; see `replicate_model_fn`."""

    def __init__(self, optimizer_or_optimizer_fn: Any) -> None:
        given = optimizer_or_optimizer_fn
        super().__init__(given() if callable(given) else given)


@provides("contrib.estimator.replicate_model_fn")
def replicate_model_fn(
    model_fn: Callable[..., Any],
    loss_reduction: str = _Reduction.SUM_BY_NONZERO_WEIGHTS,
    devices: Sequence[str] | None = None,
) -> Callable[..., Any]:
    """Over one device, the sum and the mean of the towers' losses are both the one loss."""
    if loss_reduction == _Reduction.NONE:
        raise ValueError(f"Tower losses need to be reduced in some way, yet {loss_reduction} reduction is specified.")
    devices = devices or [device.name for device in tf.config.list_logical_devices("GPU")] or ["/CPU:0"]
    if len(devices) > 1:
        raise NotImplementedError(
            f"tf1compat's replicate_model_fn takes one device, not {list(devices)}. "
            "Use RunConfig(train_distribute=tf.distribute.MirroredStrategy()) for several."
        )
    wanted = inspect.signature(model_fn).parameters

    def on_device(features: Any, labels: Any, mode: str, params: Any = None, config: Any = None) -> Any:
        optional = {name: value for name, value in (("params", params), ("config", config)) if name in wanted}
        with tf.device(devices[0]):
            return model_fn(features=features, labels=labels, mode=mode, **optional)

    return on_device


@provides("contrib.estimator.export_all_saved_models")
def export_all_saved_models(
    estimator: Any,
    export_dir_base: str,
    input_receiver_fn_map: Mapping[str, Any],
    assets_extra: Any = None,
    as_text: bool = False,
    checkpoint_path: str | None = None,
) -> bytes:
    return estimator.experimental_export_all_saved_models(
        export_dir_base, input_receiver_fn_map, assets_extra, as_text, checkpoint_path
    )


@provides("contrib.estimator.export_saved_model_for_mode")
def export_saved_model_for_mode(
    estimator: Any,
    export_dir_base: str,
    input_receiver_fn: Any,
    assets_extra: Any = None,
    as_text: bool = False,
    checkpoint_path: str | None = None,
    mode: str = "infer",
) -> bytes:
    return estimator.export_saved_model(
        export_dir_base, input_receiver_fn, assets_extra, as_text, checkpoint_path, mode
    )


# These left contrib with 1.14.
provides("contrib.estimator.*")(_estimator.experimental)
provides("contrib.estimator.*")(estimator_package.inner("early_stopping"))
for _name in "BaselineEstimator", "DNNLinearCombinedEstimator", "LinearEstimator":
    provides(f"contrib.estimator.{_name}")(getattr(_estimator, _name))
