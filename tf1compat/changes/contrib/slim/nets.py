"""slim.nets, with the arguments and defaults that changed between the releases."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from tf1compat.backend.active import before, since
from tf1compat.changes.contrib.framework.arg_scopes import arg_scope, arg_scope_func_key, current_arg_scope, scoped_as
from tf1compat.changes.contrib.framework.library import adapts, slim_module
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

_NETS = "alexnet inception inception_v1 inception_v2 inception_v3 overfeat resnet_utils resnet_v1 resnet_v2 vgg"
_layers = slim_module("layers.layers")


def _without(parameter: str, function: Callable[..., Any], value: Callable[[], Any]) -> Callable[..., Any]:
    """The function with one parameter less, which gets `value()`."""
    signature = inspect.signature(function)
    signature = signature.replace(parameters=[p for p in signature.parameters.values() if p.name != parameter])

    @functools.wraps(function)
    def shorter(*arguments: Any, **keywords: Any) -> Any:
        return function(**signature.bind(*arguments, **keywords).arguments, **{parameter: value()})

    shorter.__signature__ = signature  # type: ignore[attr-defined]
    return shorter


def _training_in_scope() -> Any:
    return current_arg_scope().get(arg_scope_func_key(_layers.batch_norm), {}).get("is_training", True)


def _changed(scope: dict[str, Any], function: Any, **defaults: Any) -> dict[str, Any]:
    with arg_scope(scope), arg_scope([function], **defaults) as changed:
        return changed


def _with_batch_norm(scope: dict[str, Any], change: Callable[[dict[str, Any]], Any]) -> dict[str, Any]:
    parameters = dict(scope[arg_scope_func_key(_layers.conv2d)]["normalizer_params"])
    change(parameters)
    return _changed(scope, _layers.conv2d, normalizer_params=parameters)


class _Nets:
    """Lends a net's members. An earlier release's forms are kept apart, since the nets call each other's newest."""

    early: dict[str, Any] = {}

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, member: str) -> Any:
        newest = getattr(slim_module(f"nets.{self._name}"), member)
        return self.early.get(member, newest)


for _net in _NETS.split():
    provides(f"contrib.slim.python.slim.nets.{_net}.*")(_Nets(_net))


@adapts("nets.inception_v3")
def _adapt_inception_v3(net: Any) -> None:
    def inception_v3_arg_scope(
        weight_decay: float = 4e-05,
        stddev: float = 0.1,
        batch_norm_var_collection: str = "moving_vars",
        use_fused_batchnorm: bool = since("1.0"),
    ) -> dict[str, Any]:
        scope = net.inception_v3_arg_scope(
            weight_decay, batch_norm_var_collection, use_fused_batchnorm=use_fused_batchnorm
        )
        return _changed(scope, _layers.conv2d, weights_initializer=tf.truncated_normal_initializer(stddev=stddev))

    _Nets.early["inception_v3"] = _without("create_aux_logits", net.inception_v3, lambda: True)
    if before("1.5"):
        _Nets.early["inception_v3_arg_scope"] = inception_v3_arg_scope


def _adapt_inception(net: Any, name: str) -> None:
    def unfused(*arguments: Any, **keywords: Any) -> dict[str, Any]:
        scope = getattr(net, name)(*arguments, **keywords)
        if scope[arg_scope_func_key(_layers.conv2d)]["normalizer_params"]:
            return _with_batch_norm(scope, lambda parameters: parameters.pop("fused", None))
        return scope

    if before("1.0"):
        _Nets.early[name] = unfused


adapts("nets.inception_v1")(functools.partial(_adapt_inception, name="inception_v1_arg_scope"))
adapts("nets.inception_v2")(functools.partial(_adapt_inception, name="inception_v2_arg_scope"))


@adapts("nets.resnet_utils")
def _adapt_resnet_utils(net: Any) -> None:
    if since("1.0"):
        return
    stack_blocks = net.stack_blocks_dense

    def stack_blocks_dense(inputs: Any, blocks: Any, *arguments: Any, **keywords: Any) -> Any:
        """A unit was a tuple, not a dictionary."""
        keys = ("depth", "depth_bottleneck", "stride")
        units = [[u if isinstance(u, dict) else dict(zip(keys, u)) for u in block.args] for block in blocks]
        blocks = [net.Block(block.scope, block.unit_fn, args) for block, args in zip(blocks, units)]
        return stack_blocks.__wrapped__(inputs, blocks, *arguments, **keywords)

    def resnet_arg_scope(is_training: Any = True, *arguments: Any, **keywords: Any) -> dict[str, Any]:
        scope = _changed(net.resnet_arg_scope(*arguments, **keywords), _layers.batch_norm, is_training=is_training)
        return _with_batch_norm(scope, lambda parameters: parameters.update(is_training=is_training))

    net.stack_blocks_dense = scoped_as(arg_scope_func_key(stack_blocks), stack_blocks_dense)
    _Nets.early["resnet_arg_scope"] = resnet_arg_scope


@adapts("nets.resnet_v1")
@adapts("nets.resnet_v2")
def _adapt_resnet(net: Any) -> None:
    """In 0.12 the arg_scope said whether to train, and the net had no such argument."""
    for name, function in vars(net).items() if before("1.0") else ():
        if name.startswith("resnet_v") and not name.endswith("_block"):
            _Nets.early[name] = _without("is_training", function, _training_in_scope)
