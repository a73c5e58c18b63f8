"""Tells the recorder what a script does after `tf.enable_eager_execution()`, and seeds the draws that have no seed."""

import collections
import functools
import string
import sys
import threading

from . import strays, threads
from .eager_steps import EagerSteps
from .imports import after_import
from .source import USER, digest, live_stack, untraced_stack

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401

    from .recorder import Recorder  # noqa: F401
    from .role import Role  # noqa: F401

_KERAS_LOOPS = ("fit", "fit_generator", "evaluate", "predict", "train_on_batch", "test_on_batch")
_ITERATORS = ("EagerIterator", "IteratorV2", "OwnedIterator")
_FUNCTIONS = {
    "eager.function": ("_PolymorphicFunction", "PolymorphicFunction", "Function"),
    "eager.def_function": ("PolymorphicFunction", "Function"),
}


def install_when_enabled(package, recorder, config, role):
    # type: (str, Recorder, dict[str, Any], Role) -> None
    ops = sys.modules[package + ".python.framework.ops"]
    name = "enable_eager_execution" + "_internal" * hasattr(ops, "enable_eager_execution_internal")
    real, waiting = getattr(ops, name, None), [_Hooks(package, recorder, config, role)]
    if real is not None:

        @functools.wraps(real)
        def enable(*args, **kwargs):
            # type: (*Any, **Any) -> None
            real(*args, **kwargs)
            if waiting:
                waiting.pop().install()

        setattr(ops, name, enable)


