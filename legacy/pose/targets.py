"""From COCO's 17 keypoints to OpenPose's heatmaps and part-affinity fields."""

from typing import Tuple

import numpy as np

from legacy.pose.architecture import AFFINITIES, HEATMAPS, STRIDE

# COCO's index of each part: nose, neck (made up as 17), right arm, left arm, right leg, left leg, eyes, ears.
_FROM_COCO = [0, 17, 6, 8, 10, 5, 7, 9, 12, 14, 16, 11, 13, 15, 2, 1, 4, 3]
MIRRORED = [0, 1, 5, 6, 7, 2, 3, 4, 11, 12, 13, 8, 9, 10, 15, 14, 17, 16]
_CHAINS = [[1, 8, 9, 10], [1, 11, 12, 13], [1, 2, 3, 4], [2, 16], [1, 5, 6, 7], [5, 17], [1, 0, 14], [0, 15]]
LIMBS = [limb for chain in [*_CHAINS, [14, 16], [15, 17]] for limb in zip(chain, chain[1:])]
SIGMA = 8.0
LIMB_RADIUS = 8.0


def parts(keypoints: np.ndarray) -> np.ndarray:
    """[people, 17, (x, y, visibility)] to [people, 18, (x, y)], with NaN where unlabelled."""
    points = np.where(keypoints[..., 2:] > 0, keypoints[..., :2], np.nan)
    necks = points[:, [5, 6]].mean(axis=1, keepdims=True)
    return np.concatenate([points, necks], axis=1)[:, _FROM_COCO]


def draw(people: np.ndarray, height: int, width: int) -> Tuple[np.ndarray, np.ndarray]:
    """Heatmaps (the last is the background) and an x and a y field for each limb, sampled at the cells' centres."""
    cells = np.stack(np.meshgrid(np.arange(0, width, STRIDE), np.arange(0, height, STRIDE)), axis=-1) + STRIDE / 2
    heatmaps = np.zeros((*cells.shape[:2], HEATMAPS))
    fields, overlaps = np.zeros((*cells.shape[:2], len(LIMBS), 2)), np.zeros((*cells.shape[:2], len(LIMBS), 1))
    for person in people:
        squares = ((cells[:, :, None] - person) ** 2).sum(axis=-1)
        heatmaps[..., :-1] = np.fmax(heatmaps[..., :-1], np.exp(-squares / (2 * SIGMA**2)))

        starts, ends = person[np.array(LIMBS).T]
        lengths = np.nan_to_num(np.hypot(*(ends - starts).T))
        directions = np.nan_to_num(ends - starts) / np.maximum(lengths, 1e-9)[:, None]
        offsets = cells[:, :, None] - np.nan_to_num(starts)
        along = (offsets * directions).sum(axis=-1)
        across = offsets[..., 0] * directions[:, 1] - offsets[..., 1] * directions[:, 0]
        inside = ((lengths > 0) & (along >= 0) & (along <= lengths) & (abs(across) <= LIMB_RADIUS))[..., None]
        fields += inside * directions
        overlaps += inside
    heatmaps[..., -1] = 1 - heatmaps[..., :-1].max(axis=-1)
    affinities = (fields / np.maximum(overlaps, 1)).reshape((*cells.shape[:2], AFFINITIES))
    return heatmaps.astype(np.float32), affinities.astype(np.float32)
