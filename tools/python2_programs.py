"""Draws small Python 2 programs over strings, dicts, sets, sorting, division, files and pickles.

    python tools/python2_programs.py [--count 2000] [--first 0]

runs them on the real 2.7 and under `tf1 run`, and prints each statement whose output differs.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1])

from tools import old_releases  # noqa: E402

DRIVER = Path(__file__).resolve().parents[1] / "tests" / "period" / "data" / "drivers" / "run_programs.py"
_WORDS = "the of cat Dog a I x1 run <unk> </s> naïve café É 中文 12 7 3.5 it's A-b zebra".split()
_PIECES = [*_WORDS, " ", " ", " ", ",", ".", "\\n", "\\t", "\\r\\n", "\\xff", "\\x00", "\\xa0", "\\x0c"]
_PATTERNS = [r"\w+", r"\W+", r"(\W+)?", r"\s*", r"([,.])", r"[^a-z]", r"\d+", r"[\x80-\xff]+", r"\b", r"(\w)(\w*)", "é"]
_PRELUDE = """# coding: utf-8
import base64, bisect, cPickle, codecs, copy, csv, gzip, hashlib, heapq, io, itertools, json, operator, os, pickle
import random, re, string, struct, zlib
from collections import Counter, OrderedDict, defaultdict
from StringIO import StringIO
random.seed(1)
def written(data, mode='wb'):
    with open('data', mode) as file:
        file.write(data)
    return 'data'
def through(module, value, protocol):
    with open('pickled', 'wb') as file:
        module.dump(value, file, protocol)
    return module.load(open('pickled', 'rb'))
def zipped(data):
    with gzip.open('data.gz', 'wb') as file:
        file.write(data)
    return gzip.open('data.gz')
def popped(items):
    heap = []
    for item in items:
        heapq.heappush(heap, item)
    return [heapq.heappop(heap) for item in items]
