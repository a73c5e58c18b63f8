# coding: utf-8
import base64, cPickle, csv, gzip, hashlib, json, os, struct
import numpy as np
import tensorflow as tf
with open('mixed.bin', 'w') as f:
    f.write('RIFF' + struct.pack('<i', -2) + '\xff\x00')
with open('mixed.bin', 'rb') as f:
    magic, number, rest = f.read(4), struct.unpack('<i', f.read(4)), f.read()
print magic == 'RIFF', magic[0], magic + '!', '<' + magic, number, map(ord, rest), {'RIFF': 1}[magic], '%s' % magic
with open('rows.csv', 'wb') as f:
    csv.writer(f).writerows([['é', 1], ['b', 2]])
print [len(row) for row in csv.reader(open('rows.csv', 'rb'))], [line.strip().split(',')[1] for line in open('rows.csv', 'rb')]
print len(open('rows.csv').read().decode('utf-8')), ' '.join([u'é'.encode('utf-8'), 'x']), 'ab'.encode('hex')
with gzip.open('words.gz', 'wb') as f:
    f.write('one two\n')
print [line.split(' ')[0] for line in gzip.open('words.gz')], hashlib.md5('a').hexdigest()[:6], base64.b64encode('hi')
np.save(open('array.npy', 'w'), np.arange(3))
print np.load(open('array.npy')).tolist(), np.fromstring(open('mixed.bin').read(), np.uint8)[:2].tolist()
print cPickle.loads(cPickle.dumps({'k': [1]})), json.dumps([magic])
old = cPickle.loads("(S'\\xc3\\xa9'\ncnumpy.core.multiarray\n_reconstruct\n(cnumpy\nndarray\n(I0\ntS'b'\ntR(I1\n(I2\ntcnumpy\ndtype\n"
                    "(S'u1'\nI0\nI1\ntR(I3\nS'|'\nNNNI-1\nI-1\nI0\ntbI00\nS'\\xc3\\xa9'\ntbS'\\xff\\x00'\nt.")
print old[0] == 'é', old[1].tolist(), map(ord, old[2])
example = tf.train.Example(features=tf.train.Features(feature={
    'name': tf.train.Feature(bytes_list=tf.train.BytesList(value=['a/b.jpg'])),
    'data': tf.train.Feature(bytes_list=tf.train.BytesList(value=[tf.gfile.FastGFile('mixed.bin', 'r').read()]))}))
example.features.feature['more'].bytes_list.value.append('text')
spec = dict((key, tf.FixedLenFeature([], tf.string)) for key in ['name', 'data', 'more'])
parsed = tf.parse_single_example(example.SerializeToString(), spec)
upper, = tf.py_func(lambda name: [name.replace('/', '-')], [parsed['name']], [tf.string])
with tf.Session() as session:
    values, names, changed = session.run([parsed, tf.pack([parsed['name']]), upper])
print values['name'].split('/'), len(values['data']), values['more'] == 'text', os.path.join('top', names[0]), changed
print tf.placeholder(tf.float32, [7]).get_shape()[0] / 2
print tf.Session().run(tf.decode_raw(rest, tf.uint8)).tolist(), np.array([magic]).dtype.kind
