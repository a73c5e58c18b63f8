"""Between-graph replication: workers train asynchronously on variables that parameter servers hold."""

import argparse
import contextlib
import time
from typing import Iterator

import tensorflow as tf

from legacy.common.errors import BadInput


class Cluster:
    """Without --ps-hosts and --worker-hosts it is one process, and does nothing."""

    def __init__(self, args: argparse.Namespace) -> None:
        if bool(args.ps_hosts) != bool(args.worker_hosts):
            raise BadInput("--ps-hosts and --worker-hosts go together")
        self.config = tf.ConfigProto(allow_soft_placement=True)
        self.target, self.placement, self._workers = "", None, len(args.worker_hosts or [])
        if self._workers:
            spec = tf.train.ClusterSpec({"ps": args.ps_hosts, "worker": args.worker_hosts})
            task = f"/job:{args.job_name}/task:{args.task_index}"
            self.config.device_filters.extend(["/job:ps", task])
            self._server = tf.train.Server(spec, args.job_name, args.task_index, config=self.config)
            self.target = self._server.target
            self.placement = tf.train.replica_device_setter(worker_device=task, cluster=spec)
            with tf.device("/job:ps/task:0"):
                self._arrived = Tally("arrived", self._workers)
            self._finished = []
            for index in range(len(args.ps_hosts)):
                with tf.device(f"/job:ps/task:{index}"):
                    self._finished.append(Tally(f"finished_{index}", self._workers))

    def serve(self, index: int) -> None:
        """A parameter server's whole job. Unlike `Server.join`, it ends when the workers have."""
        with tf.Session(self.target, config=self.config) as session:
            self._finished[index].wait(session)
        time.sleep(2)  # The last worker is still closing its session.

    @contextlib.contextmanager
    def session(self) -> Iterator[tf.Session]:
        with tf.Session(self.target, config=self.config) as session:
            try:
                yield session
            finally:
                if self._workers:
                    session.run([tally.add for tally in self._finished])

    def gather(self, session: tf.Session) -> None:
        """Waits for every worker, and so for the chief to have set the variables."""
        if self._workers:
            session.run(self._arrived.add)
            self._arrived.wait(session)


class Tally:
    """A count that all processes share."""

    def __init__(self, name: str, goal: int) -> None:
        queue = tf.FIFOQueue(-1, tf.bool, shared_name=name, name=name)
        self.add, self._reached = queue.enqueue(True), queue.size() >= goal

    def wait(self, session: tf.Session) -> None:
        while not session.run(self._reached):
            time.sleep(0.2)
