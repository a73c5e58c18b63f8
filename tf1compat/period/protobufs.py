"""Loads the `_pb2.py` of a protoc before 3.19, whose way of making descriptors today's protobuf refuses.

Such a file also holds its whole .proto in serialized form, and everything is built from that instead.
"""

import ast
import re
from typing import Any

_KEPT = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.Try)


def rewrite(tree: ast.Module, source: bytes) -> None:
    literal = re.search(rb"""serialized_pb=(?:_b\()?b?(['"])((?:\\.|(?!\1).)*+)\1""", source)
    if literal is None:
        return
    serialized = ast.literal_eval("b{0}{1}{0}".format(literal[1].decode(), literal[2].decode("latin-1")))
    (building,) = ast.parse(f"__import__({__name__!r}, fromlist='*').build({serialized!r}, globals())").body
    body: list[ast.stmt] = []
    for node in tree.body:
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", None) == "DESCRIPTOR":
            body.append(ast.increment_lineno(building, node.lineno - 1))
        elif isinstance(node, _KEPT) or (isinstance(node, ast.ClassDef) and "DESCRIPTOR" not in ast.dump(node)):
            body.append(node)
    tree.body = body


def build(serialized: bytes, namespace: dict[str, Any]) -> None:
    from google.protobuf import descriptor_pool
    from google.protobuf.internal import builder

    descriptor = namespace["DESCRIPTOR"] = descriptor_pool.Default().AddSerializedFile(bytes(memoryview(serialized)))
    builder.BuildMessageAndEnumDescriptors(descriptor, namespace)
    builder.BuildTopDescriptorsAndMessages(descriptor, namespace["__name__"], namespace)
