"""Toy two-dimensional data sets, drawn from NumPy's global generator in the old order."""

from typing import Any

import numpy as np

from tf1compat.changes.contrib.learn.tables import Dataset
from tf1compat.changes.registry import provides


def _mixed(classes: list[np.ndarray], leftovers: np.ndarray, noise: float | None) -> Dataset:
    """Points that do not divide among the classes join the first."""
    points = np.concatenate([*classes, leftovers], axis=1).T
    labels = np.append(np.repeat(np.arange(len(classes)), classes[0].shape[1]), np.zeros(leftovers.shape[1], int))
    order = np.random.permutation(len(points))
    if noise is not None:
        points += np.random.normal(scale=noise, size=points.shape)
    return Dataset(points[order], labels[order])


@provides("contrib.learn.datasets.synthetic.circles")
def circles(
    n_samples: int = 100,
    noise: float | None = None,
    seed: int | None = None,
    factor: float = 0.8,
    n_classes: int = 2,
    *args: Any,
    **kwargs: Any,
) -> Dataset:
    if seed is not None:
        np.random.seed(seed)
    angles = np.linspace(0, 2 * np.pi, n_samples // n_classes)
    rings = [factor**ring * np.array([np.cos(angles), np.sin(angles)]) for ring in range(n_classes)]
    spare = np.random.rand(2, n_samples % n_classes) * 2 * np.pi
    return _mixed(rings, np.array([np.cos(spare[0]), np.sin(spare[1])]), noise)


@provides("contrib.learn.datasets.synthetic.spirals")
def spirals(
    n_samples: int = 100,
    noise: float | None = None,
    seed: int | None = None,
    mode: str = "archimedes",
    n_loops: int = 2,
    *args: Any,
    **kwargs: Any,
) -> Dataset:
    radii: dict[str, Any] = {
        "archimedes": lambda angles: angles,
        "bernoulli": lambda angles: np.exp(kwargs.get("exp_scale", 0.1) * angles),
        "fermat": np.sqrt,
    }
    if mode not in radii:
        raise ValueError(f"Cannot generate spiral with mode {mode}")

    def arm(angles: np.ndarray, turn: float) -> np.ndarray:
        points = radii[mode](angles) * np.array([np.cos(angles + turn), np.sin(angles + turn)])
        return points / np.abs(points).max(axis=1, keepdims=True, initial=0)

    if seed is not None:
        np.random.seed(seed)
    angles = np.linspace(0, 2 * np.pi * n_loops, n_samples // 2)
    return _mixed([arm(angles, 0), arm(angles, np.pi)], arm(np.random.rand(n_samples % 2) * 2 * np.pi, 0), noise)


SYNTHETIC: dict[str, Any] = provides("contrib.learn.datasets.SYNTHETIC")({"circles": circles, "spirals": spirals})


@provides("contrib.learn.datasets.make_dataset")
def make_dataset(
    name: str, n_samples: int = 100, noise: float | None = None, seed: int = 42, *args: Any, **kwargs: Any
) -> Dataset:
    if name not in SYNTHETIC:
        raise ValueError(f"Synthetic dataset not found or not implemented: {name}")
    return SYNTHETIC[name](n_samples, noise, seed, *args, **kwargs)
