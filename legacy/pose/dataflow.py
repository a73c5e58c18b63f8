"""The stream of training batches, local or remote, as another thread consumes it."""

import argparse
import contextlib
import threading
from typing import Callable, Iterable, Iterator, Optional

from legacy.pose import coco


class Dataflow:
    """A failure ends the stream quietly, and leaving the `with` block raises it in the main thread."""

    def __init__(self, args: argparse.Namespace) -> None:
        self._stop = threading.Event()
        self._failure: Optional[Exception] = None
        self._source: Iterable[coco.Batch]
        if args.remote_data:
            from legacy.pose.remote import Receiver  # Only this needs pyzmq.

            self._source = Receiver(args.remote_data, coco.batch_shapes(args), args.remote_timeout, self._stop)
        else:
            self._source = coco.training_batches(args, args.task_index)

    def batches(self) -> Iterator[coco.Batch]:
        try:
            for batch in self._source:
                if self._stop.is_set():
                    return
                yield batch
        except Exception as error:
            self._failure = error

    def __enter__(self) -> "Dataflow":
        return self

    def __exit__(self, kind: Optional[type], *_: object) -> None:
        self._stop.set()
        if self._failure is not None and kind is not KeyboardInterrupt:
            raise self._failure from None

    @contextlib.contextmanager
    def feeding(self, enqueue: Callable[[coco.Batch], object], close: Callable[[bool], object]) -> Iterator[None]:
        """Runs a feeder thread. `close(cancel)` closes the queue, with or without its pending enqueues."""

        def feed() -> None:
            try:
                for batch in self.batches():
                    enqueue(batch)
            except Exception as error:
                if not self._stop.is_set():
                    self._failure = error
            finally:
                if not self._stop.is_set():
                    close(False)

        thread = threading.Thread(target=feed, name="feeder", daemon=True)
        with self:
            thread.start()
            try:
                yield
            finally:
                self._stop.set()
                close(True)
                thread.join()
