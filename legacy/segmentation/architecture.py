"""DeepLab-LargeFOV as data: the pickled list of names and shapes, and what each name implies."""

import argparse
import math
import os
import pickle
from typing import Any, List, NamedTuple, Optional, Sequence, Tuple

from legacy.common.errors import BadInput

Skeleton = Sequence[Tuple[str, Sequence[int]]]

CLASSES = 21
KEEP_PROBABILITY = 0.5
_WIDTHS = {
    "full": [[64, 64], [128, 128], [256, 256, 256], [512, 512, 512], [512, 512, 512], [1024], [1024]],
    "small": [[8], [8], [12], [12], [12], [24], [24]],
}
_RATES = {"conv5": 2, "fc6": 12}
_POOL_STRIDES = {"conv1": 2, "conv2": 2, "conv3": 2, "conv4": 1, "conv5": 1}


class Layer(NamedTuple):
    name: str
    weights: str
    biases: Optional[str]
    shape: Sequence[int]
    stddev: float
    rate: int
    relu: bool
    pool_stride: int  # 0 for no pooling
    average_pool: bool
    dropout: bool


def skeleton(preset: str) -> Skeleton:
    convolutions = [
        (f"conv{block}_{index}", 3, width)
        for block, widths in enumerate(_WIDTHS[preset][:5], 1)
        for index, width in enumerate(widths, 1)
    ]
    (fc6,), (fc7,) = _WIDTHS[preset][5:]
    entries: List[Tuple[str, Sequence[int]]] = []
    depth = 3
    for name, side, width in [*convolutions, ("fc6", 3, fc6), ("fc7", 1, fc7), ("fc8_voc12", 1, CLASSES)]:
        entries += [(f"{name}/w", (side, side, depth, width)), (f"{name}/b", (width,))]
        depth = width
    return entries


def layers(entries: Skeleton) -> List[Layer]:
    """`conv3_2/w` belongs to block conv3. Pooling follows a block's last layer, and nothing follows the classifier."""
    kernels = [(name.rpartition("/")[0] or name, name, shape) for name, shape in entries if len(shape) == 4]
    biases = {name.rpartition("/")[0]: name for name, shape in entries if len(shape) == 1}
    blocks = [name.partition("_")[0] for name, _, _ in kernels]
    result = []
    for index, ((name, weights, shape), block) in enumerate(zip(kernels, blocks)):
        hidden = index + 1 < len(kernels)
        ends_block = hidden and blocks[index + 1] != block
        # He's rule, allowing for pixels that spread over about 64 levels.
        stddev = math.sqrt(2 / (shape[0] * shape[1] * shape[2])) / (1 if index else 64) / (1 if hidden else 10)
        result.append(
            Layer(
                name=name,
                weights=weights,
                biases=biases.get(name),
                shape=tuple(shape),
                stddev=stddev,
                rate=_RATES.get(block, 1),
                relu=hidden,
                pool_stride=_POOL_STRIDES.get(block, 0) if ends_block else 0,
                average_pool=ends_block and block == "conv5",
                dropout=hidden and block.startswith("fc"),
            )
        )
    return result


def layer_seed(seed: Optional[int], index: int) -> Optional[int]:
    return None if seed is None else seed + index + 1


class _PlainUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        raise pickle.UnpicklingError(f"it refers to {module}.{name}, and only plain lists and numbers are loaded")


def load(args: argparse.Namespace) -> Skeleton:
    if args.network is None and not (args.preset == "full" and os.path.isfile("Network")):
        return skeleton(args.preset)
    path = args.network or "Network"
    with open(path, "rb") as file:
        try:
            listed = _PlainUnpickler(file, encoding="latin1").load()
            entries = [(str(name), tuple(map(int, shape))) for name, shape in listed]
        except (pickle.UnpicklingError, EOFError, ValueError, TypeError, LookupError) as error:
            raise BadInput(f"{path} is not a pickled list of (name, shape): {error}") from None
    _check(path, entries)
    return entries


def _check(path: str, entries: Skeleton) -> None:
    if not entries or any(min(shape, default=0) < 1 for _, shape in entries) or len(dict(entries)) < len(entries):
        raise BadInput(f"{path} needs at least one layer, distinct names and positive shapes")
    unused, depth = dict(entries), 3
    for layer in layers(entries):
        if unused.pop(layer.weights)[2] != depth:
            raise BadInput(f"{path}: {layer.weights} takes {layer.shape[2]} channels but is given {depth}")
        depth = layer.shape[3]
        if layer.biases and unused.pop(layer.biases, None) != (depth,):
            raise BadInput(f"{path}: {layer.biases} should have the shape ({depth},)")
    if unused:
        raise BadInput(f"{path}: {min(unused)} is neither a convolution's kernel nor the biases of one")
