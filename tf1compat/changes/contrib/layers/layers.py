"""Serves tf-slim's layers, with the changes that make them an earlier release's."""

import functools
import inspect
from typing import Any

from tf1compat.backend.active import before, within
from tf1compat.changes.contrib.framework import variables  # noqa: F401  (tf-slim's layers call its functions)
from tf1compat.changes.contrib.framework.arg_scopes import add_arg_scope
from tf1compat.changes.contrib.framework.library import adapts, lend, namespace, provide_scoped, slim_module
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.seeds.counter import count_ops

HOMES = "layers slim layers.python.layers"
_layers, _utils = slim_module("layers.layers"), slim_module("layers.utils")


def _give_one_alias_each() -> None:
    """In 0.12 a tensor had one `alias`, which a later layer overwrote, and it was the layer's name scope."""

    def collect_named_outputs(collections: Any, alias: str, outputs: Any) -> Any:
        outputs.alias = alias.removesuffix("/")
        tf.add_to_collections(collections or (), outputs)
        return outputs

    def get_tensor_alias(tensor: Any) -> str:
        return getattr(tensor, "alias", None) or tensor.name.removesuffix(":0")

    def collect_under_name_scope(collections: Any, alias: str, outputs: Any) -> Any:
        return collect_named_outputs(collections, tf.get_default_graph().get_name_scope() or alias, outputs)

    vars(_utils).update(
        collect_named_outputs=collect_named_outputs,
        get_tensor_alias=get_tensor_alias,
        get_tensor_aliases=lambda tensor: [get_tensor_alias(tensor)],
        gather_tensors_alias=lambda tensors: [get_tensor_alias(tensor) for tensor in tensors],
        first_dimension=lambda shape, min_rank=1: _utils._get_dimension(shape, 0, min_rank),
    )
    _layers.utils = namespace(_utils, collect_named_outputs=collect_under_name_scope)


def _use_layers_of_0_12() -> None:
    from tf1compat.changes.contrib.layers.early_layers import LAYERS

    vars(_layers).update({layer.__name__: add_arg_scope(layer) for layer in LAYERS})
    _layers.conv2d_transpose, _layers.separable_conv2d = (
        _layers.convolution2d_transpose,
        _layers.separable_convolution2d,
    )
    for name in "relu", "relu6", "linear":
        setattr(_layers, name, functools.partial(_layers.fully_connected, **getattr(_layers, name).keywords))


def flatten(inputs: Any, outputs_collections: Any = None, scope: Any = None) -> Any:
    """1.0 needed every size but the batch's to be known."""
    with tf.name_scope(scope, "Flatten", [inputs]) as name:
        inputs = tf.convert_to_tensor(inputs)
        if (inputs.shape.ndims or 0) < 2 or (before("1.1") and not inputs.shape[1:].is_fully_defined()):
            raise ValueError(f"Inputs must have at least 2 dimensions, of known size up to 1.0, not {inputs.shape}")
        width = inputs.shape[1:].num_elements()
        if before("1.1"):
            outputs = tf.reshape(inputs, [-1, width])
        else:
            sizes = tf.shape(inputs)
            batch, rest = tf.slice(sizes, [0], [1]), tf.slice(sizes, [1], [inputs.shape.ndims - 1])
            outputs = tf.reshape(inputs, tf.concat([batch, tf.expand_dims(tf.reduce_prod(rest), 0)], 0))
            outputs.set_shape([inputs.shape[0], width])
        return _utils.collect_named_outputs(outputs_collections, name, outputs)


def _fuse_as_asked() -> None:
    """`fused=True` had its own code, which made both variables, and left one that was not wanted untrained."""
    stock, fused_layer = _layers.batch_norm.__wrapped__, _layers._fused_batch_norm

    @functools.wraps(stock)
    def batch_norm(*arguments: Any, **keywords: Any) -> Any:
        given = inspect.signature(stock).bind(*arguments, **keywords).arguments
        if not given.get("fused"):
            return stock(**given)
        for name in "batch_weights", "param_regularizers", "renorm":
            if given.get(name) is not None and given[name] is not False:
                raise ValueError(f"fused batch norm takes no {name}")
        wanted = {"beta": given.get("center", True), "gamma": given.get("scale", False)}
        options = {name: value for name, value in given.items() if name in inspect.signature(fused_layer).parameters}
        trained = tf.get_collection_ref(tf.GraphKeys.TRAINABLE_VARIABLES)
        earlier, outputs = len(trained), fused_layer(**options | {"center": True, "scale": True})
        trained[earlier:] = [one for one in trained[earlier:] if wanted.get(one.op.name.rpartition("/")[2], True)]
        return outputs

    _layers.batch_norm = add_arg_scope(batch_norm)