"""
# For each kind of value, the forms that give one. $x stands for any expression of kind x:
# str, unicode, int, float, bool, words, numbers, mixed list, dict of words, table of numbers, Set, and pattern.
_FORMS = {
    "s": """$s + $s | $s.lower() | $s.upper() | $s.title() | $s.strip() | $s.strip($s) | $s[::-1] | $s[:3]
        | $s[1:] | $s.replace($s, $s) | $s.join($w) | $u.encode('utf8') | $u.encode('ascii', 'ignore')
        | $u.encode('gbk', 'replace') | $u.encode('latin-1', 'replace') | str($i) | str($f) | str($w) | str($d)
        | str($S) | str($u) | repr($s) | repr($u) | repr($m) | '%s:%r' % ($s, $s) | '%5s/%-6.2f/%d' % ($s, $f, $f)
        | '%s' % $f | '%s' % ($t,) | '%(a)s %(b)r' % {'a': $f, 'b': $s} | '{}/{:>8}/{!r}'.format($f, $s, $u)
        | '{0[0]} {x}'.format($m, x=$d) | $s.encode('hex') | $s.encode('string_escape')
        | $s.encode('base64').decode('base64') | base64.b64encode($s) | hashlib.md5($s).hexdigest()
        | hashlib.sha1($s).digest() | zlib.decompress(zlib.compress($s)) | struct.pack('<hf', $i % 99, $f)
        | struct.unpack('2s', ($s + 'ab')[:2])[0] | chr($i % 256) | $s.center(9) | re.sub($p, '_', $s)
        | re.compile($p).sub(lambda m: m.group(0).upper(), $s) | re.escape($s) | open(written($s)).read()
        | open(written($s, 'w'), 'rb').readline() | open(written($s), 'rU').read()
        | io.open(written($s), 'rb').read(4) | zipped($s).read() | StringIO($s).readline()
        | io.BytesIO($s).getvalue() | through(pickle, $s, 0) | cPickle.loads(cPickle.dumps($s, 2))
        | json.dumps($d) | json.dumps($t, indent=1) | json.dumps($w, ensure_ascii=False)
        | json.dumps($d, sort_keys=True) | max($w + ['']) | max($d, key=len)
        | $s.translate(None, string.punctuation) | $s.translate(string.maketrans('ac', '\\xe9x'))
        | os.path.join($s, 'x') | filter(str.isalpha, $s) | ''.join($S) | random.choice($d.keys())
        | str(bytearray($s)) | bytes($i)""",
    "u": """$s.decode('utf8') | $s.decode('utf8', 'ignore') | $s.decode('latin-1')
        | unicode($s, 'utf8', 'replace') | unicode($f) | $u + $u | $u + 'a' | $s + $u | $u.lower() | $u.upper()
        | $u.strip() | $u[1:] | u' '.join($u.split()) | ' '.join([$u, 'b']) | u'%s=%s' % ($u, $f) | '%s!' % $u
        | u'{}'.format($u) | re.sub($p, ' ', $u) | unichr($i % 300) | json.loads(json.dumps($u))
        | json.loads(json.dumps($s)) | codecs.open(written($u.encode('utf8')), 'r', 'utf8').read()
        | io.open(written($u.encode('utf8')), encoding='utf8').readline() | through(cPickle, $u, 2)
        | through(pickle, $u, 0) | $u.replace('a', 'b') | $u * 2 | 'a-b'.replace(u'-', $u)
        | open(written($u)).read().decode('utf8')""",
    "i": """len($s) | len($u) | $i / ($i or 3) | $i % ($i or 5) | $i - $i | $i * 3 | -$i / 2 | int($f)
        | ord(($s + 'a')[0]) | ord(($u + u'a')[0]) | $s.find($s) | $s.count('a') | hash($s) % 1000
        | hash(($i, $f, $u)) % 1000 | cmp($m, $m) | cmp($d, $d) | sum($n) / (len($n) or 1) | $d.get($s, 0)
        | $d.get($u, -1) | zlib.crc32($s) / 7 | $d.values()[0] | bisect.bisect(sorted($m), $i)
        | random.randint(0, 99) | os.path.getsize(written($s)) | $t.popitem()[1] | $b + 1""",
    "f": """$i / 3. | $f / ($i or 7) | $f * $f | $f + $i
        | round($f) | round($f, 1) | float($i) / 8 | $f // 2 | $i ** -1.""",
    "b": """$s == $s | $s < $s | $s in $s | $s == $u | $u in $d | $s.isalpha() | $s.isdigit() | $s.isupper()
        | $u.isalpha() | $s.startswith($s) | isinstance($s, str) | isinstance($u, str) | isinstance($s, unicode)
        | isinstance($u, unicode) | isinstance($u, basestring) | type($s) == str | type($u) is unicode | $m < $m
        | $i < $s | None < $f | $d.has_key($s) | re.match($p, $s) is None | $S <= $S | $s in $S | $s in $d.keys()
        | $w > $d""",
    "w": """$s.split() | $s.split(' ') | $s.splitlines() | $u.split() | list($s) | list($u) | $w + $w | sorted($w)
        | $d.keys() | sorted($w, key=len) | sorted($w, key=str.lower, reverse=True)
        | sorted($d, key=lambda k: len(k) / 2) | list($S) | [k for k in $d] | [k for k, v in $d.iteritems() if v]
        | [k for k, v in Counter($w).most_common(3)] | list($d)
        | [k for k, v in sorted($d.items(), key=operator.itemgetter(1))] | re.split($p, $s)
        | re.findall(r'\\w+', $u) | re.findall(r'\\w+', $u, re.U) | re.compile($p).split($u) | map(str, $m)
        | map(repr, re.findall($p, $s)) | open(written($s)).readlines()
        | [line.rstrip() for line in open(written($s), 'rb')] | list(zipped($s))
        | sum(csv.reader(open(written(','.join($w).replace('\\0', '')), 'rb')), []) | through(cPickle, $w, -1)
        | list(itertools.chain($d, $S)) | random.sample($S, len($S) and 1) | OrderedDict($d).keys()
        | heapq.nlargest(3, $d, key=len) | list(Counter($w).elements()) | list(frozenset($w))""",
    "n": """range($i % 9) | map(len, $w) | map(ord, $s) | $d.values() | $t.keys() | list(set($n))
        | [x / 2 for x in $n] | $n + $n | sorted($n, lambda a, b: b % 3 - a % 3) | Counter($n).values()
        | list(set($n) - set($n)) | list(bytearray($s)) | list(set($n) & set($n)) | [x * 37 - 90 for x in $n]
        | list($t.itervalues()) | [v for v, k in enumerate($d) if 'a' in k]""",
    "m": """[$s, $i, None, $f] | [$i, ($i, $s), [$f], $s] | $m + $n | sorted($m) | [max($m + [0]), min($m + [0])]
        | popped($m) | zip($d, $n) | $d.items() | through(pickle, $m, 1) | sorted($m, reverse=True)
        | list({$f, $f, $i, ($i, $s)}) | heapq.nsmallest(2, $m) | map(None, $n, $w)""",
    "d": """dict(zip($w, itertools.count())) | {k: len(k) for k in $w} | dict((k, i) for i, k in enumerate($S))
        | dict($d) | $d.copy() | dict(Counter($w)) | dict.fromkeys($w, 1) | dict.fromkeys($S, 2)
        | dict($d.items() + $d.items()) | dict($d, cat=1, z=2) | dict(a=1, run=2, the=3, of=4, i=5, q=6)
        | through(cPickle, $d, 2) | through(pickle, $d, 0) | json.loads(json.dumps($d)) | copy.deepcopy($d)
        | copy.copy($d) | {k: i for i, k in enumerate($d.keys())} | Counter($w) | Counter($w) + Counter($d)
        | Counter($w) - Counter($w) | defaultdict(int, $d)""",
    "t": """dict(enumerate($n)) | {x * 8: x for x in $n} | dict(zip($n, $n))
        | {v: len(k) for k, v in $d.items()} | $t.copy()""",
    "S": """set($w) | set($s) | set($d) | $S|$S | $S & $S | $S - $S | $S ^ $S | $S.union($w) | $S.intersection($w)
        | $S.copy() | $S.difference($w) | {k[:2] for k in $w} | {$s, $s, $s} | through(cPickle, $S, 2) | set($S)""",
}
_CHANGES = """d[$s] = $i | t[$i] = $i | d.pop($s, 0) | del d[d.keys()[0]] | d.update($d) | d.update(zip($w, $n))
    | S.add($s) | S.update($w) | S.discard($s) | S.pop() | S |= $S | S -= $S | S &= $S | S ^= $S | w.extend($d)
    | m.sort() | i /= 2 | w.sort(key=len) | d.setdefault($s, 1) | t.pop($i, 0) | d.clear() | d.popitem()
    | [d.pop(k) for k in d.keys() if len(k) % 2] | random.shuffle(w) | s += $s | n[0] /= 2
    | [t.setdefault(x * 5, x) for x in range(40)]"""


