# tensorflow: 1.4
# Before Python 3.7, re.split skipped empty matches.
import json
import re
import warnings

warnings.simplefilter("ignore")
print(json.dumps([re.split(r"(\W+)?", "go home."), re.split(r"\s*", "ab cd")]))
