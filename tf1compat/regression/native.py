"""Records TF2 code, which says itself where its steps are."""

import contextlib
import linecache
import os
import platform
import sys
from collections.abc import Iterable, Iterator, Mapping
from types import TracebackType
from typing import Any, Self

import numpy as np

from tf1compat.errors import Error
from tf1compat.regression.conversions import Conversions, Converter
from tf1compat.regression.name_map import NameMap, Names
from tf1compat.regression.probe.exchange import packed, packed_replay
from tf1compat.regression.probe.recorder import SMALL_MODEL_BYTES
from tf1compat.regression.replay import Replay, misfit
from tf1compat.regression.store.output import check_output
from tf1compat.regression.store.recording import Recording
from tf1compat.regression.store.writer import Packed, Writer
from tf1compat.regression.values import Value

_MOST_NAMES_SHOWN = 12


class Recorder:
    """A context manager that writes a recording, and can replay another. docs/regression.md has an example."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        variables: Mapping[str, Any] | Iterable[Any] = (),
        replay: str | os.PathLike[str] | None = None,
        names: Names = None,
        conversions: Conversions = None,
        resync: bool = False,
        every_step: bool | None = None,
        overwrite: bool = False,
    ) -> None:
        if replay is None and (resync or names is not None):
            raise Error("resync and names apply to a replay: pass replay= too")
        if replay is None and conversions is not None:
            raise Error("conversions apply to a replay: pass replay= too")
        converter = Converter(conversions)
        check_output(os.fspath(path), overwrite, [replay])
        self._variables = by_name(variables)
        self._resync, self._every_step = resync, every_step
        self._is_open, self._in_step, self._failure = True, False, ""
        about = {
            "kind": "recording",
            "command": sys.argv,
            "native": True,
            "runner": False,
            "replay": replay and os.fspath(replay),
            "resync": resync,
            "variables": None if every_step is None else "every" if every_step else "ends",
        }
        self._writer = Writer(os.fspath(path), about, overwrite)
        self._replay = None
        with contextlib.ExitStack() as resources:
            if replay is not None:
                self._replay = Replay(resources.enter_context(Recording(replay)), NameMap(names), resync, converter)
            self._resources = resources.pop_all()

    @property
    def reference_steps(self) -> int:
        """The number of steps in the recording that is replayed."""
        if self._replay is None:
            raise Error("there is no reference: pass replay= to Recorder")
        return len(self._replay.recording)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: object, traceback: TracebackType | None) -> None:
        self._is_open = False
        failure = kind.__name__ if kind else self._failure
        with self._resources:
            if self._writer.steps and not failure:
                self._writer.add_final(self._writer.steps - 1, self._snapshot("final"))
            self._writer.close(not failure, f"the program raised {failure}" if failure else "the program finished")
        if not self._writer.steps and not failure:
            raise Error(f"{self._writer.path} was not written, because no step was recorded")

    @contextlib.contextmanager
    def step(self) -> Iterator["RecordedStep"]:
        """A context manager for one step. Use it outside `tf.function`."""
        if self._in_step or not self._is_open:
            raise Error("steps do not nest" if self._in_step else "this Recorder has been closed")
        number = self._writer.steps
        initial = self._start_variables() if number == 0 else []
        if number and self._resync and number < self.reference_steps:
            self._assign("variable", number)
        step, site = RecordedStep(self._replay, number, self._writer), _site(sys._getframe(2))
        self._in_step = True
        try:
            yield step
        except StopIteration:  # The input ran out, so there was no step.
            raise
        except BaseException as error:
            self._failure = type(error).__name__
            raise
        finally:
            self._in_step = step._is_open = False
        after = self._snapshot("variable") if self._every_step else []
        header = {**site, "session": 0, "updates": bool(self._variables)}
        self._writer.add_step(header, [*initial, *step._values, *after])

    def _start_variables(self) -> list[Packed]:
        tensorflow = getattr(sys.modules.get("tensorflow"), "__version__", None)
        versions = {"python": platform.python_version(), "numpy": np.__version__, "tensorflow": tensorflow}
        self._writer.about["versions"] = versions
        own = {name: _array(variable, name) for name, variable in self._variables.items()}
        if self._every_step is None:
            chosen = self._replay.recording.about.get("variables") if self._replay else None
            is_small = sum(value.nbytes for value in own.values()) <= SMALL_MODEL_BYTES
            self._every_step = chosen == "every" if chosen else is_small
        if self._replay is None:
            return [packed({"name": name, "role": "initial"}, value) for name, value in own.items()]
        given = self._assign("initial", 0)
        return [packed({"name": name, "role": "initial"}, given[name], replayed="unseen") for name in own]

    def _assign(self, role: str, number: int) -> dict[str, np.ndarray]:
        assert self._replay is not None
        found = self._replay.find(number, [{"name": name, "role": role} for name in self._variables])
        held = [each.name for each in self._replay.available(number) if each.role == role]
        return assign_all(self._variables, found, held, self._replay.recording.path)

    def _snapshot(self, role: str) -> Iterator[Packed]:
        for name, variable in self._variables.items():
            yield packed({"name": name, "role": role}, _array(variable, name))


class RecordedStep:
    def __init__(self, replay: Replay | None, number: int, writer: Writer) -> None:
        self._replay, self._number, self._writer = replay, number, writer
        self._values: list[Packed] = []
        self._is_open = True

    def input(self, name: str, value: Any = None) -> Any:
        """Records an input and returns it. In a replay, returns the reference's value instead."""
        entry = self._entry(name, "feed", _site(sys._getframe(1)))
        own = None if value is None else _array(value, name)
        if self._replay is not None:
            found = self._replay.find(self._number, [entry]).get(name)
            if found is not None:
                given = found.read()
                self._values += packed_replay(entry, given.copy(), own)
                return given
            if own is None:
                raise Error(self._explain_lack(self._replay, name))
            self._writer.add_note(f"{name} is not replayed: the reference lacks it")
        if own is None:
            raise Error(f"input {name!r} needs a value, since nothing is replayed")
        self._values.append(packed(entry, own))
        return value

    def output(self, name: str, value: Any) -> None:
        """Records a result. The parts of a nest or a sparse tensor are named `name/key`."""
        site = _site(sys._getframe(1))
        for part_name, part in _leaves(name, value):
            self._values.append(packed(self._entry(part_name, "fetch", site), _array(part, part_name)))

    def _entry(self, name: str, role: str, site: dict[str, Any]) -> dict[str, Any]:
        if not self._is_open:
            raise Error(f"{name!r} comes after the end of its step")
        if not isinstance(name, str) or not name:
            raise Error(f"the first argument is a name, not {type(name).__name__ if name != '' else 'empty'}")
        if any(entry["name"] == name for entry, _ in self._values):
            raise Error(f"step {self._number} already has a value named {name!r}")
        return {"name": name, "role": role, "order": len(self._values), **site}

    def _explain_lack(self, replay: Replay, name: str) -> str:
        path, steps = replay.recording.path, len(replay.recording)
        if self._number >= steps:
            return f"{path} has only {steps} steps, so no {name!r} for step {self._number}"
        inputs = [each.name for each in replay.available(self._number) if each.role in ("feed", "batch", "random")]
        return f"step {self._number} of {path} has no {name!r}. Its inputs are: {_some(inputs)}. Map one with names="