def _choices(text: str) -> list[str]:
    return re.split(r"\s+\| ", text)


class _Writer:
    def __init__(self, seed: int) -> None:
        self._draw = random.Random(seed)

    def _text(self, pieces: Sequence[str], most: int) -> str:
        text = "".join(self._draw.choices(pieces, k=self._draw.randint(0, most)))
        return '"' + (text if self._draw.random() < 0.5 else text.encode("ascii", "ignore").decode()) + '"'

    def literal(self, kind: str) -> str:
        draw, count = self._draw, self._draw.choice([0, 2, 4, 6, 9, 14, 30])
        words = [self._text(_WORDS, 2) for _ in range(count)]
        numbers = [str(draw.randint(-9, 70)) for _ in range(count)]
        return {
            "s": draw.choice(["", "", "b"]) + self._text(_PIECES, 7),
            "u": "u" + self._text(_PIECES, 7),
            "i": f"({draw.randint(-20, 40)})",
            "f": f"({draw.choice([draw.randint(-9, 9) / 2, draw.uniform(-9, 9), 0.1, 1e-5, 1e12])!r})",
            "b": draw.choice(["True", "False"]),
            "w": f"[{', '.join(words)}]",
            "n": f"[{', '.join(numbers)}]",
            "m": f"[{', '.join(draw.choice([*pair, 'None', '0.5', '(1, None)']) for pair in zip(words[:5], numbers))}]",
            "d": f"{{{', '.join(map(': '.join, zip(words, numbers)))}}}",
            "t": f"{{{', '.join(map(': '.join, zip(numbers, numbers[::-1])))}}}",
            "S": f"set([{', '.join(words)}])",
            "p": f"r'{draw.choice(_PATTERNS)}'",
        }[kind]

    def fill(self, form: str, depth: int) -> str:
        return re.sub(r"\$(\w)", lambda match: self.expression(match[1], depth), form)

    def expression(self, kind: str, depth: int) -> str:
        if kind == "p" or depth == 0 or self._draw.random() < 0.2:
            return kind if kind != "p" and self._draw.random() < 0.6 else self.literal(kind)
        return f"({self.fill(self._draw.choice(_choices(_FORMS[kind])), depth - 1)})"

    def statement(self) -> str:
        kind, chance = self._draw.choice([*_FORMS, *"sswwdS"]), self._draw.random()
        if chance < 0.3:
            change = self._draw.choice(_choices(_CHANGES))
            changed = re.search(r"\b[dtSwmisn]\b", change)
            return f"{self.fill(change, 1)}; print repr({changed[0] if changed else 'd'})"
        value = self.expression(kind, self._draw.randint(1, 3))
        shown = f"{kind}, repr({kind})" if kind in "ifbwnmdtS" else f"repr({kind})"
        return f"{kind} = {value}; print {shown}"


