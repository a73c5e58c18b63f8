"""Where values pass between Python 2 code and everything else.

Bytes that come in become a `str`. A `str` goes out as it is, and as bytes if the callee refuses it for that.
"""

import collections
import functools
import io
import itertools
import re
import sys
from collections.abc import Callable, Iterator
from types import BuiltinFunctionType, FunctionType, GeneratorType, MethodType
from typing import Any

from tf1compat.period.caching import cached_by_class
from tf1compat.period.callers import MARK
from tf1compat.period.python2.runtime import dicts, showing, strings
from tf1compat.period.python2.runtime.byte_arrays import ByteArray
from tf1compat.period.python2.runtime.sets import Set
from tf1compat.period.python2.runtime.strings import Unicode, as_bytes, from_bytes, readable

__all__ = ["callee", "iterated", "native", "ordered", "readable"]
_acts_for_caller_ = True

_SETTLED = {int, float, bool, str, Unicode, type(None)}
_ITERATED_AS_THEY_ARE = {list, tuple, str, Unicode, range, enumerate, zip, map, reversed, Set}
_OWN_METHODS = frozenset({str, Unicode, list, dict, tuple, Set, float, int})
_MOST_LOOKED_AT, _DEEPEST = 64, 3
# These look at who called them, so nothing may come between.
_READS_THE_STACK = re.compile(
    r"(_?warnings|absl|IPython|ipykernel|builtins|collections|enum|inspect|i?pdb|sys|traceback|typing|sacred)\b|.*logging\b"
)
_WANTS_BYTES = re.compile(
    r"(?i)\bbytes?\b|buffer|encod(ed|ing)|binary|unicode not allowed|cannot use a str|incompatible function arguments"
)
_PATHS = ("posix", "posixpath", "genericpath", "os", "glob", "tempfile", "fnmatch", "linecache", "subprocess")
CONSTRUCTORS: dict[Any, Callable[..., Any]] = {
    str: showing.make_str,
    Unicode: showing.make_unicode,
    dict: dicts.make_dict,
    collections.defaultdict: dicts.make_default_dict,
    collections.OrderedDict: dicts.make_ordered_dict,
    bytearray: ByteArray,
    memoryview: lambda source: memoryview(as_bytes(source)),
}


def native(value: Any) -> Any:
    """A container is copied only if it holds bytes."""
    kind = type(value)
    if kind in _SETTLED or not _holds_bytes(value, _DEEPEST):
        return value
    if isinstance(value, bytes):
        return from_bytes(value)
    if isinstance(value, dict):
        return kind(zip(map(native, value), map(native, value.values())))
    if isinstance(value, list | tuple):
        return getattr(kind, "_make", kind)(map(native, value))
    from tf1compat.period.python2.runtime import string_arrays

    return string_arrays.viewed(value)


def _holds_bytes(value: Any, depth: int) -> bool:
    """A long container is judged by how it starts."""
    kind = type(value)
    if kind.__name__ == "ndarray":
        code = value.dtype.kind
        return code in "SV" or (code == "O" and value.size > 0 and type(value.flat[0]) is bytes)
    if kind is dict or kind is collections.OrderedDict:
        items = [*itertools.islice(value, 1), *itertools.islice(value.values(), _MOST_LOOKED_AT)]
    elif kind is list or kind is tuple or (isinstance(value, tuple) and hasattr(kind, "_make")):
        items = value[: _MOST_LOOKED_AT if len(value) <= _MOST_LOOKED_AT or depth == _DEEPEST else 1]
    else:
        return isinstance(value, bytes)
    if not depth or _SETTLED.issuperset(map(type, items)):
        return False
    return any(_holds_bytes(item, depth - 1) for item in items)


def ordered(value: Any) -> Any:
    return dicts.keys(value) if dicts.is_unordered(type(value)) else value


def iterated(value: Any) -> Any:
    """What to loop over in the place of a value."""
    kind = type(value)
    if kind in _ITERATED_AS_THEY_ARE:
        return value
    if dicts.is_unordered(kind):
        return dicts.keys(value)
    if kind is GeneratorType:
        frame = value.gi_frame
        return value if frame is None or MARK in frame.f_globals else map(native, value)
    return map(native, value) if _may_yield_bytes(kind) else value


@cached_by_class
def _may_yield_bytes(kind: type) -> bool:
    if kind.__module__.partition(".")[0] in ("builtins", "itertools", "tf1compat") or _is_python2_class(kind):
        return False
    return hasattr(kind, "__next__") or hasattr(kind, "readline") or kind.__name__ in ("Cursor", "Dataset")


