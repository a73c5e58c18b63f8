# coding: utf-8
"""Data loops in plain Python 2. Prints the processor seconds of each, the best of three."""
import collections
import json
import math
import os
import random
import re
import tempfile
import time

random.seed(0)
WORDS = [''.join(random.choice('etaoinshrdlu') for _ in range(random.randint(2, 8))) for _ in range(5000)]
PATH = tempfile.mktemp()
with open(PATH, 'w') as corpus:
    for label in xrange(20000):
        words = [WORDS[int(random.paretovariate(0.3)) % len(WORDS)] for _ in range(random.randint(5, 30))]
        corpus.write('%d\t%s.\n' % (label % 5, ' '.join(words).capitalize()))


def vocabulary():
    counts = {}
    for line in open(PATH):
        label, text = line.strip().split('\t')
        for word in text.lower().split():
            counts[word] = counts.get(word, 0) + 1
    kept = [word for word, count in sorted(counts.items(), key=lambda pair: -pair[1]) if count > 1]
    return dict((word, index) for index, word in enumerate(kept))


class Batcher(object):
    def __init__(self, ids, size):
        self.ids, self.size = ids, size

    def encode(self, word):
        return self.ids[word] if word in self.ids else 0

    def batches(self, rows):
        for start in xrange(0, len(rows) / self.size * self.size, self.size):
            batch = rows[start:start + self.size]
            longest = max(len(row) for row in batch)
            yield [row + [0] * (longest - len(row)) for row in batch]


def batches(batcher=Batcher(vocabulary(), 32)):
    rows = [[batcher.encode(word) for word in line.split()] for line in open(PATH)]
    random.shuffle(rows)
    return sum(len(batch) for batch in batcher.batches(rows))


def cleaning():
    counts = collections.Counter()
    for line in open(PATH):
        text = re.sub(r'[^a-z ]', '', line.lower())
        counts.update(text.split())
    return counts.most_common(100)


def windows(data=[random.randrange(1000) for _ in range(60000)], span=2):
    pairs = collections.defaultdict(float)
    for center in xrange(len(data)):
        for other in range(max(0, center - span), min(len(data), center + span + 1)):
            if other != center and data[other] < 900:
                pairs[data[center], data[other] / 10] += 1.0 / abs(center - other)
    return len(pairs)


def overlap(a, b):
    width, height = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
    if width <= 0 or height <= 0:
        return 0.0
    shared = width * height
    return shared / float((a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1]) - shared)


def boxes(found=[(x, y, x + 40, y + 30) for x in range(0, 100, 5) for y in range(0, 100, 5)]):
    return sum(math.sqrt(overlap(a, b)) for a in found for b in found)


def arithmetic(count=400000):
    total, index = 0, 0
    while index < count:
        if index % 3 < 1:
            total += index / 2
        index += 1
    return total


def seconds(loop):
    start = time.clock()
    loop()
    return time.clock() - start


loops = vocabulary, batches, cleaning, windows, boxes, arithmetic
print json.dumps(dict((loop.__name__, min(seconds(loop) for _ in range(3))) for loop in loops), sort_keys=True)
os.remove(PATH)
