"""OpenPose's network as data: the start of VGG-19, then stages of two branches."""

import math
import zlib
from typing import List, NamedTuple, Optional

STRIDE = 8
HEATMAPS = 19
AFFINITIES = 38


class Convolution(NamedTuple):
    name: str
    side: int
    width: int
    relu: bool = True
    pool: bool = False

    def stddev(self, depth: int) -> float:
        """He's rule. Outputs start near zero, as most targets are."""
        return math.sqrt(2 / (self.side**2 * depth)) * (1 if self.relu else 0.01)

    def seed(self, seed: Optional[int]) -> Optional[int]:
        return None if seed is None else zlib.crc32(f"{seed} {self.name}".encode()) >> 1


class Stage(NamedTuple):
    affinities: List[Convolution]
    heatmaps: List[Convolution]


def backbone(preset: str) -> List[Convolution]:
    blocks = [[8], [12], [16], [16]] if preset == "small" else [[64] * 2, [128] * 2, [256] * 4, [512, 512, 256, 128]]
    return [
        Convolution(f"conv{block}_{i}{'_CPM' * (block == 4 and i > 2)}", 3, width, pool=block < 4 and i == len(widths))
        for block, widths in enumerate(blocks, 1)
        for i, width in enumerate(widths, 1)
    ]


def stages(preset: str) -> List[Stage]:
    """Each stage after the first sees the backbone's features and both outputs of the one before."""
    first, later = [(3, 128)] * 3 + [(1, 512)], [(7, 128)] * 5 + [(1, 128)]
    plans = [[(3, 16)], [(3, 8)]] if preset == "small" else [first] + [later] * 5

    def branch(stage: int, number: int, outputs: int) -> List[Convolution]:
        name = f"conv5_%d_CPM_L{number}" if stage == 1 else f"Mconv%d_stage{stage}_L{number}"
        hidden = [Convolution(name % i, side, width) for i, (side, width) in enumerate(plans[stage - 1], 1)]
        return [*hidden, Convolution(name % (len(hidden) + 1), 1, outputs, relu=False)]

    return [Stage(branch(stage, 1, AFFINITIES), branch(stage, 2, HEATMAPS)) for stage in range(1, len(plans) + 1)]
