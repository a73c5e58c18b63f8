"""Routes calls, loops and attributes through the runtime, where a dict's order or a library's bytes may pass."""

import ast
import builtins
import copy
from typing import Any

from tf1compat.period import rewriting
from tf1compat.period.python2.runtime import attributes, functions
from tf1compat.period.python2.syntax import RUNTIME
from tf1compat.period.python2.trees import call, class_of, runtime
from tf1compat.period.rewriting import facts, members
from tf1compat.period.rewriting.facts import kind, like, origin

_BUILTINS = {*vars(builtins), *functions.BUILTINS} - {"bytearray", "memoryview", "next"}
_CONSTRUCTORS = {"str": "make_str", "bytes": "make_str", "unicode": "make_unicode", "dict": "make_dict"}
# The methods of strings, lists and sets, which no library has with bytes.
_SAFE_METHODS = set(
    """add append count discard endswith extend find index insert isalnum isalpha isdigit islower isspace isupper lower
    lstrip remove replace reverse rfind rsplit rstrip setdefault split startswith strip title upper""".split()
)
_TAKING_TEXT = {"replace", "split", "rsplit", "strip", "lstrip", "rstrip", "partition", "rpartition", "find", "count"}
_TAKING_TEXT |= {"startswith", "endswith", "index"}
# These look at who called them, so nothing may come between.
_READING_THE_STACK = ("DEFINE_", "embed", "query", "set_trace", "eval")
_SHOWING_TEXT = ("cv2.", "jieba.", "matplotlib.", "pylab.")
_ITERATING = {"list", "tuple", "enumerate", "sum", "any", "all", "collections.deque"}
_MAPPING_METHODS = ("map", "map_async", "imap", "imap_unordered")  # Of a pool of workers.
_ITERATING_ANY = ("itertools.", "heapq.n", "functools.reduce", "six.moves.zip", "six.moves.map", "six.moves.reduce")


def _iterated(node: ast.expr) -> ast.expr:
    if kind(node) in (facts.SEQUENCE, facts.TEXT, *facts.NUMBERS) or isinstance(node, ast.Starred | ast.Lambda):
        return node
    return like(call("iterated", node), node)


