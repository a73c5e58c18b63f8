# tensorflow: 1.15
import json

import numpy as np
import tensorflow as tf
from tensorflow.contrib.framework.python.ops import audio_ops

wave = np.random.RandomState(0).uniform(-0.5, 0.5, (800, 1)).astype(np.float32)
sound = audio_ops.decode_wav(audio_ops.encode_wav(wave, 16000), desired_channels=1)
spectrogram = audio_ops.audio_spectrogram(sound.audio, window_size=480, stride=160, magnitude_squared=True)
with tf.Session() as sess:
    print(json.dumps(sess.run(audio_ops.mfcc(spectrogram, sound.sample_rate, dct_coefficient_count=4)).tolist()))
