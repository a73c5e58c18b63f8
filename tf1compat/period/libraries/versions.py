"""Which version of a native library the project had, for the few results that depend on it."""

from collections.abc import Iterable

# Those of March 2019. Pillow went on serving the old Pythons for years.
_USUAL = {"numpy": (1, 16), "pandas": (0, 24), "scikit-learn": (0, 20), "scikit-image": (0, 14), "pillow": (8, 4)}
_known: dict[str, tuple[int, ...]] = {}


def learn(pins: Iterable[str]) -> None:
    """Each is `name==version`."""
    for pin in pins:
        name, _, version = pin.partition("==")
        _known[name] = tuple(int(part) for part in version.split(".")[:2] if part.isdigit())


def had_before(name: str, *version: int) -> bool:
    """A library that tf1.lock does not list for the real release is taken to be the usual one."""
    return _known.get(name, _USUAL[name]) < version
