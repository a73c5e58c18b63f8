# coding: utf-8
"""A docstring."""
from __future__ import print_function, unicode_literals
import argparse, collections, json, os, re
import numpy as np
import tensorflow as tf

parser = argparse.ArgumentParser()
parser.add_argument('--name', type=str, default='é'.encode('utf8'))
print(repr(parser.parse_args([]).name), repr('é' + b'a'), repr(b'\xff'), isinstance('a', str), type('a') is unicode)
print(collections.namedtuple('P', 'a b')(1, 'x'), getattr(os, 'sep'), json.dumps({'k': 'é'}), dict(**{'a': 1}).keys())
print(np.array(['é']).tolist(), np.zeros(1, 'float32').dtype, re.findall(r'\w+', 'aé b'), '{:>3}'.format(0.5))
with tf.variable_scope('scope'):
    text = tf.placeholder(tf.string, name='text')
    picture = tf.nn.max_pool(tf.ones([1, 2, 2, 1]), [1, 2, 2, 1], [1, 1, 1, 1], 'VALID')
with tf.Session() as session:
    print(session.run(tf.identity(text), {'scope/text:0': [b'\xff\x00a', b'\xc3\xa9']}).tolist(), picture.op.get_attr('padding'))
    print(session.run(tf.decode_raw(text, tf.uint8), {text: np.arange(127, 130, dtype=np.uint8).tostring()}).tolist())
    print(session.run(tf.constant([[b'\xff'], [b'a']])).tolist(), [tf.compat.as_text(b'\xc3\xa9'), tf.compat.as_bytes('é')])
    summary = tf.Summary()
    summary.ParseFromString(session.run(tf.summary.image('picture', picture)))
    print(repr(summary.value[0].image.encoded_image_string[:4]), len(tf.Summary.Image(encoded_image_string=b'\xff').SerializeToString()))
with tf.python_io.TFRecordWriter('records') as writer:
    writer.write(b'\xff text')
with tf.gfile.GFile('lines', 'wb') as file:
    file.write(b'\xff a\nb\n')
print([record.split() for record in tf.python_io.tf_record_iterator('records')], list(tf.gfile.GFile('lines', 'rb')))
with tf.Session() as session:
    writer = tf.summary.FileWriter('events')
    writer.add_summary(session.run(tf.summary.scalar('loss', tf.constant(1.5))), 3)
    writer.close()
    print([int(event.step) for event in tf.train.summary_iterator(os.path.join('events', os.listdir('events')[0]))])
    print(session.run({'a': [tf.constant(0), tf.string_split([b'\xff b'])]})['a'][1].values.tolist())
    print(tf.py_func(lambda word: word + b'\xfe', [b'\xff'], tf.string).eval() == b'\xff\xfe')
