# coding: utf-8
import array, base64, binascii, codecs, collections, cPickle, datetime, glob, io, logging, os, Queue, shutil, six
import socket, StringIO, struct, subprocess, sys, tarfile, tempfile, urllib, wave, zipfile
import h5py
import numpy as np
from PIL import Image

raw = ''.join(map(chr, range(250, 256))) + 'ab'
with zipfile.ZipFile('a.zip', 'w') as archive:
    archive.writestr('words', 'é the the\n' + raw)
words = zipfile.ZipFile('a.zip').read('words').split()
print collections.Counter(words)['the'], words[0] == 'é', [line[:2] for line in zipfile.ZipFile('a.zip').open('words')]
with tarfile.open('a.tar', 'w') as archive:
    archive.add('a.zip')
print tarfile.open('a.tar').extractfile('a.zip').read(2), subprocess.check_output(['echo', 'é']).strip() == 'é'
print subprocess.Popen('cat', stdin=subprocess.PIPE, stdout=subprocess.PIPE).communicate(raw)
one, other = socket.socketpair()
one.sendall(raw)
print other.recv(8) == raw, binascii.hexlify(raw), map(base64.b64decode, ['YQ==']), array.array('B', raw)[0]
with tempfile.NamedTemporaryFile() as file:
    file.write(raw)
    file.seek(0)
    print file.read() == raw, struct.Struct('2sB').unpack(raw[:3]), struct.unpack_from('B', raw, 1)
sound = wave.open('a.wav', 'wb')
sound.setparams((1, 2, 8000, 0, 'NONE', ''))
sound.writeframes(raw)
sound.close()
print np.frombuffer(wave.open('a.wav').readframes(2), 'int16').tolist(), urllib.quote('é ~'), urllib.unquote('%C3%A9') == 'é'
for buffer in io.BytesIO(), StringIO.StringIO():
    Image.frombytes('L', (4, 2), raw).save(buffer, 'png')
    print buffer.getvalue()[:4] == '\x89PNG', Image.open(io.BytesIO(buffer.getvalue())).tobytes() == raw
os.mkdir('é')
open('é/中.txt', 'w').close()
print os.listdir('é'), glob.glob('é/*'), list(os.walk('é')), os.listdir(u'é'), os.path.basename('é/x') in {'x'}
print list(iter(open('a.zip', 'rb').readline, '')) == open('a.zip', 'rb').readlines()

labels = np.array(['cat', 'é', 'cat'], 'S4')
np.save('labels.npy', labels)
np.savez('both.npz', labels=labels, objects=np.array([{'é': 1}]))
loaded = np.load('labels.npy')
print {'cat': 1}[loaded[0]], list(loaded), np.unique(loaded).tolist(), 'é' in loaded, np.where(loaded == 'é')[0].tolist()
print np.load('both.npz', allow_pickle=True)['objects'][0], np.load('both.npz')['labels'][1] == 'é', np.array(['ab', 'é']).dtype, np.array(['é']).tostring() == 'é'
print np.array(['1.5', '2'], 'S3').astype(float).tolist(), np.in1d(loaded, ['é']).tolist(), np.array([u'é']).dtype.kind
open('rows.csv', 'w').write('cat,1\ndog,2\n')
rows = np.genfromtxt('rows.csv', dtype=None, delimiter=',')
print rows[0][0] == 'cat', rows['f0'].tolist(), [name + '!' for name, _ in rows], np.loadtxt('rows.csv', str, delimiter=',')[1, 0]
print np.loadtxt(open('rows.csv'), delimiter=',', converters={0: {'cat': 0, 'dog': 1}.get}).tolist()
with h5py.File('a.h5', 'w') as store:
    store['names'], store['one'] = ['é', 'b'], 'text'
    store.create_group('g').attrs['kind'] = 'é'
with h5py.File('a.h5', 'r') as store:
    print list(store['names']), store['names'][:].tolist(), store['one'].value + '!', store['g'].attrs['kind'] == 'é'
for protocol in 0, 2:
    again = cPickle.loads(cPickle.dumps([labels, np.arange(3.), np.float32(1.5), datetime.date(2017, 1, 2), range(20)], protocol))
    print again[0][1] == 'é', again[1].tolist(), again[2], again[3], sum(again[4])
print cPickle.loads(cPickle.dumps({'é': [0.5] * 200000, 'x': np.arange(2.)}, 2))['x'].tolist()

waiting = Queue.PriorityQueue()
for item in (1, 'a'), (1, None), (0, {}):
    waiting.put(item)
print waiting.get(), waiting.get(), six.PY2, isinstance(u'a', six.text_type), six.text_type(1.5), six.b('a'), sys.version[:3]
print str(np.float64(1) / 3), '{}'.format(np.float64(1) / 3), '%s' % np.float32(0.1), [np.int64(1)], `2 ** 70`
Point = collections.namedtuple('Point', 'x y')
print Point(u'a', 'é'), cPickle.loads(cPickle.dumps(Point(1, 2)))._asdict().keys(), ValueError('é', 1), repr(KeyError('a'))
logging.basicConfig(filename='log', format='%(funcName)s %(lineno)d %(message)s')
logging.warning('é')
print open('log').read(),

reload(sys)
sys.setdefaultencoding('utf-8')
line = '中文，好'.decode('utf8')
print line.split('，'), line[2] in '，。', line[0] == '中', len(line + '。'), str(line), '%s！' % line == u'中文，好！', '中文'.find(line[1])
