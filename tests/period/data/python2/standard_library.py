# coding: utf-8
import argparse, collections, commands, contextlib, ctypes, datetime, logging, new, operator, os, Queue, sha, struct
import string, subprocess, sys, types, urllib, zipfile
from compiler.ast import flatten
from multiprocessing.pool import ThreadPool

def leaves(tree):
    return [leaf for part in tree for leaf in leaves(part)] if hasattr(tree, '__iter__') else [tree]
class Options(dict):
    __getattr__ = dict.__getitem__
counts = {'cat': 1, 'dog': 2, 'bird': 3, 'fish': 4}
print leaves([['ab', 'c'], ('d',)]), flatten([1, [2, (3,)]]), hasattr(Options(), 'absent')
print hasattr(dict, 'iteritems'), hasattr('', 'decode'), getattr(counts, 'iteritems')().next(), getattr(1, 'keys', 2)

try:
    open('absent')
except IOError, (number, message):
    print number, message
try:
    counts['absent']
except KeyError as error:
    print error[0]

def noisy():
    print 'inside'
    return 1
stack = [1, 2]
print 'before', noisy(), stack, stack.pop()
print 'a',
sys.stdout.write('b\n')
print 'c', 1000000000005.0, -7000000000050.0 * 10, 1000000000015.0, 1000000000004.0

ordered = collections.OrderedDict()
ordered.update(counts)
print ordered.keys(), collections.OrderedDict.fromkeys(counts).keys(), ThreadPool(1).map(len, counts)
log = logging.getLogger('old')
log.addHandler(logging.StreamHandler(sys.stdout))
log.warn('%s %s %r', 1 / 3., 'é', u'a')
log.warn(counts)

scorer = subprocess.Popen(['cat'], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
scorer.stdin.write('é\n')
print repr(scorer.stdout.readline()), scorer.communicate('\xff')
print subprocess.Popen(['cat'], stdin=subprocess.PIPE, stdout=subprocess.PIPE, universal_newlines=True).communicate('a')
print commands.getstatusoutput('echo é; exit 1'), ctypes.CDLL(None).strlen('abcé')

record = struct.Struct('<2sH')
print repr(record.pack('a\xff', 7.0)), record.unpack('a\xff\x07\x00'), sha.new('a').hexdigest()
with zipfile.ZipFile('a.zip', 'w') as archive:
    archive.writestr('é', 'one\xff')
print repr(zipfile.ZipFile('a.zip').read(archive.namelist()[0])), urllib.urlencode({'q': 'é b', 'page': 2, 'lang': .1 + .2})

os.makedirs('top/skipped/inner')
open('top/words', 'w').write('é\n')
def visit(seen, folder, names):
    seen.append((folder, sorted(names)))
    del names[:]
seen = []
os.path.walk('top', visit, seen)
parser = argparse.ArgumentParser(version='1')
parser.add_argument('words', type=argparse.FileType('r'))
with contextlib.nested(open('top/words'), parser.parse_args(['top/words']).words) as (one, other):
    print seen, list(one), list(other)

class Single(object):
    def __new__(cls, *arguments):
        return super(Single, cls).__new__(cls, *arguments)
    def __init__(self, value):
        self.value = value
method = types.MethodType(lambda self: self.value, Single(1), Single)
print method(), isinstance(method, types.MethodType), new.instancemethod(lambda self: 2, None, Single)(Single(1))
waiting = Queue.Queue(None)
waiting.put(datetime.timedelta(days=1) / 7)
Point = collections.namedtuple('Point', 'x', verbose=False)
print waiting.get(), Point.__module__, operator.isNumberType(1), coerce(1, 2.), string.joinfields(['a', 'b'], '-')
