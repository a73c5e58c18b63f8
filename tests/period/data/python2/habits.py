# coding: utf-8
import numpy as np
def g(a):
    i=0
    while i<a:
        i+=1
        if i<2: continue
        elif i>None and i<3: yield i
        elif 0<i<=a: x=[0]; x[0]=(yield -i); yield x
    else: yield 'end'
print list(g(3))

import numpy as np
class A(object):
    def __init__(s): s.__p={'a':1}; s.__q=2
    def f(s): s.__q+=1; s.__p['b']=s.__q; return s.__g(s.__p.keys()), s.__p.get('a')
    def __g(s,x): return x
    def h(s,o): return o.__g(1), o.__q
print A().f(), A().h(A())

import numpy as np
calls=[]
class P(object):
    @property
    def v(self): calls.append(1); return 3
    def m(self): return self.v+self.v, self.v<4, self.v/2
print P().m(), len(calls)
d={}; it=iter(range(9)); d[next(it)]=next(it); d[it.next()]=1; print d

import numpy as np
a=np.zeros((2,2)); a[0]=[1,2]; a[:,1]+=1
try: a[0]=[1,2,3]
except ValueError as e: print 'bad', a.tolist()
try: a[0,0]='x'
except ValueError as e: print 'bad'
l=[1,2,3]
try: l[::2]=[1]
except ValueError: print 'list'
b=np.zeros(2,int)
try: b[0]=float('nan')
except ValueError: print 'nan', b

import collections
c=collections.Counter('abracadabra'); print c, c.most_common(), c+c, type(c).__name__, isinstance(c,dict), c.copy(), dict(c), c.keys(), sum(c.values())
del c['a']; c['z']+=1; c.update({'q':2}); c.subtract('b'); print c.items(), c.pop('r'), list(c)

import collections
d=collections.defaultdict(set); d['a'].add('x'); d['a'].add('yy'); d['b']|={'c','a'}; print d, d['a']
e=collections.defaultdict(dict); e[1]['a']=1; print e[1], dict((k,v) for k,v in e.iteritems())

d={1.5:1,-1:2,-2:3,2**63:4,(1,'a'):5,True:6,u'é':7,'é':8,-2**70:9,frozenset([1]):3}; print d.values()
import numpy as np; print {np.int64(9):1,np.int32(2):2,np.float32(.5):3,np.array(['ab'])[0]:4}.values()

import cPickle, gzip, numpy as np
with gzip.open('a.gz','wb') as f: cPickle.dump({'data':np.arange(200,dtype='u1'),'labels':[1]},f,2); cPickle.dump('second',f)
f=gzip.open('a.gz','rb'); d=cPickle.load(f); print d['data'].sum(), d.keys(), cPickle.load(f)
p=cPickle.Pickler(open('p','wb'),2); p.dump([1]); del p; print cPickle.Unpickler(open('p','rb')).load()

import gzip, struct, numpy as np
with gzip.open('m.gz','wb') as f: f.write(struct.pack('>II',2051,2)+'\xff\x01')
with open('m.gz','rb') as f, gzip.GzipFile(fileobj=f) as g:
    print np.frombuffer(g.read(4),dtype='>u4')[0], struct.unpack('>I',g.read(4)), np.frombuffer(g.read(),np.uint8)
import shutil
with gzip.open('m.gz') as a, open('m','wb') as b: shutil.copyfileobj(a,b)
print repr(open('m','rb').read())
with open('m') as a, open('m2','w') as b: shutil.copyfileobj(a,b)
print repr(open('m2','rb').read())

import json, io, codecs
json.dump({u'é':'中'},open('j','w')); print json.load(open('j'))
json.dump({u'é':1},codecs.open('j','w','utf8'),ensure_ascii=False); print json.load(codecs.open('j','r','utf8')), json.load(io.open('j',encoding='utf8')), json.load(open('j','rb'))
class E(json.JSONEncoder):
    def default(s,o): return list(o)
print json.dumps({'s':set('abc')},cls=E), json.dumps([1,{'a':2}],indent=2), json.dumps({'b':1,'a':2},sort_keys=True,separators=(',',':'))

import re
_S=re.compile(b"([.,!?\"':;)(])"); _D=re.compile(br"\d")
def tok(s):
    w=[]
    for f in s.strip().split(): w.extend(re.split(_S,f))
    return [_D.sub(b"0",x) for x in w if x]
print tok('Hi, é 12!'), b"_PAD"+b"\n", b" ".join(tok('a b')), [x.strip() for x in re.split('(\W+)?','Bob went. Hi?') if x.strip()]
print re.sub(r"\(", " \( ", "a(b"), re.sub(r"\s{2,}"," ","a  b"), isinstance(_S,type(re.compile(''))), _S.flags, re.compile(_S) is _S, re.compile('A',re.I).match('a').span()

import heapq, bisect
class N(object): pass
h=[]
for i in (3,1,1,2,1): heapq.heappush(h,(i,N()))
print [heapq.heappop(h)[0] for _ in range(5)], len(sorted([N(),N()])), max([(1,N()),(1,N())])[0], heapq.nlargest(1,[(1,N()),(1,N())])[0][0]
l=[(1,{}),(1,{'a':1})]; l.sort(); l.sort(key=lambda x:x[1],reverse=True); print l

import numpy as np
names=np.array(['b','é','a']); print np.sort(names).tolist(), names[names!='a'], {n:1 for n in names}.keys(), ','.join(names), np.unique(names,return_inverse=True)[1], names[1].decode('utf8')==u'é', np.array(['1','2']).astype(int), names.astype('S2').tolist(), np.array([u'é']).tolist(), np.array(['ab']).astype(unicode).tolist()==[u'ab']
s=np.zeros(2,'S3'); s[0]='é'; s[1:]=['x']; print s.tolist(), len(s[0]), s[0]+'a', np.concatenate([s,['yy']]).tolist(), list(np.random.permutation(s[:1])), s.reshape(2,1)[0][0], max(s), s.item(0)

import numpy as np
r=np.zeros(2,[('n','S3'),('v','f4')]); r[0]=('a',1); r['n'][1]='é'; print r['n'][0]=='a', r[1]['n'], r.tolist(), r['v']+1, type(r['v']).__name__

import logging, sys, warnings, collections, inspect
def f(): return inspect.stack()[1][3], sys._getframe(1).f_code.co_name
def g(): return f()
class K(object):
    def __call__(s): return sys._getframe(1).f_code.co_name
def h(): return K()()
print g(), h(), collections.namedtuple('P','a').__module__

from numpy import *
print sum([[1,2],[3,4]],axis=0), max(1,2), range(2), list(set([3,1])), any([0,1]), round(2.5), 7/2, array([1,2])/2, dict(a=1), str(1/3.)
