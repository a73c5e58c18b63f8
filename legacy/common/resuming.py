"""Picks up graph-mode training at the last checkpoint."""

import contextlib
from typing import Any, Iterator, Optional

from legacy.common.errors import BadInput


def resume(saver: Any, session: Any, state: Any) -> Optional[int]:
    """Restores what `tf.train.get_checkpoint_state` found, and returns that checkpoint's number."""
    if state is None:
        return None
    with restoring(state.model_checkpoint_path):
        saver.restore(session, state.model_checkpoint_path)
        # Otherwise the new Saver would never delete the earlier run's files.
        saver.recover_last_checkpoints(list(state.all_model_checkpoint_paths))
        return checkpoint_number(state.model_checkpoint_path)


def checkpoint_number(path: str) -> int:
    return int(path.rpartition("-")[2])


@contextlib.contextmanager
def restoring(path: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each release has its own types for a missing name, a wrong shape and a bad file.
        while error.__context__ is not None:
            error = error.__context__  # type: ignore[assignment]
        lines = [line.strip() for line in str(getattr(error, "message", error)).split("[[")[0].splitlines()]
        reason = next((line for line in reversed(lines) if line), type(error).__name__)
        raise BadInput(
            f"cannot resume from {path}, which is damaged or was made with other options: {reason}"
        ) from None
