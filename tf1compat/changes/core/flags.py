"""Command-line flags. Up to 1.4 they were argparse: lenient about types, prefixes and unknown options."""

import argparse
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn

import tensorflow.compat.v1 as tf

from tf1compat.backend import lookup, patch
from tf1compat.changes.registry import assigned, change, provides

# Scripts reach into FLAGS.__dict__ under these keys.
VALUES, PARSED, REQUIRED = "__flags", "__parsed", "__required_flags"
_first_parser = argparse.ArgumentParser()


def _parser() -> argparse.ArgumentParser:
    """Tests and notebooks put a new one in its place, so that they can define their flags again."""
    return assigned.get("flags._global_parser", _first_parser)


def _until_absl(*names: str) -> Callable[[Any], Any]:
    return provides(*names, before="1.5")


class _FlagValues:
    """Parses the command line when a flag is first read or set."""

    def __init__(self) -> None:
        vars(self).update({VALUES: {}, PARSED: False, REQUIRED: set()})

    def _parse_flags(self, args: Sequence[str] | None = None) -> list[str]:
        namespace, left_over = _parser().parse_known_args(args)
        vars(self)[VALUES].update(vars(namespace))
        vars(self)[PARSED] = True
        for name in sorted(vars(self)[REQUIRED]):
            if vars(self)[VALUES].get(name) is None:
                raise AttributeError(f"Flag --{name} must be specified.")
        return left_over

    def __getattr__(self, name: str) -> Any:
        # While being copied or unpickled, it has no state yet.
        if not vars(self).get(PARSED, True):
            self._parse_flags()
        try:
            return vars(self)[VALUES][name]
        except KeyError:
            raise AttributeError(name) from None

    def __setattr__(self, name: str, value: Any) -> None:
        if not vars(self)[PARSED]:
            self._parse_flags()
        vars(self)[VALUES][name] = value


FLAGS = _until_absl("flags.FLAGS")(_FlagValues())
_until_absl("flags._FlagValues")(_FlagValues)
_until_absl("flags._global_parser")(_first_parser)


@_until_absl("flags._define_helper")
def _define(flag_name: str, default_value: Any, docstring: str, flagtype: Any) -> None:
    _parser().add_argument(f"--{flag_name}", type=flagtype, default=default_value, help=docstring)


def _definer(kind: type) -> Callable[[str, Any, str], None]:
    def define(flag_name: str, default_value: Any, docstring: str) -> None:
        _define(flag_name, default_value, docstring, kind)

    return define


for _name, _kind in ("string", str), ("integer", int), ("float", float):
    _until_absl(f"flags.DEFINE_{_name}")(_definer(_kind))


@_until_absl("flags.DEFINE_boolean")
def define_boolean(flag_name: str, default_value: Any, docstring: str) -> None:
    """Takes `--name`, `--name VALUE` and `--noname`."""
    switch = _parser().add_argument(
        f"--{flag_name}",
        type=lambda word: word.lower() in ("1", "t", "true"),
        nargs="?",
        const=True,
        default=default_value,
        help=docstring,
    )
    _parser().add_argument(f"--no{flag_name}", dest=switch.dest, action="store_false")


@_until_absl("flags.mark_flag_as_required")
def mark_flag_as_required(flag_name: str) -> None:
    if _parser().get_default(flag_name) is not None:
        tf.logging.warning("--%s has a default, so requiring it has no effect", flag_name)
    vars(FLAGS)[REQUIRED].add(flag_name)


@_until_absl("flags.mark_flags_as_required")
def mark_flags_as_required(flag_names: Iterable[str]) -> None:
    for name in flag_names:
        mark_flag_as_required(name)


@_until_absl("app.run")
def run(main: Callable[[list[str]], Any] | None = None, argv: Sequence[str] | None = None) -> NoReturn:
    left_over = FLAGS._parse_flags(argv[1:] if argv else None)
    sys.exit((main or sys.modules["__main__"].main)([sys.argv[0], *left_over]))


@change(since="1.5", before="1.14")
def _free_the_names_of_absl() -> None:
    """TensorFlow did not load absl's logging yet, so a program could have a --log_dir of its own."""

    def define(stock: Any, values: Any, name: str, flag: Any) -> None:
        if name in values and values.find_module_defining_flag(name, "").startswith("absl."):
            delattr(values, name)
        stock(values, name, flag)

    patch.wrap(tf.flags.FlagValues, "__setitem__", define)


provides("flags._FlagValuesWrapper", since="1.5", own_signature=True)(
    lookup.current("python.platform.flags._FlagValuesWrapper")
)


# Today's still take the keywords of 1.4, such as flag_name, which the signatures of the releases since do not show.
for _name in "string", "integer", "float", "boolean":
    provides(f"flags.DEFINE_{_name}", since="1.5", own_signature=True)(getattr(tf.flags, f"DEFINE_{_name}"))