def _is_python2_class(kind: type) -> bool:
    return hasattr(sys.modules.get(kind.__module__), MARK)


def callee(function: Any) -> Any:
    """What to call in the place of a function."""
    kind = type(function)
    if kind is BuiltinFunctionType:
        if type(function.__self__) in _OWN_METHODS:
            return function
        if type(function.__self__) is io.TextIOWrapper and function.__name__ == "write":
            vars(function.__self__)["softspace"] = 0  # A print with a comma owes no space after it.
    elif kind is FunctionType:
        if MARK in function.__globals__:
            return function
    elif kind is MethodType:
        if MARK in getattr(function.__func__, "__globals__", ()):
            return function
    elif isinstance(function, type):
        if function in CONSTRUCTORS:
            return CONSTRUCTORS[function]
        if _is_python2_class(function):
            return function
    elif not callable(function):
        return function
    module = getattr(function, "__module__", None)
    crossing = _crossing(module) if type(module) is str else _cross
    return function if crossing is None else MethodType(crossing, function)


@functools.cache
def _crossing(module: str) -> Callable[..., Any] | None:
    if _READS_THE_STACK.match(module):
        return None
    if module == "ctypes":
        return _cross_to_c
    return _cross_with_paths if module in _PATHS else _cross


def _cross(function: Any, /, *arguments: Any, **keywords: Any) -> Any:
    try:
        result = function(*arguments, **keywords)
    except (TypeError, UnicodeEncodeError) as refusal:
        for attempt in _other_forms(refusal, [*arguments, *keywords.values()]):
            try:
                result = function(*attempt[: len(arguments)], **dict(zip(keywords, attempt[len(arguments) :])))
                break
            except (TypeError, ValueError) as error:
                if _reached_python2(error):
                    raise
        else:
            raise
    return result if type(result) in _SETTLED else native(result)


def _cross_to_c(function: Any, /, *arguments: Any, **keywords: Any) -> Any:
    """Today's ctypes takes a `str` without complaint, and passes wide characters."""
    return native(function(*(as_bytes(one) if type(one) is str else one for one in arguments), **keywords))


def _cross_with_paths(function: Any, /, *arguments: Any, **keywords: Any) -> Any:
    """A path came back as the kind of string that went in."""
    if Unicode in map(type, arguments):
        return _each_string(_cross(function, *map(readable, arguments), **keywords), Unicode)
    return _each_string(_cross(function, *arguments, **keywords), strings.as_str)


def _each_string(value: Any, convert: Callable[[str], str]) -> Any:
    if type(value) is GeneratorType:
        return (_each_string(item, convert) for item in value)
    if type(value) is list and value and isinstance(value[0], str):
        value[:] = [_each_string(item, convert) for item in value]  # `os.walk` sees what is done to its list.
    if type(value) is tuple:
        return tuple(_each_string(item, convert) for item in value)
    return convert(value) if isinstance(value, str) else value


def _reached_python2(error: BaseException) -> bool:
    """Then the callee had begun its work, and must not be called again."""
    traceback = error.__traceback__
    while traceback is not None and MARK not in traceback.tb_frame.f_globals:
        traceback = traceback.tb_next
    return traceback is not None


def _strings_in(value: Any) -> list[str]:
    items = value if type(value) in (list, tuple) else [value]
    return [item for item in items if isinstance(item, str)]


def all_as_bytes(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(all_as_bytes, value))
    return as_bytes(strings.as_str(value) if type(value) is Unicode else value)


def _other_forms(refusal: Exception, values: list[Any]) -> Iterator[list[Any]]:
    """The arguments again, with the strings likeliest to be data as bytes first."""
    is_spent = any(isinstance(value, Iterator) and not isinstance(value, io.IOBase) for value in values)
    if is_spent or _reached_python2(refusal):
        return
    if isinstance(refusal, UnicodeEncodeError):
        texts = list(map(readable, values))
        yield texts
        yield [as_bytes(one) if isinstance(one, str) and strings.has_high_bytes(one) else one for one in texts]
    elif not _WANTS_BYTES.search(str(refusal)):
        return
    places = [index for index, value in enumerate(values) if _strings_in(value)]
    binary = [index for index in places if not all(map(str.isprintable, _strings_in(values[index])))]
    for chosen in dict.fromkeys(map(tuple, itertools.chain([binary], zip(places), [places]))):
        if chosen:
            yield [all_as_bytes(value) if index in chosen else value for index, value in enumerate(values)]
