# tensorflow: 1.9
# The token for unknown words came after all the others, and words beyond num_words were dropped.
import json

import tensorflow as tf

results = []
for limit in None, 3:
    tokenizer = tf.keras.preprocessing.text.Tokenizer(limit, oov_token="?")
    tokenizer.fit_on_texts(["a a a b b c"])
    results += [tokenizer.word_index, tokenizer.texts_to_sequences(["a b c d"])]
print(json.dumps(results, sort_keys=True))