class _Hooks(object):
    def __init__(self, package, recorder, config, role):
        # type: (str, Recorder, dict[str, Any], Role) -> None
        self._package, self._recorder, self._role = package + ".python.", recorder, role
        self._ops = self._module("framework.ops")
        self._seed = config["loop_seed"]
        self._steps = EagerSteps(recorder, config)
        self._draws = collections.Counter()  # type: collections.Counter[str]
        self._has_seeded_data = False
        self._tapes = 0
        self._is_in_function = False

    def install(self):
        # type: () -> None
        self._recorder.on_finish.append(self._steps.finish)
        self._wrap("framework.random_seed", "get_seed", self._get_seed)
        self._wrap("ops.resource_variable_ops", "ResourceVariable._init_from_args", self._make_variable)
        for module in "eager.def_function", "eager.polymorphic_function.polymorphic_function":
            self._wrap(module, "UnliftedInitializerVariable.__init__", self._make_variable)
        self._wrap("eager.tape", "push_new_tape", self._push_tape)
        self._wrap("eager.tape", "push_tape", self._push_tape)
        self._wrap("eager.tape", "pop_tape", self._pop_tape)
        self._wrap("eager.imperative_grad", "imperative_grad", self._compute_gradients)
        self._wrap("framework.ops", "_EagerTensorBase.numpy", self._read)
        iterators = [kind for kind in _ITERATORS if hasattr(self._module("data.ops.iterator_ops"), kind)]
        for kind in iterators:
            self._wrap("data.ops.iterator_ops", kind + "._next_internal", self._next_batch)
        if not iterators:
            self._wrap("tensorflow.contrib.eager.python.datasets", "Iterator._next_internal", self._next_batch)
        for module, kinds in _FUNCTIONS.items():
            for kind in kinds:
                self._wrap(module, kind + ".__call__", self._call_function)

    def _wrap(self, module, path, replacement):
        # type: (str, str, Callable[..., Any]) -> None
        """Releases lack some of these names."""

        def wrap(found):
            # type: (Any) -> None
            kind, _, name = path.rpartition(".")
            owner = getattr(found, kind, None) if kind else found
            real = vars(owner).get(name) if owner is not None else None
            if real is not None:

                @functools.wraps(real)
                def call(*args, **kwargs):
                    # type: (*Any, **Any) -> Any
                    if self._role.is_script() and self._role.take() and threads.is_main():
                        return replacement(real, *args, **kwargs)
                    if name == "imperative_grad":
                        self._report_training_elsewhere()
                    return real(*args, **kwargs)

                setattr(owner, name, call)

        after_import(module if module.startswith("tensorflow.") else self._package + module, wrap)

    def _report_training_elsewhere(self):
        # type: () -> None
        if not self._role.is_held():
            strays.report()
        elif not isinstance(threading.current_thread(), threading._DummyThread):  # Such a thread runs a py_function.
            self._recorder.link.note("eager training in a further thread is not recorded", gap=True)

    def _module(self, name):
        # type: (str) -> Any
        return sys.modules[self._package + name]

    def _is_eager(self):
        # type: () -> bool
        """Keras's own loops are eager in some releases only, so they count in none."""
        if self._is_in_function or not self._module("eager.context").executing_eagerly():
            return False
        return not any(function in _KERAS_LOOPS and "/engine/training" in path for path, _, function in live_stack())

    def _is_value(self, tensor):
        # type: (Any) -> bool
        is_tensor = isinstance(tensor, self._ops.EagerTensor)
        return is_tensor and tensor.dtype.name not in ("resource", "variant")

    def _get_seed(self, real, op_seed):
        # type: (Callable[..., Any], Any) -> Any
        """The seed stands for the chain of statements that draws, and for how often it has drawn."""
        seeds = real(op_seed)
        if any(seed is not None for seed in seeds):
            return seeds
        self._has_seeded_data |= any("/python/data/" in path for path, _, _ in live_stack())
        # Keras may also call its layers in a graph of its own, which must not count.
        graph = None if self._module("eager.context").executing_eagerly() else self._ops.get_default_graph()
        function = getattr(graph, "name", "").rstrip(string.digits)
        place = digest(self._recorder.sources.site(untraced_stack()).call, function)
        self._draws[place] += 1
        return self._seed, int(digest(place, self._draws[place]), 16) >> 1

    def _make_variable(self, real, variable, *args, **kwargs):
        # type: (Callable[..., Any], Any, *Any, **Any) -> None
        real(variable, *args, **kwargs)
        is_bookkeeping = any(function == "_init_batch_counters" for _, _, function in live_stack())  # Today's Keras's.
        if isinstance(variable.handle, self._ops.EagerTensor) and not is_bookkeeping:
            self._steps.add_variable(variable, self._is_eager(), bool(self._draws))

    def _push_tape(self, real, *args, **kwargs):
        # type: (Callable[..., Any], *Any, **Any) -> Any
        # Today's Keras opens one in some layers, only to see which variables they use.
        if self._is_eager() and not self._tapes and not any("keras/src/layers/" in path for path, _, _ in live_stack()):
            self._steps.begin_pass()
        self._tapes += 1
        return real(*args, **kwargs)

    def _pop_tape(self, real, *args):
        # type: (Callable[..., Any], *Any) -> Any
        self._tapes -= 1
        return real(*args)

    def _compute_gradients(self, real, *args, **kwargs):
        # type: (Callable[..., Any], *Any, **Any) -> Any
        gradients = real(*args, **kwargs)
        if self._is_eager():
            targets, sources = [each for each in args if type(each) is list][:2]  # Releases put others first.
            self._steps.add_results("loss", list(filter(self._is_value, targets)))
            self._steps.add_results("gradient", gradients, sources)
        elif not self._is_in_function:
            self._recorder.link.note("eager training by Keras or in a library's function is not recorded", gap=True)
        return gradients

    def _call_function(self, real, function, *args, **kwargs):
        # type: (Callable[..., Any], Any, *Any, **Any) -> Any
        """A call of the user's own function is a pass, as a run of a session is."""
        code = getattr(self._module("util.tf_decorator").unwrap(function._python_function)[1], "__code__", None)
        if self._tapes or not self._is_eager() or not code or self._recorder.sources.owner(code.co_filename) != USER:
            return real(function, *args, **kwargs)
        self._steps.begin_pass()
        self._is_in_function = True
        try:
            result = real(function, *args, **kwargs)
        finally:
            self._is_in_function = False
        self._steps.add_results("result", list(filter(self._is_value, self._module("util.nest").flatten(result))))
        return result

    def _read(self, real, tensor):
        # type: (Callable[..., Any], Any) -> Any
        value = real(tensor)
        if self._recorder.sources.owner(sys._getframe(2).f_code.co_filename) == USER and self._is_eager():
            if not self._tapes:
                self._steps.make_room()
            self._steps.add_value(value)
        return value

    def _next_batch(self, real, iterator):
        # type: (Callable[..., Any], Any) -> Any
        batch = real(iterator)
        nest = self._module("util.nest")
        parts = nest.flatten(batch)
        if not (self._is_eager() and all(map(self._is_value, parts))):
            return batch
        if not self._tapes:
            self._steps.make_room()
        given = self._steps.take_batch(parts, self._has_seeded_data)
        convert = self._module("framework.constant_op").constant
        parts = [own if array is None else convert(array, own.dtype) for own, array in zip(parts, given)]
        return nest.pack_sequence_as(batch, parts)
