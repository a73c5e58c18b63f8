import os, string
from string import WHOSE
print string.WHOSE, WHOSE, os.sep
