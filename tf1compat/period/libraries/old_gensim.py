"""Gensim 3's names for word vectors and their settings. The vectors that training gives are today's."""

import operator
from collections.abc import Iterator, Mapping
from types import SimpleNamespace
from typing import Any

from gensim import models

from tf1compat.period.libraries.adapting import renaming


class _Vocabulary(Mapping[Any, Any]):
    def __init__(self, vectors: Any) -> None:
        self._vectors = vectors

    def __getitem__(self, word: Any) -> Any:
        index, counts = self._vectors.key_to_index[word], self._vectors.expandos.get("count")
        return SimpleNamespace(index=index, count=None if counts is None else int(counts[index]))

    def __contains__(self, word: object) -> bool:
        return word in self._vectors.key_to_index

    def __iter__(self) -> Iterator[Any]:
        return iter(self._vectors.key_to_index)

    def __len__(self) -> int:
        return len(self._vectors.key_to_index)


def _alias(path: str) -> property:
    return property(operator.attrgetter(path))


class _SavedAsStock:
    """Its files hold Gensim's own class, so that they open without tf1compat."""

    def __reduce_ex__(self, protocol: Any) -> Any:
        stock = next(kind for kind in type(self).__mro__ if kind.__module__.startswith("gensim."))
        return object.__new__, (stock,), vars(self)

    @classmethod
    def load(cls, *arguments: Any, **keywords: Any) -> Any:
        return _revived(super().load(*arguments, **keywords))  # type: ignore[misc]


class KeyedVectors(_SavedAsStock, models.KeyedVectors):
    vocab, wv = property(_Vocabulary), property(lambda self: self)
    index2word = index2entity = _alias("index_to_key")
    syn0 = doctag_syn0 = vectors_docs = _alias("vectors")


class _Model(_SavedAsStock):
    """A model also answered for its vectors."""

    wv: Any
    iter, most_similar, similarity = _alias("epochs"), _alias("wv.most_similar"), _alias("wv.similarity")
    doesnt_match, n_similarity = _alias("wv.doesnt_match"), _alias("wv.n_similarity")
    similar_by_word, similar_by_vector = _alias("wv.similar_by_word"), _alias("wv.similar_by_vector")

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        renaming(super().__init__, size="vector_size", iter="epochs")(*arguments, **keywords)
        _revived(self)

    def __getitem__(self, words: Any) -> Any:
        return self.wv[words]

    def __contains__(self, word: Any) -> bool:
        return word in self.wv


class Word2Vec(_Model, models.Word2Vec):
    pass


class Doc2Vec(_Model, models.Doc2Vec):
    docvecs, __getitem__ = _alias("dv"), models.Doc2Vec.__getitem__


def _revived(made: Any) -> Any:
    for part in made, vars(made).get("wv"), vars(made).get("dv"):
        for own in KeyedVectors, Word2Vec, Doc2Vec:
            if type(part) is own.__bases__[-1]:
                part.__class__ = own
    return made