def assign_all(
    variables: Mapping[str, Any], found: Mapping[str, Value], held: list[str], path: str
) -> dict[str, np.ndarray]:
    """Checks every value before it assigns one. `held` has the names of all the variables in the file."""
    missing = [name for name in variables if name not in found]
    if missing:
        spare = [name for name in held if name not in {value.name for value in found.values()}]
        raise Error(
            f"{path} has no variable for {_some(missing)}. Its unused variables are: {_some(spare)}. "
            "Map them with names="
        )
    for name, variable in variables.items():
        dtype = getattr(variable.dtype, "name", variable.dtype)
        if problem := misfit(found[name], dtype, list(variable.shape)):
            raise Error(f"{name} cannot take the value of {found[name].name}: {problem}")
    given = {name: found[name].read() for name in variables}
    for name, variable in variables.items():
        given[name] = given[name].astype(_array(variable, name).dtype, copy=False)
        variable.assign(given[name])
    return given


def by_name(variables: Mapping[str, Any] | Iterable[Any]) -> dict[str, Any]:
    if isinstance(variables, Mapping):
        return dict(variables)
    named: dict[str, Any] = {}
    for variable in variables:
        name = getattr(variable, "path", None) or variable.name.removesuffix(":0")  # type: ignore[union-attr]
        if named.setdefault(name, variable) is not variable:
            raise Error(f"two variables are named {name!r}: pass a mapping from distinct names to variables")
    return named


def _leaves(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    kind = type(value).__name__
    if kind in ("SparseTensor", "SparseTensorValue"):
        value = {part: getattr(value, part) for part in ("indices", "values", "dense_shape")}
    elif kind == "IndexedSlices":
        if value.dense_shape is None:
            raise Error(f"{name} is IndexedSlices with no dense_shape, so it cannot be made dense")
        rows = _array(value.values, name)
        dense = np.zeros(_array(value.dense_shape, name), rows.dtype)
        np.add.at(dense, _array(value.indices, name), rows)
        value = dense
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    elif isinstance(value, (list, tuple)) and not all(isinstance(item, (int, float, str, bytes)) for item in value):
        value = dict(enumerate(value))
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from _leaves(f"{name}/{key}", item)
    else:
        yield name, value


def _array(value: Any, name: str) -> np.ndarray:
    """A copy, because the program may change its own before the step is written."""
    if type(value).__name__ == "SymbolicTensor":
        raise Error(f"{name} has no value yet: record it outside tf.function")
    value = value.numpy() if hasattr(value, "numpy") else value
    array = np.array(value, object if isinstance(value, bytes) else None)
    if array.dtype == object and not all(isinstance(item, (bytes, str)) for item in array.flat):
        raise Error(f"{name} is {type(value).__name__}, which is not an array of numbers or strings")
    return array


def _site(frame: Any) -> dict[str, Any]:
    path, line = frame.f_code.co_filename, frame.f_lineno
    shown = os.path.abspath(path).removeprefix(os.path.join(os.getcwd(), "")) if os.path.exists(path) else path
    return {"file": shown, "line": line, "code": linecache.getline(path, line).strip()}


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMES_SHOWN} more" if len(names) > _MOST_NAMES_SHOWN else ""
    return (", ".join(names[:_MOST_NAMES_SHOWN]) or "none") + more