def _use_layers_of_1_4() -> None:
    fused, spatial_softmax = _layers._fused_batch_norm, _layers.spatial_softmax.__wrapped__

    def fused_batch_norm(inputs: Any, param_regularizers: Any, **options: Any) -> Any:
        """It dropped the regularizers, and chose the decay with a Select where today's has a cond."""
        outputs = fused(inputs, **options)
        if outputs.shape.ndims == 4:
            count_ops(-4 if tf.is_tensor(options["is_training"]) else 1)
        return outputs

    _layers._fused_batch_norm = fused_batch_norm

    @functools.wraps(spatial_softmax)
    def without_variable_scope(features: Any, temperature: Any = None, name: Any = None, **options: Any) -> Any:
        """The temperature was a variable of the caller's scope, and only if none was given."""
        outer = tf.get_variable_scope().name

        def relocate(getter: Any, name: str, **settings: Any) -> Any:
            return getter(f"{outer}/temperature".lstrip("/"), **settings) if temperature is None else temperature

        with tf.variable_scope(tf.get_variable_scope(), custom_getter=relocate, auxiliary_name_scope=False):
            return spatial_softmax(features, name=name, **options)

    _layers.spatial_softmax = add_arg_scope(without_variable_scope)
    provides("contrib.slim.maxout", renamed={"name": "scope"})(_layers.maxout.__wrapped__)
    _layers.__all__.remove("maxout")


if before("1.0"):
    _give_one_alias_each()
    _use_layers_of_0_12()
if within("1.0", "1.3"):
    _fuse_as_asked()
if within("1.0", "1.5"):
    _use_layers_of_1_4()
if within("1.0", "1.4"):
    _layers.flatten = add_arg_scope(flatten)
if before("1.9"):
    # One function served every rank, so an arg_scope for one name holds for all.
    vars(_layers).update(dict.fromkeys(["conv2d", "conv3d", "convolution2d", "convolution3d"], _layers.convolution))

for _module in _layers, slim_module("layers.normalization"):
    for _name in _module.__all__:
        if hasattr(getattr(_module, _name), "_key_op"):
            provide_scoped(f"contrib.layers.{_name}", getattr(_module, _name))
            provide_scoped(f"contrib.slim.{_name}", getattr(_module, _name))
provides("contrib.slim.bucketize", "contrib.layers.bucketize")(slim_module("layers.bucketization_op").bucketize)

for _part in "layers initializers regularizers normalization summaries optimizers rev_block_lib".split():
    lend(f"{HOMES} layers.python.layers.{_part} layers.{_part}", f"layers.{_part}")
lend("layers.utils layers.python.layers.utils", "layers.utils")
lend("layers.contrib_sparse_ops layers.python.ops.sparse_ops", "layers.sparse_ops")


@adapts("layers.optimizers")
def _adapt_optimizers(optimizers: Any) -> None:
    if before("1.5"):
        optimizers.OPTIMIZER_CLS_NAMES["Momentum"] = tf.train.MomentumOptimizer
    if before("1.3"):
        optimize_loss, known = optimizers.optimize_loss, optimizers.OPTIMIZER_SUMMARIES
        known.remove("global_gradient_norm")

        def with_early_summaries(*, summaries: Any = None, **options: Any) -> Any:
            """Unknown summaries were passed over, and the gradients' norm was none of the defaults."""
            wanted = ["loss", "learning_rate"] if summaries is None else [name for name in summaries if name in known]
            return optimize_loss(summaries=wanted, **options)

        optimizers.optimize_loss = with_early_summaries


@adapts("layers.regularizers")
def _adapt_regularizers(regularizers: Any) -> None:
    if before("1.0"):

        def l1_l2_regularizer(scale_l1: Any = 1.0, scale_l2: Any = 1.0, scope: Any = None) -> Any:
            both = [regularizers.l1_regularizer(scale_l1), regularizers.l2_regularizer(scale_l2)]
            return regularizers.sum_regularizer(both, scope or "l1_l2_regularizer")

        regularizers.l1_l2_regularizer = l1_l2_regularizer
