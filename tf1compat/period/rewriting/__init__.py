"""Gives old code of either dialect the old behaviour of other libraries' objects, by rewriting it as it loads.

The libraries themselves are left alone, so other code pays nothing.
"""

import ast
import builtins
from types import ModuleType

RUNTIME = "__old__"


def runtime(name: str) -> ast.expr:
    return ast.Attribute(ast.Name(RUNTIME, ast.Load()), name, ast.Load())


def runtime_call(function: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(runtime(function), list(arguments), [])


def install(python2: bool) -> None:
    """Makes what rewritten code calls available under one builtin name."""
    import operator

    from tf1compat.period.rewriting import arrays, float_sizes, members, tables, texts

    members.choose_dialect(python2)
    module = ModuleType(RUNTIME)
    for part in arrays, float_sizes, tables, texts:
        vars(module).update({name: getattr(part, name) for name in part.__all__})
    vars(module).update(
        member=members.member, update_dict=members.update_dict, without_u=members.without_u, operator=operator
    )
    setattr(builtins, RUNTIME, module)
