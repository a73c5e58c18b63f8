"""Run as old code: `worker.py TEST_FILE REQUEST.json`. Appends a line of JSON to a log before and after each test."""

import json
import os
import signal
import sys
import traceback
import types
import unittest
import zlib
from typing import Any, Dict, Iterator, Tuple  # noqa: F401

import tensorflow as tf

SECONDS_A_TEST = 60


def _tests(module: Any) -> Iterator[Tuple[str, Any]]:
    for owner, case in sorted(vars(module).items()):
        if isinstance(case, type) and issubclass(case, unittest.TestCase) and case.__module__ == module.__name__:
            for method in unittest.defaultTestLoader.getTestCaseNames(case):
                if method != "test_session":
                    yield owner + "." + method, case(method)


def main(path: str, request: Dict[str, Any]) -> None:
    def note(test: str, outcome: str, detail: str = "") -> None:
        with open(request["log"], "a") as log:
            print(json.dumps([test, outcome, detail[-3000:]]), file=log)

    module = sys.modules["old_test"] = types.ModuleType("old_test")
    module.__file__ = path
    try:
        getattr(tf.flags.FLAGS, "mark_as_parsed", list)()
        with open(path, "rb") as source:
            exec(compile(source.read(), path, "exec"), vars(module))
    except Exception:
        return note("*", "fails", traceback.format_exc())
    # A sample is always the same one.
    tests = sorted(_tests(module), key=lambda test: zlib.crc32(test[0].encode()))[: request["sample"]]
    for name, test in sorted(tests, key=lambda test: test[0]):
        if name not in request["done"] and (request["only"] is None or name in request["only"]):
            note(name, "fails", "it ends the process, or takes too long")
            signal.alarm(SECONDS_A_TEST)
            result = unittest.TestResult()
            unittest.TestSuite([test]).run(result)
            faults = [text for _, text in result.errors + result.failures]
            note(name, "fails" if faults else "skipped" if result.skipped else "passes", "".join(faults[:1]))


if __name__ == "__main__":
    with open(sys.argv[2]) as request_file:
        arguments = sys.argv[1], json.load(request_file)
    del sys.argv[1:]
    main(*arguments)
    os._exit(0)  # Tests leave threads behind.
