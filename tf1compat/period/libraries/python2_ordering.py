"""The standard library's heaps and searches, which could order any two values."""

import bisect
import heapq
import queue
from collections.abc import Callable, Iterable
from typing import Any

from tf1compat.period.libraries.python2_leniency import Queue
from tf1compat.period.python2.runtime.ordering import Ordered, is_about_order, less, sorted

_py2_futures_ = ""  # Python 2 code calls these directly.
_needs_any_order = False  # Once one heap has, the quick functions are not tried again.


def _rise(heap: list[Any], top: int, position: int) -> None:
    while position > top and less(heap[position], heap[parent := (position - 1) // 2]):
        heap[position], heap[parent], position = heap[parent], heap[position], parent


def _settle(heap: list[Any], top: int) -> None:
    """Down to a leaf and back up, which decides where ties end."""
    position = top
    while (child := 2 * position + 1) < len(heap):
        child += child + 1 < len(heap) and not less(heap[child], heap[child + 1])
        heap[position], heap[child], position = heap[child], heap[position], child
    _rise(heap, top, position)


def _did_quickly(operation: Callable[..., Any], heap: list[Any], *item: Any) -> bool:
    """One that fails on the way has all its items in place, and only their order is left to mend."""
    global _needs_any_order
    if _needs_any_order:
        return False
    try:
        operation(heap, *item)
    except TypeError as error:
        if not is_about_order(error):
            raise
        _needs_any_order = True
        heapify(heap)
    return True


def heapify(heap: list[Any]) -> None:
    if not _did_quickly(heapq.heapify, heap):
        for top in reversed(range(len(heap) // 2)):
            _settle(heap, top)


def heappush(heap: list[Any], item: Any) -> None:
    if not _did_quickly(heapq.heappush, heap, item):
        heap.append(item)
        _rise(heap, 0, len(heap) - 1)


def heapreplace(heap: list[Any], item: Any) -> Any:
    first = heap[0]
    if not _did_quickly(heapq.heapreplace, heap, item):
        heap[0] = item
        _settle(heap, 0)
    return first


def heappop(heap: list[Any]) -> Any:
    last = heap.pop()
    return heapreplace(heap, last) if heap else last


def heappushpop(heap: list[Any], item: Any) -> Any:
    return heapreplace(heap, item) if heap and less(heap[0], item) else item


def _extremes(choose: Callable[..., list[Any]], reverse: bool) -> Callable[..., list[Any]]:
    def extremes(n: int, iterable: Iterable[Any], key: Any = None) -> list[Any]:
        items = list(iterable)
        try:
            return choose(n, items, key)
        except TypeError as error:
            if not is_about_order(error):
                raise
        return sorted(items, key=key, reverse=reverse)[: max(n, 0)]

    return extremes


nlargest, nsmallest = _extremes(heapq.nlargest, True), _extremes(heapq.nsmallest, False)


def merge(*iterables: Iterable[Any]) -> Any:
    return heapq.merge(*iterables, key=Ordered)


def _searching(search: Callable[..., int]) -> Callable[..., int]:
    def place(a: Any, x: Any, lo: int = 0, hi: int | None = None) -> int:
        try:
            return search(a, x, lo, hi)
        except TypeError as error:
            if not is_about_order(error):
                raise
        return search(a, Ordered(x), lo, hi, key=Ordered)

    return place


bisect_left, bisect_right = _searching(bisect.bisect_left), _searching(bisect.bisect_right)


def insort_left(a: Any, x: Any, lo: int = 0, hi: int | None = None) -> None:
    a.insert(bisect_left(a, x, lo, hi), x)


def insort_right(a: Any, x: Any, lo: int = 0, hi: int | None = None) -> None:
    a.insert(bisect_right(a, x, lo, hi), x)


class PriorityQueue(Queue, queue.PriorityQueue[Any]):
    def _put(self, item: Any) -> None:
        heappush(self.queue, item)

    def _get(self) -> Any:
        return heappop(self.queue)
