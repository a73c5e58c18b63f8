"""Run on a real old release: writes its names and ops, found by introspection, to the JSON file that is given."""

import ast
import collections
import importlib
import inspect
import json
import os
import sys
import types
from typing import Any, Dict, Iterator, List, Optional, Set, Tuple  # noqa: F401

import tensorflow as tf
from tensorflow.python.framework import op_def_registry

FUTURES = ("absolute_import", "division", "print_function", "unicode_literals")
# The packages whose inner modules real code imports. The rest of contrib is listed without its private names.
INTERNAL_PACKAGES = {
    "": "core examples.tutorials tools.graph_transforms",
    "python.": "client data debug eager estimator feature_column framework keras layers lib ops platform profiler "
    "pywrap_tensorflow saved_model summary tools training util",
    "contrib.": "cluster_resolver crf cudnn_rnn data distributions eager framework image keras layers learn "
    "legacy_seq2seq lookup losses metrics nccl opt resampler rnn seq2seq signal slim staging tensorboard.plugins tpu "
    "tfprof training",
}
NOT_LIBRARY_CODE = ("test_", "_test", "tests", "testdata", "benchmark", "kernel_tests", "_main", "_grpc")
SCRIPTS = ("fully_connected_feed", "mnist_softmax", "mnist_with_summaries", "mnist_deep", "examples", "api", "cli")
# The second copy of the whole API, the generated list of every op, and parts of 2.0 are served without a table.
OPAQUE = ["compat.v1", "raw_ops"]
OPAQUE += [
    "compat.v2." + name
    for name in "compat estimator initializers keras losses metrics optimizers raw_ops summary".split()
]
# The paths of the public modules.
NAMESPACES = set()  # type: Set[str]


def short_name(module: Any) -> Optional[str]:
    """A TensorFlow module's own name without the leading package; None for any other module."""
    root, _, rest = module.__name__.partition(".")
    return rest if root in ("tensorflow", "tensorflow_core", "tensorflow_estimator") else None


def members(module: Any) -> Iterator[Tuple[str, Any]]:
    for name in sorted(dir(module)):
        if name not in FUTURES and not name.startswith("__"):
            try:
                value = getattr(module, name)
                if isinstance(value, types.ModuleType):
                    dir(value)  # Makes a lazy loader load.
            except Exception:
                continue
            yield name, value


def literal(value: Any) -> str:
    """Source text for a constant, or `...` for anything else."""
    if isinstance(value, tf.DType):
        return "tf." + value.name
    try:
        if ast.literal_eval(repr(value)) == value and len(repr(value)) < 200:
            return repr(value)
    except Exception:
        pass
    return "..."


def signature(value: Any) -> str:
    """The parameter list, or `?` where the release does not tell."""
    is_class = inspect.isclass(value)
    if is_class:
        value = value.__init__ if value.__init__ is not object.__init__ else value.__new__
    while hasattr(value, "_tf_decorator") and not value._tf_decorator.decorator_argspec:
        value = value._tf_decorator.decorated_target
    try:
        parameters = list(inspect.signature(_undecorated(value)).parameters.values())[is_class:]
    except (TypeError, ValueError):
        return "?"
    words = []
    for parameter in parameters:
        word = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}.get(parameter.kind.name, "") + parameter.name
        words.append(word if parameter.default is parameter.empty else word + "=" + literal(parameter.default))
    return "?" if [word[:1] for word in words] == ["*", "*"] and is_class else ", ".join(words)


def _undecorated(function: Any) -> Any:
    while hasattr(function, "_tf_decorator"):
        function = function._tf_decorator.decorated_target
    return function


def is_listed_whole(path: str) -> bool:
    return (
        not path.startswith("contrib.") or path.split(".")[1] in INTERNAL_PACKAGES["contrib."].replace(".", " ").split()
    )


def is_namespace(path: str, module: Any, parent: Any) -> bool:
    """Whether a module attribute is part of the public tree, rather than a leaked import."""
    own, parts = short_name(module), path.split(".")
    if own is None or path in OPAQUE or parts[-1] in ("python", "core", "ops", "tools", "platform", "api"):
        return False
    if parts[0] == "contrib" and len(parts) > 1:
        at_home = own.startswith("contrib." + parts[1])
        return at_home and hasattr(parent, "__path__") and (is_listed_whole(path) or len(parts) == 2)
    leaks_imports = hasattr(parent, "print_function") and not hasattr(parent, "__path__")
    return path in ("nn.rnn_cell", "nn.seq2seq") or not (leaks_imports or "pywrap" in path or "tf_decorator" in path)


