"""Batches between processes over ZeroMQ: a JSON header, then raw float32 arrays. Nothing is unpickled."""

import json
import signal
import socket
import threading
import time
from typing import Iterable, Iterator, List, Tuple

import numpy as np
import zmq

from legacy.common.errors import BadInput
from legacy.pose.coco import Batch

HIGH_WATER_MARK = 3
_FORMAT = 1


def _endpoint(address: str) -> str:
    """A bare port means loopback."""
    if address.isdigit():
        return f"tcp://127.0.0.1:{address}"
    return address if "://" in address else f"tcp://{address}"


def send(batches: Iterable[Batch], address: str) -> None:
    with zmq.Context() as context, context.socket(zmq.PUSH) as pipe:
        pipe.hwm, pipe.linger = HIGH_WATER_MARK, 0
        try:
            pipe.connect(_endpoint(address))
        except zmq.ZMQError as error:
            raise BadInput(f"cannot send to {address}: {error}") from None
        for batch in batches:
            header = {"format": _FORMAT, "shapes": [array.shape for array in batch]}
            pipe.send_multipart([json.dumps(header).encode(), *(np.ascontiguousarray(a, "<f4").data for a in batch)])


class Receiver:
    """Listens for any number of senders. Make it in the main thread, and iterate in one other."""

    def __init__(self, address: str, shapes: List[Tuple[int, ...]], timeout: float, stop: threading.Event) -> None:
        self._address, self._shapes, self._timeout, self._stop = _endpoint(address), shapes, timeout, stop
        self._pipe: zmq.Socket[bytes] = zmq.Context.instance().socket(zmq.PULL)
        self._pipe.set_hwm(HIGH_WATER_MARK)
        self._pipe.setsockopt(zmq.LINGER, 0)
        try:
            self._pipe.bind(self._address)
        except zmq.ZMQError as error:
            raise BadInput(f"cannot listen at {self._address}: {error}") from None
        # The main thread cannot see Ctrl-C while TensorFlow waits for a batch, so signals are copied here.
        self._signals, self._signal_writer = socket.socketpair()
        self._signal_writer.setblocking(False)
        signal.set_wakeup_fd(self._signal_writer.fileno())
        print(f"waiting for batches at {self._address}", flush=True)

    def __iter__(self) -> Iterator[Batch]:
        poller = zmq.Poller()
        poller.register(self._pipe, zmq.POLLIN)
        poller.register(self._signals.fileno(), zmq.POLLIN)
        deadline = time.monotonic() + self._timeout
        while not self._stop.is_set():
            ready = dict(poller.poll(100))
            if self._signals.fileno() in ready and {signal.SIGINT, signal.SIGTERM} & set(self._signals.recv(64)):
                return
            if self._pipe in ready:
                yield self._decode(self._pipe.recv_multipart())
                deadline = time.monotonic() + self._timeout
            elif time.monotonic() > deadline:
                raise BadInput(f"no batch came to {self._address} in {self._timeout:g} s; is serve.py running?")

    def _decode(self, frames: List[bytes]) -> Batch:
        try:
            header = json.loads(frames[0])
            if header["format"] != _FORMAT:
                raise ValueError(f"format {header['format']}")
            arrays = zip(frames[1:], header["shapes"])
            batch = tuple(np.frombuffer(frame, "<f4").reshape(shape) for frame, shape in arrays)
        except (ValueError, KeyError, TypeError) as error:
            raise BadInput(f"a message to {self._address} is not a batch from serve.py ({error})") from None
        if [array.shape for array in batch] != self._shapes:
            raise BadInput(
                f"a batch to {self._address} has the shapes {header['shapes']}, not {self._shapes}; "
                "give serve.py the same --batchsize, --input-width and --input-height"
            )
        return batch
