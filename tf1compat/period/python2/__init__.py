"""Python 2, translated in memory: `parsing` mends the syntax, `meaning` the semantics, and `runtime` serves both."""
