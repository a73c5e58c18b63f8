from __future__ import absolute_import, division, print_function, unicode_literals
import string
print(hasattr(string, 'WHOSE'), 1 / 2, eval('1 / 2'), len('\u00e9'), map(abs, [-1]), sep='|')
