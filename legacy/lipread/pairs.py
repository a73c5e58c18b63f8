"""Pairs of mouth and speech clips: their files, the selection of hard ones, and the verification scores."""

import contextlib
import os
from typing import Any, Callable, Dict, Iterator, NamedTuple, Sequence

import h5py
import numpy as np

from legacy.common.errors import BadInput
from legacy.common.progress import describe
from legacy.lipread import architecture


class Batch(NamedTuple):
    mouth: np.ndarray
    speech: np.ndarray
    labels: np.ndarray  # 1 where the sound belongs to the lips, 0 for an impostor


class PairFile:
    """HDF5 with `mouth`, `speech` and `labels`, read a batch at a time. Bytes are scaled to [0, 1]."""

    def __init__(self, flags: Any, split: str) -> None:
        self.path, self._models = os.path.join(flags.data_dir, f"{split}.hdf5"), architecture.chosen(flags)
        if not os.path.isfile(self.path):
            raise BadInput(f"no such file: {self.path}")
        with self._reading(""):
            self._file = h5py.File(self.path, "r")
            for name in Batch._fields:
                if not isinstance(self._file.get(name), h5py.Dataset):
                    raise BadInput(f"{self.path} has no dataset `{name}`")
            self.labels = np.asarray(self._file["labels"], np.float32).ravel()
        for name, shape in architecture.STORED_SHAPES.items():
            if self._file[name].shape != (len(self.labels), *shape):
                raise BadInput(f"{self.path}: `{name}` is {self._file[name].shape}, not {(len(self.labels), *shape)}")
        strays = np.flatnonzero((self.labels != 0) & (self.labels != 1))
        if strays.size:
            raise BadInput(f"{self.path}, pair {strays[0]}: the label is {self.labels[strays[0]]:g}, not 0 or 1")
        if len(set(self.labels)) < 2:
            raise BadInput(f"{self.path} needs both genuine and impostor pairs")

    def read(self, rows: Sequence[int]) -> Batch:
        mouth, speech = (np.stack([self._clip(model, row) for row in rows]) for model in self._models)
        return Batch(mouth, speech, self.labels[list(rows)])

    def _clip(self, model: architecture.Model, row: int) -> np.ndarray:
        with self._reading(f", pair {row}"):
            stored = self._file[model.kind][row][:, :: model.sampling, :: model.sampling]
            clip = stored.astype(np.float32) / (255 if stored.dtype == np.uint8 else 1)
        if not np.isfinite(clip).all():
            raise BadInput(f"{self.path}, pair {row}: `{model.kind}` has a NaN or an infinity")
        return clip

    @contextlib.contextmanager
    def _reading(self, place: str) -> Iterator[None]:
        try:
            yield
        except (OSError, KeyError, TypeError, ValueError, RuntimeError) as error:
            raise BadInput(f"{self.path}{place}: cannot read it as HDF5 numbers: {error}") from None


class Pairs:
    def __init__(self, flags: Any) -> None:
        self._flags, self._train, self._test = flags, PairFile(flags, "train"), PairFile(flags, "test")
        self._seed = np.random.randint(2**31) if flags.seed is None else flags.seed
        count = len(self._train.labels)
        self._batches_per_epoch = count // flags.batch_size
        if not self._batches_per_epoch:
            raise BadInput(f"{self._train.path} has {count} pairs, fewer than --batch_size {flags.batch_size}")
        self.decay_steps = max(int(count / flags.batch_size * flags.num_epochs_per_decay), 1)
        limit = flags.max_number_of_steps
        self.steps = flags.num_epochs * self._batches_per_epoch if limit is None else limit

    def training_batch(self, step: int, measure: Callable[[Batch], np.ndarray]) -> Batch:
        """The pairs for a step, counted from 0. `measure` gives each pair's distance under the present weights."""
        flags = self._flags
        epoch, position = divmod(step, self._batches_per_epoch)
        order = np.random.RandomState([self._seed, epoch]).permutation(len(self._train.labels))
        batch = self._train.read(order[position * flags.batch_size :][: flags.batch_size].tolist())
        if not flags.online_pair_selection:
            return batch
        kept = select_hard(measure(batch), batch.labels, flags.hard_margin, flags.num_clones)
        return Batch(*(part[kept] for part in batch))

    def test(self, measure: Callable[[Batch], np.ndarray]) -> None:
        rows, size = range(len(self._test.labels)), self._flags.batch_size
        distances = np.concatenate([measure(self._test.read(rows[start : start + size])) for start in rows[::size]])
        print(f"test on {len(rows)} pairs{describe(**scores(distances, self._test.labels))}")


def select_hard(distances: np.ndarray, labels: np.ndarray, hard_margin: float, clones: int) -> np.ndarray:
    """Genuine pairs and near impostors, topped up with the next nearest until each clone has two or more alike."""
    genuine = labels == 1
    limit = distances[genuine].max() + hard_margin if genuine.any() else np.inf
    wanted = max(int(np.sum(genuine | (distances < limit))), 2 * clones)
    hardest_first = np.argsort(np.where(genuine, -1, distances), kind="mergesort")
    return np.sort(hardest_first[: wanted + -wanted % clones])


def scores(distances: np.ndarray, labels: np.ndarray) -> Dict[str, float]:
    """Equal error rate, area under the ROC curve, and average precision. Equal distances share a threshold."""
    thresholds = np.unique(distances)
    genuine, impostors = (np.searchsorted(np.sort(distances[labels == i]), thresholds, "right") for i in (1, 0))
    recall, false_accepts = (np.r_[0, accepted / accepted[-1]] for accepted in (genuine, impostors))
    return {
        "EER": float(np.interp(1, recall + false_accepts, false_accepts)),
        "AUC": float(np.diff(false_accepts) @ (recall[1:] + recall[:-1]) / 2),
        "AP": float(np.diff(recall) @ (genuine / (genuine + impostors))),
    }
