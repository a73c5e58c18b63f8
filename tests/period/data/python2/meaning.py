import math, operator, random, string, sys, itertools, Queue, ConfigParser, urllib, urllib2, __builtin__
import numpy as np
from cStringIO import StringIO
print 7 / 2, -7 / 2, 7 / 2., True / 2, 0.1 + 0.2, 1e16, '%s %r' % (1 / 3., 0.5), '{} {:6}|'.format(2 / 3., None)
print (np.arange(5) / 2).tolist(), np.int32(7) / 2, (7 / np.array([2, 3])).tolist(), (np.arange(3) / 2.).tolist()
table, row = {'a': 7}, np.array([5, 7])
table['a'] /= 2; alias = row; row /= 2
print table, alias.tolist(), np.divide(7, 2), operator.div(7, 2)
print round(2.5), round(-0.5), round(2.675, 2), round(1250, -2), math.floor(2.5), math.ceil(-0.5)
print range(3) + [3], map(None, [1, 2], [3]), filter(None, (0, 1)), filter(str.isdigit, 'a1'), zip('ab', [1, 2])[1]
print table.keys()[0], table.values() + [1], table.has_key('b'), table.iteritems().next(), list(table.iterkeys())
i = 'before'
print [i * j for i in range(2) for j in range(3)], i, j, list(k for k in range(2)), 'k' in dir()
def leaks():
    [(a, b) for a, b in [(1, 2)]]
    return a, b, [f() for f in [lambda: n for n in range(2)]]
print leaks()
print cmp(1, 2), None < 0, 'a' > 1, max(None, 3), sorted([2, None, 'a', 1.5]), 0 < 1 <= 1, sorted([1, 3, 2], lambda a, b: b - a)
class Meta(type):
    def __init__(cls, name, bases, members):
        cls.made_by = 'Meta'
class Counter(object):
    __metaclass__ = Meta
    size = 2
    steps = [size * n for n in range(size)]
    def __init__(self, n): self.n = n
    def __iter__(self): return self
    def next(self):
        if not self: raise StopIteration
        self.n -= 1
        return self.n
    def __nonzero__(self): return self.n > 0
    def __cmp__(self, other): return cmp(self.n, other.n)
    def __div__(self, other): return 'divided'
    def range(self, range=range): return range(2)
class Same:
    def __eq__(self, other): return True
    def __hash__(self): return 1
print Counter.made_by, Counter.steps, list(Counter(3)), Counter(1) < Counter(2), Counter(1) / 2, Counter(0).range(), len({Same(), Same()})
def generator(items):
    while True:
        yield items.next()
print list(generator(iter([1, 2])))
print reduce(operator.add, xrange(4)), unicode(1) + unichr(65), isinstance('a', basestring), long(3), apply(abs, (-1,)), ord(chr(200))
print sys.maxint, string.letters[:2].lower(), list(itertools.izip([1], [2])), __builtin__.xrange(2)[1], urllib.quote('a b'), Queue.Queue().empty()
random.seed(3)
deck = range(30)
random.shuffle(deck)
print deck[:5], random.randint(0, 99), random.choice(deck), random.sample(deck, 3), random.sample(range(9), 3), random.randrange(0, 50, 5), random.random()
print random.Random('text').randint(0, 1000), random.uniform(0, 1), random.gauss(0, 1)
from six.moves import range
print isinstance(range(2), list)
buffer = StringIO()
print >>buffer, 'text', 1
print repr(buffer.getvalue())
