"""Gives old code of either dialect the old behaviour of other libraries' objects, by rewriting it as it loads.

The libraries themselves are left alone, so other code pays nothing.
"""

import builtins
from types import ModuleType

RUNTIME = "__old__"


def install(python2: bool) -> None:
    """Makes what rewritten code calls available under one builtin name."""
    import operator

    from tf1compat.period.rewriting import arrays, members

    members.choose_dialect(python2)
    runtime = ModuleType(RUNTIME)
    vars(runtime).update({name: getattr(arrays, name) for name in arrays.__all__})
    vars(runtime).update(member=members.member, without_u=members.without_u, operator=operator, type=type)
    setattr(builtins, RUNTIME, runtime)
