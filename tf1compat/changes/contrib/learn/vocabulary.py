"""Text and categories to ids. Modules and attributes keep their old names, so pickles pass both ways."""

import collections
import pickle
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

_PUBLIC = "contrib.learn.preprocessing"
_PICKLED = "tensorflow.contrib.learn.python.learn.preprocessing"

# An acronym, a capitalized word that runs into the next, or a run of letters, apostrophes and hyphens.
TOKENIZER_RE = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z][a-z]+(?=[A-Z])|['\w\-]+")
provides(f"{_PUBLIC}.TOKENIZER_RE", f"{_PUBLIC}.text.TOKENIZER_RE")(TOKENIZER_RE)


@provides(f"{_PUBLIC}.tokenizer")
def tokenizer(iterator: Iterable[Any]) -> Iterator[list[str]]:
    for text in iterator:
        yield TOKENIZER_RE.findall(text)


tokenizer.__module__ = f"{_PICKLED}.text"


@provides(f"{_PUBLIC}.CategoricalVocabulary")
class CategoricalVocabulary:
    __module__ = f"{_PICKLED}.categorical_vocabulary"

    def __init__(self, unknown_token: str = "<UNK>", support_reverse: bool = True) -> None:
        self._unknown_token, self._support_reverse, self._freeze = unknown_token, support_reverse, False
        self._freq: dict[Any, int] = collections.defaultdict(int)
        self._number([])

    def _number(self, categories: list[Any]) -> None:
        ordered = [self._unknown_token, *categories]
        self._mapping = {category: index for index, category in enumerate(ordered)}
        if self._support_reverse:
            self._reverse_mapping = ordered

    def __len__(self) -> int:
        return len(self._mapping)

    def freeze(self, freeze: bool = True) -> None:
        self._freeze = freeze

    def get(self, category: Any) -> int:
        """An unseen category gets the next id, or 0 once frozen."""
        if not self._freeze and category not in self._mapping:
            self._mapping[category] = len(self._mapping)
            if self._support_reverse:
                self._reverse_mapping.append(category)
        return self._mapping.get(category, 0)

    def add(self, category: Any, count: int = 1) -> None:
        if self.get(category):
            self._freq[category] += count

    def trim(self, min_frequency: int, max_frequency: int = -1) -> None:
        """Keeps what was seen strictly between the two counts, most frequent first and then in sorted order."""
        ranked = sorted(self._freq.items(), key=lambda item: (-item[1], isinstance(item[0], str), item[0]))
        kept = [
            (category, count) for category, count in ranked if count > min_frequency and not 0 < max_frequency <= count
        ]
        self._number([category for category, _ in kept])
        self._freq = dict(ranked[: len(kept)])

    def reverse(self, class_id: int) -> Any:
        if not self._support_reverse:
            raise ValueError("This vocabulary wasn't initialized with support_reverse to support reverse() function.")
        return self._reverse_mapping[class_id]


def _finish(vocabulary: CategoricalVocabulary, min_frequency: int) -> None:
    if min_frequency > 0:
        vocabulary.trim(min_frequency)
    vocabulary.freeze()


@provides(f"{_PUBLIC}.VocabularyProcessor")
class VocabularyProcessor:
    __module__ = f"{_PICKLED}.text"

    def __init__(
        self,
        max_document_length: int,
        min_frequency: int = 0,
        vocabulary: Any = None,
        tokenizer_fn: Callable[[Iterable[Any]], Iterable[Any]] | None = None,
    ) -> None:
        self.max_document_length, self.min_frequency = max_document_length, min_frequency
        self.vocabulary_ = vocabulary or CategoricalVocabulary()
        self._tokenizer = tokenizer_fn or tokenizer

    def fit(self, raw_documents: Iterable[Any], unused_y: Any = None) -> "VocabularyProcessor":
        for document in self._tokenizer(raw_documents):
            for word in document:
                self.vocabulary_.add(word)
        _finish(self.vocabulary_, self.min_frequency)
        return self

    def fit_transform(self, raw_documents: Iterable[Any], unused_y: Any = None) -> Iterator[np.ndarray]:
        return self.fit(raw_documents).transform(raw_documents)

    def transform(self, raw_documents: Iterable[Any]) -> Iterator[np.ndarray]:
        for document in self._tokenizer(raw_documents):
            ids = [self.vocabulary_.get(word) for _, word in zip(range(self.max_document_length), document)]
            yield np.array(ids + [0] * (self.max_document_length - len(ids)), np.int64)

    def reverse(self, documents: Iterable[Iterable[int]]) -> Iterator[str]:
        for ids in documents:
            yield " ".join(map(self.vocabulary_.reverse, ids))

    def save(self, filename: str) -> None:
        # The newest protocol that every Python of the old releases reads.
        content, partial = pickle.dumps(self, protocol=2), f"{filename}.partial"
        with tf.gfile.Open(partial, "wb") as file:
            file.write(content)
        tf.gfile.Rename(partial, filename, overwrite=True)

    @classmethod
    def restore(cls, filename: str) -> "VocabularyProcessor":
        with tf.gfile.Open(filename, "rb") as file:
            content = file.read()
        try:
            # Python 2 stored words as bytes; those that are no UTF-8 stay distinct.
            return pickle.loads(content, encoding="utf-8", errors="surrogateescape")
        except (pickle.UnpicklingError, EOFError) as error:
            raise pickle.UnpicklingError(f"{filename} is not a whole saved VocabularyProcessor: {error}") from None


@provides(f"{_PUBLIC}.ByteProcessor")
class ByteProcessor:
    __module__ = f"{_PICKLED}.text"

    def __init__(self, max_document_length: int) -> None:
        self.max_document_length = max_document_length

    def fit(self, x: Any) -> None:
        """Bytes need no vocabulary."""

    def transform(self, x: Iterable[str | bytes]) -> Iterator[np.ndarray]:
        for document in x:
            encoded = document.encode() if isinstance(document, str) else document
            yield np.array(list(encoded[: self.max_document_length].ljust(self.max_document_length, b"\0")), np.uint8)

    fit_transform = transform

    def reverse(self, x: Iterable[np.ndarray]) -> Iterator[str]:
        for row in x:
            yield np.trim_zeros(row.astype(np.int8), "b").tobytes().decode(errors="ignore")


@provides(f"{_PUBLIC}.setup_processor_data_feeder")
def _table_rows(x: Any) -> Any:
    """A pandas table's rows, or else what was given."""
    return x.to_numpy() if hasattr(x, "to_numpy") else x


def _is_nan(value: Any) -> bool:
    return isinstance(value, float) and np.isnan(value)


@provides(f"{_PUBLIC}.CategoricalProcessor")
class CategoricalProcessor:
    """Keeps a vocabulary for each column, or one for all."""

    __module__ = f"{_PICKLED}.categorical"

    def __init__(self, min_frequency: int = 0, share: bool = False, vocabularies: Any = None) -> None:
        self.min_frequency, self.share, self.vocabularies_ = min_frequency, share, vocabularies

    def freeze(self, freeze: bool = True) -> None:
        for vocabulary in self.vocabularies_:
            vocabulary.freeze(freeze)

    def fit(self, x: Any, unused_y: Any = None) -> "CategoricalProcessor":
        for row in _table_rows(x):
            if self.vocabularies_ is None:
                shared = CategoricalVocabulary()
                self.vocabularies_ = [shared if self.share else CategoricalVocabulary() for _ in row]
            for column, value in enumerate(row):
                if not _is_nan(value):
                    self.vocabularies_[column].add(value)
        for vocabulary in self.vocabularies_:
            _finish(vocabulary, self.min_frequency)
        return self

    def fit_transform(self, x: Any, unused_y: Any = None) -> Iterator[np.ndarray]:
        return self.fit(x).transform(x)

    def transform(self, x: Any) -> Iterator[np.ndarray]:
        self.freeze()
        for row in _table_rows(x):
            ids = [0 if _is_nan(value) else self.vocabularies_[column].get(value) for column, value in enumerate(row)]
            yield np.array(ids, np.int64)
