"""Runs each program in the arguments, and prints a JSON list of the lines that each printed."""
import json, sys
from cStringIO import StringIO

outputs = []
for path in sys.argv[1:]:
    sys.stdout = StringIO()
    execfile(path, {'__name__': '__main__'})
    outputs.append(sys.stdout.getvalue().decode('latin-1').split('\n')[:-1])
sys.stdout = sys.__stdout__
print json.dumps(outputs)
