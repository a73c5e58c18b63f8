"""Flattens the arguments of one `Session.run`."""

import collections

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401


class Request(object):
    """Raises, as the run itself will, if an argument is not valid."""

    def __init__(self, session_module, graph, fetches, feed_dict):
        # type: (Any, Any, Any, Any) -> None
        self._module, self._graph = session_module, graph
        self.fetches, self.feed_dict = fetches, feed_dict
        # By name: each tensor or op with its position in the structure, and each fed tensor with its value.
        self.elements = collections.OrderedDict()  # type: dict[str, tuple[Any, str]]
        self.feeds = {}  # type: dict[str, tuple[Any, Any]]
        with graph.as_default():
            self._add_fetch(fetches, "")
        for key, value in feed_dict.items() if feed_dict else ():
            self._add_feed(key, value)

    def _add_fetch(self, fetch, position):
        # type: (Any, str) -> None
        if isinstance(fetch, (list, tuple)):
            for index, item in enumerate(fetch):
                self._add_fetch(item, "%s/%d" % (position, index))
        elif isinstance(fetch, dict):
            for key, item in fetch.items():
                # Hooks are keys too, and their text holds an address.
                label = key if isinstance(key, (int, str, type(b"".decode()))) else type(key).__name__
                self._add_fetch(item, "%s/%s" % (position, label))
        else:
            for index, element in enumerate(self._module._FetchMapper.for_fetch(fetch).unique_fetches()):
                if not self._graph.is_fetchable(getattr(element, "op", element)):
                    raise ValueError("%s may not be fetched" % element.name)
                self.elements.setdefault(element.name, (element, "%s#%d" % (position, index)))

    def _add_feed(self, key, value):
        # type: (Any, Any) -> None
        if isinstance(key, tuple):
            if len(key) != len(value):
                raise ValueError("a nested key and its value differ in length")
            for inner_key, inner_value in zip(key, value):
                self._add_feed(inner_key, inner_value)
            return
        expand = next(row[2] for row in self._module._REGISTERED_EXPANSIONS if isinstance(key, row[0]))
        for part, part_value in expand(key, value):
            tensor = self._graph.as_graph_element(part, allow_operation=False)
            if not self._graph.is_feedable(tensor):
                raise ValueError("%s may not be fed" % tensor.name)
            self.feeds[tensor.name] = tensor, part_value
