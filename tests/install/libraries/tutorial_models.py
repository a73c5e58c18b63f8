# tensorflow: 0.12
# requires:
import json

from tensorflow.models.rnn.ptb import reader
from tensorflow.models.rnn.translate import data_utils

tokens = [token.decode() for token in data_utils.basic_tokenizer(b"one, two")]
print(json.dumps({"ids": [data_utils.PAD_ID, data_utils.EOS_ID], "tokens": tokens, "reads": callable(reader.ptb_producer)}))
