"""The two 3-D convolutional networks as data. Every convolution and pooling is unpadded."""

import zlib
from typing import Any, List, NamedTuple, Optional, Tuple

STORED_SHAPES = {"mouth": (9, 60, 100, 1), "speech": (15, 40, 1, 3)}
PRELU_START = 0.25
Triple = Tuple[int, int, int]


class Layer(NamedTuple):
    """A convolution, then batch normalisation and PReLU unless it is the last, then perhaps max pooling."""

    name: str
    width: int
    kernel: Triple
    pool: Optional[Triple] = None


class Model(NamedTuple):
    kind: str
    layers: List[Layer]
    pool_stride: Triple
    sampling: int = 1  # It sees every nth row and column.

    @property
    def shape(self) -> Tuple[int, ...]:
        frames, rows, columns, channels = STORED_SHAPES[self.kind]
        return frames, len(range(0, rows, self.sampling)), len(range(0, columns, self.sampling)), channels

    def seed(self, layer: Layer, seed: Optional[int]) -> Optional[int]:
        return None if seed is None else zlib.crc32(f"{seed} {self.kind}/{layer.name}".encode()) >> 1


_CUBE, _SQUARE, _PAIR = (3, 3, 3), (1, 3, 3), (1, 2, 1)
MODELS = {
    "lipread_mouth": Model(
        "mouth",
        [
            Layer("conv1", 16, _CUBE, _SQUARE),
            Layer("conv2", 32, _CUBE, _SQUARE),
            Layer("conv3", 64, _CUBE, _SQUARE),
            Layer("conv4", 128, _CUBE),
            Layer("fc5", 256, (1, 2, 7)),
            Layer("fc6", 64, (1, 1, 1)),
        ],
        pool_stride=(1, 2, 2),
    ),
    "lipread_speech": Model(
        "speech",
        [
            Layer("conv1", 16, (3, 5, 1), _PAIR),
            Layer("conv21", 32, (3, 4, 1)),
            Layer("conv22", 32, (3, 4, 1), _PAIR),
            Layer("conv31", 64, (3, 3, 1)),
            Layer("conv32", 64, (3, 3, 1)),
            Layer("conv4", 128, (3, 2, 1)),
            Layer("fc5", 64, (3, 1, 1)),
        ],
        pool_stride=_PAIR,
    ),
    "lipread_mouth_small": Model(
        "mouth",
        [Layer("conv1", 4, _CUBE, _SQUARE), Layer("conv2", 6, (3, 3, 7)), Layer("fc3", 64, (5, 1, 1))],
        pool_stride=(1, 2, 2),
        sampling=6,
    ),
    "lipread_speech_small": Model(
        "speech",
        [Layer("conv1", 4, (3, 5, 1), _PAIR), Layer("conv2", 6, (7, 8, 1)), Layer("fc3", 64, (7, 1, 1))],
        pool_stride=_PAIR,
        sampling=2,
    ),
}


def chosen(flags: Any) -> Tuple[Model, Model]:
    return MODELS[flags.model_mouth_name], MODELS[flags.model_speech_name]
