"""Finds code that Python 3 parses, but that only Python 2 can run."""

import ast
import collections
import re

MAYBE_THERE = re.compile(
    rb"(?:keys|items|values)\(\)|\b(?:map|zip|filter|range) *\(|\bcmp *=|py_func|\b(?:load|dump)\(.*open\("
)
_MADE_LISTS = {"map", "zip", "filter"}
_GAVE_LISTS = {"keys", "items"}  # An op's `values()` is a tuple, and so is no sign.
_CHANGE_LISTS = {"append", "extend", "sort", "remove", "pop", "insert", "reverse"}
_NEED_SEQUENCES = {"array", "asarray", "mean", "std", "median", "concatenate"}
_TAKE_TEXT = {"replace", "split", "rsplit", "strip", "rstrip", "startswith", "endswith", "find"}


class Idioms:
    def __init__(self, tree: ast.Module, bound: set[str], has_lookalike_methods: bool) -> None:
        self._bound, self._has_lookalike_methods = bound, has_lookalike_methods
        self._divides_truly = any(
            isinstance(node, ast.ImportFrom) and node.module == "__future__" and "division" in ast.unparse(node)
            for node in tree.body
        )
        self._values = _only_values(tree)
        self._in_graphs = {
            ast.unparse(node.args[0])
            for node in ast.walk(tree)
            if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "py_func" and node.args
        }

    def describe(self, node: ast.AST) -> str | None:
        match node:
            case ast.Subscript(value=whole) if self._was_a_list(whole):
                return f"an index into {self._was_a_list(whole)}"
            case ast.BinOp(left=whole, op=ast.Add()) if self._was_a_list(whole):
                return f"a + after {self._was_a_list(whole)}"
            case ast.BinOp(ast.List() | ast.ListComp(), ast.Add(), whole) | ast.BinOp(
                whole, ast.Add(), ast.List() | ast.ListComp()
            ) if self._was_a_list_and_no_tuple(whole):
                return f"a + of {self._was_a_list_and_no_tuple(whole)} and a list"
            case ast.BinOp(left, ast.Add(), right) if all(map(self._was_a_list_and_no_tuple, (left, right))):
                return f"a + of {self._was_a_list_and_no_tuple(left)} and {self._was_a_list_and_no_tuple(right)}"
            case ast.Call(func=ast.Name("len"), args=[whole]) if self._builtin(self._value(whole)) in _MADE_LISTS:
                return f"len({self._was_a_list(whole)})"
            case ast.Call(func=ast.Attribute(whole, method)) if method in _CHANGE_LISTS and self._was_changeable(whole):
                return f".{method}() of {self._was_changeable(whole)}"
            case ast.Call(func=ast.Attribute(attr="shuffle"), args=[whole]) if self._was_changeable(whole):
                return f"a shuffle of {self._was_changeable(whole)}"
            case ast.Call(func=ast.Attribute(attr="choice"), args=[whole, *_]) if self._was_a_list_and_no_tuple(whole):
                return f"a choice from {self._was_a_list_and_no_tuple(whole)}"
            case ast.Call(func=ast.Attribute(ast.Name("np" | "numpy"), function), args=[whole, *_]) if (
                function in _NEED_SEQUENCES and self._was_a_list_and_no_tuple(whole)
            ):
                return f"an array of {self._was_a_list_and_no_tuple(whole)}"
            case ast.BinOp(left, ast.Add(), right) if {self._builtin(left), self._builtin(right)} == {"range"} or (
                "range" in (self._builtin(left), self._builtin(right)) and ast.List in (type(left), type(right))
            ):
                return "a + of range() and a list"
            case ast.Call(args=bounds) if self._builtin(node) == "range" and not self._divides_truly:
                is_divided = any(isinstance(bound, ast.BinOp) and isinstance(bound.op, ast.Div) for bound in bounds)
                return "a quotient in range()" if is_divided else None
            case ast.Call(keywords=keywords) if self._builtin(node) == "sorted":
                return "sorted(cmp=)" if any(keyword.arg == "cmp" for keyword in keywords) else None
            case ast.Call(func=ast.Attribute(ast.Name(module), "load" | "dump"), args=[*_, file]) if module in (
                "pickle",
                "pkl",
            ) and self._opens_text(file):
                return "a pickle in a file that is opened as text"
            case ast.Call(func=ast.Attribute(ast.Name("tf"), reduction), args=[_, axes], keywords=[keyword]) if (
                reduction.startswith("reduce_") and keyword.arg == "keep_dims" and self._builtin(axes) == "range"
            ):
                return "a range() of axes, which the releases with keep_dims took only as a list"
            case ast.FunctionDef(name=name) if name in self._in_graphs and _takes_bytes_for_text(node):
                return "a py_func that takes its bytes for text"
        return None

    def _builtin(self, node: ast.AST) -> str:
        name = getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""
        return "" if name in self._bound else name

    def _opens_text(self, node: ast.AST) -> bool:
        match node:
            case ast.Call(args=[_] | [_, ast.Constant("r" | "w")], keywords=[]):
                return self._builtin(node) == "open"
        return False

    def _value(self, node: ast.AST) -> ast.AST:
        return self._values.get(node, node)

    def _was_changeable(self, node: ast.AST) -> str:
        return "range()" if self._builtin(self._value(node)) == "range" else self._was_a_list_and_no_tuple(node)

    def _was_a_list_and_no_tuple(self, node: ast.AST) -> str:
        """For a use that the tuple of an op's `values()` would not be put to."""
        match self._value(node):
            case ast.Call(func=ast.Attribute(attr="values"), args=[]) if "values" not in self._bound:
                return ".values()"
        return self._was_a_list(node)

    def _was_a_list(self, node: ast.AST) -> str:
        node = self._value(node)
        if self._builtin(node) in _MADE_LISTS:
            return f"{self._builtin(node)}()"
        method = getattr(node.func, "attr", "") if isinstance(node, ast.Call) and not node.args else ""
        return f".{method}()" if method in _GAVE_LISTS - self._bound and not self._has_lookalike_methods else ""


def _only_values(tree: ast.Module) -> dict[ast.AST, ast.AST]:
    """For each read of a name that its function or module binds only once, the call that is assigned to it."""
    values: dict[ast.AST, ast.AST] = {}
    for scope in [tree, *(node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))]:
        nodes = list(ast.walk(scope))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        bindings = collections.Counter(name.id for name in names if not isinstance(name.ctx, ast.Load))
        bindings.update(node.arg for node in nodes if isinstance(node, ast.arg))
        calls = {}
        for node in nodes if scope is not tree else tree.body:
            match node:
                case ast.Assign(targets=[ast.Name(name)], value=ast.Call() as call) if bindings[name] == 1:
                    calls[name] = call
        values.update({name: calls[name.id] for name in names if name.id in calls})
    return values


def _takes_bytes_for_text(function: ast.FunctionDef) -> bool:
    """Whether a method of an argument, or of a path made from it, is given a literal, with no conversion in sight."""
    if re.search(r"decode|\bstr\(|as_(str|text)", ast.unparse(function)):
        return False
    given = {argument.arg for argument in function.args.args}
    for node in ast.walk(function):
        match node:
            case ast.Assign(targets=[ast.Name(name)], value=ast.Call(func=maker, args=[ast.Name(source)])):
                given |= {name} if source in given and ast.unparse(maker).startswith("os.path.") else set()
            case ast.Call(func=ast.Attribute(ast.Name(name), method), args=[ast.Constant(str()), *_]):
                if name in given and method in _TAKE_TEXT:
                    return True
    return False
