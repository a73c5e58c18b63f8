"""Functions that Python 3.5 to 3.7 had, and that later versions removed or made stricter."""

import codecs
import collections.abc
import functools
import html
import inspect
import json
import math
import random
import sys
import traceback
import types
from typing import Any, NamedTuple

from tf1compat.period.rewriting.members import without_u


class ArgSpec(NamedTuple):
    args: list[str]
    varargs: str | None
    keywords: str | None
    defaults: tuple[Any, ...] | None


def getargspec(func: Any) -> ArgSpec:
    """Where the old one refused keyword-only parameters, this lists them: today's libraries have many."""
    spec = inspect.getfullargspec(func)
    optional = spec.kwonlydefaults or {}
    defaults = (*(spec.defaults or ()), *optional.values())
    return ArgSpec([*spec.args, *optional], spec.varargs, spec.varkw, defaults or None)


def formatargspec(
    args: Any,
    varargs: Any = None,
    varkw: Any = None,
    defaults: Any = None,
    kwonlyargs: Any = (),
    kwonlydefaults: Any = None,
    annotations: Any = None,
    formatarg: Any = str,
    formatvarargs: Any = "*{}".format,
    formatvarkw: Any = "**{}".format,
    formatvalue: Any = "={!r}".format,
    formatreturns: Any = " -> {}".format,
    formatannotation: Any = inspect.formatannotation,
) -> str:
    """Libraries of decorators, such as NLTK's, compile a wrapper from this text."""
    notes = {name: formatannotation(note) for name, note in (annotations or {}).items()}
    values = dict(zip(reversed(args), reversed(defaults or ()))) | (kwonlydefaults or {})

    def shown(name: str) -> str:
        note = f": {notes[name]}" if name in notes else ""
        return formatarg(name) + note + (formatvalue(values[name]) if name in values else "")

    star = [formatvarargs(shown(varargs))] if varargs else ["*"] * bool(kwonlyargs)
    parts = [*map(shown, args), *star, *map(shown, kwonlyargs or ()), *([formatvarkw(shown(varkw))] if varkw else ())]
    return f"({', '.join(parts)})" + (formatreturns(notes["return"]) if "return" in notes else "")


def coroutine(func: Any) -> Any:
    """Lets a generator function be awaited, and a plain one too."""
    if inspect.iscoroutinefunction(func) or inspect.isgeneratorfunction(func):
        return types.coroutine(func)

    @functools.wraps(func)
    async def awaitable(*arguments: Any, **keywords: Any) -> Any:
        result = func(*arguments, **keywords)
        return await result if inspect.isawaitable(result) else result

    return awaitable


def open_file(file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
    """Mode U asked for the universal newlines that are the default."""
    return open(file, without_u(mode), *arguments, **keywords)


def open_encoded(filename: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
    return codecs.open(filename, without_u(mode), *arguments, **keywords)


def gcd(a: Any, b: Any) -> Any:
    """Unlike math.gcd, it has the sign of `b`, and takes floats."""
    return a if not b else gcd(b, a % b)


def escape(s: str, quote: bool = False) -> str:
    escaped = html.escape(s, quote=False)
    return escaped.replace('"', "&quot;") if quote else escaped


def whole(number: Any) -> Any:
    return int(number) if isinstance(number, float) and number.is_integer() else number


def factorial(x: Any) -> int:
    return math.factorial(whole(x))


def namedtuple(typename: str, field_names: Any, verbose: bool = False, rename: bool = False, **more: Any) -> Any:
    """`verbose` printed the source of the class, which no longer has any."""
    scopes = (frame.f_globals for frame, _ in traceback.walk_stack(sys._getframe(1)))
    more.setdefault("module", next(scope.get("__name__") for scope in scopes if "_acts_for_caller_" not in scope))
    return collections.namedtuple(typename, field_names, rename=rename, **more)


def sample(population: Any, k: int) -> list[Any]:
    return random.sample(tuple(population) if isinstance(population, collections.abc.Set) else population, k)


def randrange(*bounds: Any, **keywords: Any) -> int:
    return random.randrange(*map(whole, bounds), **{key: whole(value) for key, value in keywords.items()})


def randint(a: Any, b: Any) -> int:
    return random.randint(whole(a), whole(b))


def shuffle(x: Any, random: Any = None, _shuffle: Any = random.shuffle) -> None:
    if random is None:
        _shuffle(x)
        return
    for last in range(len(x) - 1, 0, -1):
        chosen = int(random() * (last + 1))
        x[last], x[chosen] = x[chosen], x[last]


def seed(a: Any = None, version: int = 2) -> None:
    """Any hashable value was a seed, a NumPy integer for one."""
    random.seed(a if a is None or isinstance(a, (int, float, str, bytes, bytearray)) else hash(a) % 2**64, version)


def children(self: Any) -> list[Any]:
    return list(self)


def descendants(self: Any, tag: str | None = None) -> list[Any]:
    return list(self.iter(tag))


def unescape(self: Any, s: str) -> str:
    return html.unescape(s)


def assert_contains_subset(self: Any, subset: Any, dictionary: Any, msg: Any = None) -> None:
    self.assertEqual({key: dictionary[key] for key in subset if key in dictionary}, dict(subset), msg)


def setcheckinterval(count: int) -> None:
    """It only tuned how often threads took turns, which no longer goes by a count."""


def json_load(fp: Any, *, encoding: Any = None, **keywords: Any) -> Any:
    """Python 3 took an encoding, and never used it."""
    return json.load(fp, **keywords)


def json_loads(s: Any, *, encoding: Any = None, **keywords: Any) -> Any:
    return json.loads(s, **keywords)
