"""AutoGraph reads source from disk again, which undoes a Python 2 translation, and before 1.13 there was none."""

from typing import Any

from tensorflow.python.autograph.core import ag_ctx, config
from tensorflow.python.autograph.impl import api
from tensorflow.python.data.ops import structured_function

from tf1compat.backend import patch


class _Unconverted:
    """Stands in for the autograph module where tf.data traces a function."""

    def __getattr__(self, name: str) -> Any:
        return getattr(api, name)

    @staticmethod
    def tf_convert(function: Any, context: Any, *arguments: Any, **keywords: Any) -> Any:
        if context.status == ag_ctx.Status.ENABLED:
            return api.tf_convert(function, context, *arguments, **keywords)
        return api.do_not_convert(function)


def keep_out_of_datasets() -> None:
    patch.assign(structured_function, "autograph", _Unconverted())


def keep_out_of_our_code() -> None:
    patch.assign(config, "CONVERSION_RULES", (config.DoNotConvert("tf1compat"), *config.CONVERSION_RULES))
