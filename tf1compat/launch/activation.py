"""Switches this process, and those that it starts, to a release."""

import sys

from tf1compat import api, period
from tf1compat.backend.active import Options
from tf1compat.errors import Error
from tf1compat.install.environments import Environment
from tf1compat.launch import children, installed, notebooks, routing
from tf1compat.launch.settings import Settings
from tf1compat.period import running_files
from tf1compat.releases import Release

_active: Settings | None = None


def activate(settings: Settings) -> None:
    """TensorFlow itself loads only when old code first imports it, after the script has set its environment."""
    global _active
    if _active is not None:
        _require_same(_active, settings.release, settings.python2)
        return
    installed.put_on_path(settings)
    environment = Environment(settings.environment) if settings.environment else None
    libraries = period.install(
        python2=settings.python2, old_libraries=settings.old_libraries, old_pins=settings.old_pins
    )
    providers: list[routing.Provider] = [
        libraries,
        *api.install(
            Options(**{name: getattr(settings, name) for name in Options._fields}),
            has_keras=bool(environment and environment.has("keras")),
            wheel=environment.wheel if environment and settings.has_wheel else "",
        ),
    ]
    routing.install(providers)
    notebooks.translate_later_cells(settings.python2)
    children.pass_on(settings)
    _active = settings


def active() -> Settings | None:
    return _active


def activate_here(tf: str | None, python2: bool | None, verbose: bool | None) -> None:
    """Activates for the project in the current folder."""
    from tf1compat.backend.requirements import require_supported_install
    from tf1compat.launch.choice import choose_settings

    if tf is not None and not isinstance(tf, str):
        raise Error(f'give the version as text, such as tf="1.10": as a number, 1.10 is 1.1 (got {tf!r})')
    if _active is not None:
        _require_same(_active, _active.release if tf is None else Release.of(tf), python2)
        return
    require_supported_install()
    activate(choose_settings(None, tf=tf, python2=python2, verbose=verbose))
    running_files.translate(sys._getframe())


def _require_same(active: Settings, release: Release, python2: bool | None) -> None:
    if release != active.release:
        raise Error(f"this process already runs as TensorFlow {active.release}; restart it to change to {release}")
    if python2 is not None and python2 != active.python2:
        raise Error(f"this process already runs with python2={active.python2}; restart it to change that")
