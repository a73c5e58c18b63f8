# -*- coding: utf-8 -*-
import sys
import package.user, package.absolute
print 'a', 1,
print 'b'
print ('tuple', 2), ('x')
print
print "line\n",
print "next"
print >>sys.stdout, 'to', 'file',
print >>sys.stdout
if 1: print'tight'; print `1 + 1`, `(1, `2`)`, 1 <> 2
print 0777, 10L, 0xffL, 00, 1e3, 010.5, ur'\d\u0041', 'C:\users\new'.count('\\'), '\xc3\xa9' == 'é'
def pairs(a, (b, (c, d))=(2, (3, 4)),
          (e,
           f)=(5, 6)):
    "doc"
    return a + b + c + d + e + f
print pairs(1), pairs.__doc__, (lambda (a, b), c=1: a * b + c)((2, 3)), sorted({1: 2, 2: 1}.items(), key=lambda (k, v): v)
def mixed(async, await=2):
	if async:
	    nonlocal = async + await
	    return nonlocal
        return None
print mixed(async=1), mixed(0)
try:
    raise ValueError, ('one', 'two')
except (KeyError, ValueError), error:
    pass
print error.args
try:
    try: raise KeyError, 'inner'
    except KeyError, e: raise TypeError, e.message, sys.exc_info()[2]
except TypeError as e:
    print e
print [x for x in 1, 2, 3 if x > 1]
scope = {}
exec 'print "executed"; y = 7 / 2' in scope
print scope['y']
def assigns(n):
    w = 0
    for i in range(n):
        exec('w%d = i / 2' % i)
    exec 'w = w2 + w0'
    return w, w2, eval('w1'), eval('[w + k for k in range(2)]')
print assigns(3)
def late():
    counter = 5
    global counter
    from math import *
    return int(sqrt(16))
print late(), counter
print 'no newline at the end',