class Calls(ast.NodeTransformer):
    def __init__(self, tree: ast.Module, unicode_literals: bool, is_fragment: bool) -> None:
        self._own = members.own_attributes(tree)
        self._methods = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)} & self._own
        self._may_rebind = is_fragment or any(
            isinstance(node, ast.alias) and node.name == "*" for node in ast.walk(tree)
        )
        self._unicode_literals = unicode_literals

    def _visit_loop(self, node: Any) -> ast.AST:
        is_range = origin(getattr(node.iter, "func", node)) in ("range", "xrange") and not self._may_rebind
        self.generic_visit(node)
        if is_range and all(kind(bound) == facts.INT or origin(node.iter.func) == "range" for bound in node.iter.args):
            node.iter.func = runtime("lazy_range")
        node.iter = _iterated(node.iter)
        return node

    visit_For = visit_comprehension = _visit_loop

    def visit_Starred(self, node: ast.Starred) -> ast.AST:
        self.generic_visit(node)
        node.value = _iterated(node.value)
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.generic_visit(node)
        if len(node.targets) == 1 and isinstance(node.targets[0], ast.Tuple) and kind(node.value) == facts.DICT:
            node.value = call("ordered", node.value)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node.target)
        node.value = self.visit(node.value)
        if isinstance(node.op, ast.Add) and kind(node.value) == facts.DICT:
            node.value = call("ordered", node.value)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """`key in table.keys()` needs no order."""
        last = node.comparators[-1]
        if isinstance(node.ops[-1], ast.In | ast.NotIn) and getattr(getattr(last, "func", None), "attr", "") == "keys":
            last.func.is_left_alone = True  # type: ignore[attr-defined]
        return self.generic_visit(node)

    def _is_own(self, node: ast.Attribute, names: set[str]) -> bool:
        return getattr(node.value, "id", "") == "self" and node.attr in names

    def _is_changed(self, node: ast.Attribute) -> bool:
        is_left_alone = hasattr(node, "is_left_alone") or facts.is_module(node.value)
        return node.attr in attributes.CHANGED and not is_left_alone and not self._is_own(node, self._own)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if node.attr == "as_str" and origin(node).startswith("tensorflow."):  # It went by the dialect.
            node.attr = "as_bytes"
        if origin(node.value) == "str" and node.attr in _SAFE_METHODS and hasattr(str, node.attr):
            return like(call("method_of_str", node.attr), node)
        if node.attr in attributes.FIELDS and not self._is_own(node, self._own) and not facts.is_module(node.value):
            if isinstance(node.ctx, ast.Load):
                return like(call("field", node.value, node.attr), node)
            if isinstance(node.ctx, ast.Store):
                node.value = call("Fields", node.value)
        elif isinstance(node.ctx, ast.Load) and self._is_changed(node):
            return like(call("attribute", node.value, node.attr), node)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        function, called = node.func, origin(node.func)
        name = function.attr if isinstance(function, ast.Attribute) else ""
        node.called, node.method = called, name  # type: ignore[attr-defined]
        may_take_unicode = (
            name in _TAKING_TEXT and not (called or node.keywords) and any(map(self._may_be_unicode, node.args))
        )
        node.args, node.keywords = list(map(self.visit, node.args)), list(map(self.visit, node.keywords))
        self._convert_arguments(node, called, name)
        if isinstance(function, ast.Attribute) and self._is_changed(function):
            owner = self.visit(function.value)
            if name == "join" and kind(owner) == facts.TEXT and len(node.args) == 1:
                node.func, node.args = runtime("join"), [owner, *node.args]
            else:
                function.value = owner
                return self._method_call(node, function)
            return node
        node.func = self.visit(function)
        reads_the_stack = (name or called.rpartition(".")[2]).startswith(_READING_THE_STACK)
        is_special = reads_the_stack or name.startswith("__")  # The compiler renames a private attribute.
        if called in _CONSTRUCTORS and not self._may_rebind:
            node.func = like(runtime(_CONSTRUCTORS[called]), function)
        elif called in ("min", "max") and _has_two_arguments(node) and not self._may_rebind:
            node.func = like(runtime(f"{called}_of_two"), function)
        elif may_take_unicode and isinstance(node.func, ast.Attribute):
            node.args[:0] = node.func.value, ast.Constant(name)
            node.func = runtime("call_with_text")
        elif name == "__new__":
            node.func, node.args = runtime("new_instance"), [node.func, *node.args]
        elif self._is_safe(function, called, name):
            pass
        elif isinstance(node.func, ast.Attribute) and self._is_repeatable(node.func.value) and not is_special:
            return self._method_call(node, node.func)
        elif called == "next" or reads_the_stack or not (node.args or node.keywords):
            return like(call("native", node), node)
        else:
            node.func = like(call("callee", node.func), function)
        return node

    def _is_repeatable(self, owner: ast.expr) -> bool:
        if isinstance(owner, ast.Attribute):
            return self._is_own(owner, self._own - self._methods)
        return isinstance(owner, ast.Name) and not facts.is_module(owner)

    def _method_call(self, node: ast.Call, function: ast.Attribute) -> ast.expr:
        """The runtime notes each class whose method needs nothing of it, and from then on the call is a plain one."""
        is_doubled = any(isinstance(part, ast.IfExp) for part in ast.walk(node))
        quick = copy.deepcopy(node) if self._is_repeatable(function.value) and not is_doubled else None
        lookup = "method" if self._is_changed(function) else "unchanged_method"
        node.func = like(call(lookup, function.value, function.attr), function)
        if quick is None:
            return node
        quick.func.is_left_alone = True  # type: ignore[attr-defined]
        classes = ast.Subscript(runtime("called_directly"), ast.Constant(function.attr), ast.Load())
        return like(ast.IfExp(ast.Compare(class_of(function.value), [ast.In()], [classes]), quick, node), node)

    def _may_be_unicode(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Constant):
            return isinstance(node.value, str) and (node.kind == "u" or self._unicode_literals)
        return kind(node) in (None, facts.TEXT)

    def _is_safe(self, function: ast.expr, called: str, name: str) -> bool:
        if isinstance(function, ast.Attribute):
            if getattr(function.value, "id", "") in (RUNTIME, rewriting.RUNTIME) or self._is_own(
                function, self._methods
            ):
                return True
            return hasattr(function, "is_left_alone") or (name in _SAFE_METHODS and not called) or _is_numeric(called)
        is_builtin = called in _BUILTINS and called not in _CONSTRUCTORS
        return is_builtin or kind(function) == facts.DEFINED or _is_numeric(called)

    def _convert_arguments(self, node: ast.Call, called: str, name: str) -> None:
        if called.startswith(_ITERATING_ANY):
            node.args = [_iterated(one) if called != "itertools.repeat" else one for one in node.args]
        elif node.args and (called in _ITERATING or name == "extend"):
            node.args[0] = _iterated(node.args[0])
        elif name in _MAPPING_METHODS and len(node.args) > 1 and not (called or isinstance(node.args[1], ast.Starred)):
            node.args[1] = call("ordered", node.args[1])
        elif called == "iter" and len(node.args) == 1 and not isinstance(node.args[0], ast.Starred):
            node.args[0] = call("ordered", node.args[0])
        elif (
            called.startswith(_SHOWING_TEXT) or name.startswith("set_") and name.endswith(("title", "label", "labels"))
        ):
            node.args = [one if isinstance(one, ast.Starred) else call("readable", one) for one in node.args]
            for keyword in node.keywords:
                keyword.value = call("readable", keyword.value) if keyword.arg == "label" else keyword.value


def _has_two_arguments(node: ast.Call) -> bool:
    return len(node.args) == 2 and not node.keywords and not any(isinstance(one, ast.Starred) for one in node.args)


def _is_numeric(called: str) -> bool:
    return called.startswith(("math.", "random.")) or called == "time.time"