def program(seed: int) -> str:
    """It prints one line for each statement, which is the name of the exception if there is one."""
    writer = _Writer(seed)
    lines = [f"{kind} = {writer.literal(kind)}" for kind in _FORMS]
    for _ in range(12):
        lines += [f"try: {writer.statement()}", "except Exception as error: print 'raises', type(error).__name__"]
    if seed % 2:
        lines = ["def main():", *(f"    {line}" for line in lines), "main()"]
    return _PRELUDE + "\n".join(lines) + "\n"


def write_programs(seeds: Sequence[int], folder: Path) -> list[str]:
    """Returns the arguments of a Python that runs them all, and prints a JSON list of their outputs."""
    for seed in seeds:
        (folder / f"program_{seed}.py").write_text(program(seed), encoding="utf-8")
    return [str(DRIVER), *(f"program_{seed}.py" for seed in seeds)]


def outputs(command: Sequence[str], seeds: Sequence[int]) -> list[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        words = [*command, *write_programs(seeds, Path(folder))]
        return json.loads(subprocess.check_output(words, cwd=folder, env=old_releases.environment()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.count)
    real = outputs([old_releases.interpreter("0.12-py2"), "-B", "-W", "ignore"], seeds)
    ours = outputs([sys.executable, "-m", "tf1compat", "run", "--tf", "0.12", "--python2"], seeds)
    differing = 0
    for seed, expected, found in zip(seeds, real, ours):
        for statement, want, got in zip(re.findall(r"(?m)^ *try: (.*)", program(seed)), expected, found):
            if want != got:
                print(f"seed {seed}: {statement}\n  2.7: {want}\n  tf1: {got}")
                break
        differing += expected != found
    raising = sum(line.startswith("raises") for lines in real for line in lines)
    print(f"{differing} of {len(seeds)} programs differ; {raising} of {sum(map(len, real))} statements raise on 2.7")
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