def public_tree() -> Dict[str, Any]:
    tf.contrib = importlib.import_module("tensorflow.contrib")
    found = {}  # type: Dict[str, Any]
    seen = {id(tf)}
    pending = collections.deque([("", tf)])
    while pending:
        prefix, module = pending.popleft()
        for name, value in members(module):
            path = prefix + name
            if name.startswith("_"):
                continue
            found[path] = value
            is_new_module = isinstance(value, types.ModuleType) and id(value) not in seen
            # From 1.5 on, tf.flags is absl's module in TensorFlow's clothes.
            if is_new_module and (path == "flags" or is_namespace(path, value, module)):
                seen.add(id(value))
                pending.append((path + ".", value))
                NAMESPACES.add(path)
    return found


def preference(path: str, value: Any) -> Tuple[Any, ...]:
    """Orders the names of one object: the first is the one that the others point to."""
    home = str(getattr(value, "__module__", "")).split(".")[1:3]
    in_contrib = path.startswith("contrib.")
    own_name = (inspect.isfunction(value) or inspect.isclass(value)) and path.split(".")[-1] == value.__name__
    at_home = not in_contrib or path.split(".")[:2] == home
    return (
        path not in NAMESPACES,
        path.startswith("compat.v2."),
        in_contrib,
        not at_home,
        path.count("."),
        not own_name,
        len(path),
        path,
    )


def internal_modules() -> Iterator[Tuple[str, Any]]:
    root = os.path.dirname(importlib.import_module("tensorflow.python").__path__[0])  # type: ignore
    wanted = [prefix + name for prefix, names in INTERNAL_PACKAGES.items() for name in names.split()] + ["contrib"]
    names = {"python", "tools", "examples", "contrib.tensorboard"}
    for folder, _, files in os.walk(root):
        for file in files:
            name = os.path.relpath(os.path.join(folder, file), root).replace(os.sep, ".")
            if name.endswith(".py"):
                names.add(name[:-3].replace(".__init__", ""))
    for name in sorted(names):
        parts = name.split(".")
        skipped = any(part in SCRIPTS for part in parts[1:]) or any(word in name for word in NOT_LIBRARY_CODE)
        inside = any((name + ".").startswith(package + ".") or package.startswith(name + ".") for package in wanted)
        if inside and (not skipped or name.endswith(("framework.test_util", "framework.util_test"))):
            try:
                yield name, importlib.import_module("tensorflow." + name)
            except (Exception, SystemExit) as error:
                # Some clash with another's flags, or need a GPU; they existed all the same.
                print("no members recorded for", name, type(error).__name__, file=sys.stderr)
                yield name, types.ModuleType("tensorflow." + name)


def main() -> None:
    public = public_tree()
    canonical = {}  # type: Dict[int, str]
    for path, value in sorted(public.items(), key=lambda item: preference(*item)):
        if callable(value) or path in NAMESPACES:
            canonical.setdefault(id(value), path)

    def target(value: Any) -> Optional[str]:
        if id(value) in canonical:
            return canonical[id(value)]
        if isinstance(value, types.ModuleType):
            own = short_name(value)
            return "import " + value.__name__ if own is None else own
        return None

    rows = []  # type: List[Tuple[str, ...]]
    for path, value in sorted(public.items()):
        if path in OPAQUE or path in NAMESPACES:
            rows.append((path, "module", ""))
        elif target(value) not in (None, path):
            rows.append((path, "alias", target(value) or ""))
        elif inspect.ismodule(value):
            rows.append((path, "module", ""))
        elif inspect.isclass(value):
            rows.append((path, "class", signature(value)))
        elif inspect.isroutine(value) or type(value).__name__ == "partial":
            rows.append((path, "function", signature(value)))
        else:
            rows.append((path, "value", literal(value)))

    internal = []  # type: List[Tuple[str, ...]]
    for name, module in internal_modules():
        if target(module) != name:
            internal.append((name, "=" + (target(module) or "")))
        elif name not in NAMESPACES:
            words = []
            for member, value in members(module):
                same_as = target(value)
                is_generated = ".gen_" in name or name.endswith("_pb2")
                is_noise = member.startswith("_") and (is_generated or member.isupper() or not is_listed_whole(name))
                # A module's own imports are left out, but for those of a package, and contrib's of one another.
                is_import = isinstance(value, types.ModuleType) and not hasattr(module, "__path__")
                is_import = is_import and not (name.startswith("contrib.") and str(same_as).startswith("contrib."))
                if same_as and not is_import and not same_as.startswith(("import ", name + ".")):
                    words.append(member + "=" + ("" if same_as == member else same_as))
                elif not same_as and not is_noise and name.startswith("contrib."):
                    words.append(member)
            internal.append((name, " ".join(words)))

    definitions = op_def_registry.get_registered_ops()
    ops = [(name, " ".join(attribute.name for attribute in op.attr)) for name, op in definitions.items()]
    with open(sys.argv[1], "w") as file:
        json.dump({"public": rows, "internal": internal, "ops": ops}, file)


if __name__ == "__main__":
    main()
