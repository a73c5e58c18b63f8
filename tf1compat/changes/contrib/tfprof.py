"""contrib.tfprof, on tf.profiler, which it became."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import lookup
from tf1compat.changes.registry import provides

_ANALYZER = "contrib.tfprof.model_analyzer"
_builder = tf.profiler.ProfileOptionBuilder
_PARAMETERS = _builder.trainable_variables_parameter()
_OPTIONS = {
    "TRAINABLE_VARS_PARAMS_STAT_OPTIONS": _PARAMETERS,
    "FLOAT_OPS_OPTIONS": _builder.float_operation(),
    "PRINT_PARAMS_ON_DEVICE": {
        **_PARAMETERS,
        "account_type_regexes": [".*ps.*task:0.*"],
        "select": ["device", "params"],
    },
    "PRINT_ALL_TIMING_MEMORY": {**_builder.time_and_memory(), "order_by": "name", "select": ["micros", "bytes"]},
    "ALL_ADVICE": {
        f"{name}Checker": {} for name in ("ExpensiveOperation", "AcceleratorUtilization", "Job", "Operation")
    },
}
for _name, _options in _OPTIONS.items():
    provides(f"{_ANALYZER}.{_name}")(_options)
provides("contrib.tfprof.tfprof_logger.*")(lookup.module("python.profiler.tfprof_logger"))


@provides(f"{_ANALYZER}.{{}}")
def print_model_analysis(
    graph: Any, run_meta: Any = None, op_log: Any = None, tfprof_cmd: str = "scope", tfprof_options: Any = _PARAMETERS
) -> Any:
    options = dict(tfprof_options or _PARAMETERS)
    if options.pop("viz", False) or options.pop("device_regexes", [".*"]) != [".*"]:
        raise NotImplementedError("tf1compat's tfprof has neither viz nor device_regexes; use account_type_regexes")
    if path := options.pop("dump_to_file", ""):
        options["output"] = f"file:outfile={path}"
    return tf.profiler.profile(graph, run_meta, op_log, tfprof_cmd, options)


@provides(f"{_ANALYZER}.{{}}")
def advise(graph: Any, run_meta: Any = None, tfprof_options: Any = 0) -> Any:
    return tf.profiler.advise(graph, run_meta, tfprof_options or _OPTIONS["ALL_ADVICE"])
