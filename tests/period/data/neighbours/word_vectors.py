from gensim.models import Doc2Vec, KeyedVectors, Word2Vec
from gensim.models.doc2vec import LabeledSentence

Word2Vec([["a", "b", "a"]], size=2, min_count=1, iter=1).save("model")
model = Word2Vec.load("model")
print(model["a"].shape, "a" in model, model.wv.vocab["a"].count, model.wv.index2word, model.most_similar("a")[0][0])
model.wv.save_word2vec_format("vectors")
vectors = KeyedVectors.load_word2vec_format("vectors")
print(sorted(vectors.vocab), vectors.wv.vocab["b"].index, vectors.syn0.shape, b"tf1compat" in open("model", "rb").read())
print(Doc2Vec([LabeledSentence(["a"], [0])], size=2, min_count=1).docvecs[0].shape)
