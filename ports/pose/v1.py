"""Pose estimation on tf.compat.v1: a feeder thread, a FIFOQueue, and a tower for each GPU."""

import argparse
import contextlib
import os
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import tensorflow.compat.v1 as tf

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from legacy.common import errors, resuming
from legacy.common.progress import Progress, describe
from legacy.pose import architecture, coco, options
from legacy.pose.dataflow import Dataflow


def convolve(net: tf.Tensor, layers: list[architecture.Convolution], seed: int | None) -> tf.Tensor:
    for layer in layers:
        depth = net.shape[3].value
        with tf.variable_scope(layer.name):
            with tf.device("/cpu:0"):
                start = tf.truncated_normal_initializer(stddev=layer.stddev(depth), seed=layer.seed(seed))
                weights = tf.get_variable("weights", [layer.side, layer.side, depth, layer.width], initializer=start)
                biases = tf.get_variable("biases", [layer.width], initializer=tf.zeros_initializer())
            net = tf.nn.bias_add(tf.nn.conv2d(net, weights, [1, 1, 1, 1], "SAME"), biases)
            if layer.relu:
                net = tf.nn.relu(net)
            if layer.pool:
                net = tf.nn.max_pool(net, [1, 2, 2, 1], [1, 2, 2, 1], "SAME")
    return net


def stage_outputs(images: tf.Tensor, args: argparse.Namespace) -> list[tuple[tf.Tensor, tf.Tensor]]:
    """Each stage's affinities and heatmaps."""
    net = features = convolve(images / 256 - 0.5, architecture.backbone(args.preset), args.seed)
    outputs = []
    for stage in architecture.stages(args.preset):
        outputs.append((convolve(net, stage.affinities, args.seed), convolve(net, stage.heatmaps, args.seed)))
        net = tf.concat([*outputs[-1], features], axis=3)
    return outputs


def build_towers(batch: Sequence[tf.Tensor], args: argparse.Namespace) -> tuple[dict[str, tf.Tensor], list[tf.Tensor]]:
    """The losses per image, and the last stage's heatmaps and affinities for the whole batch."""
    tower_losses, last_outputs = [], []
    for gpu, (images, heatmaps, affinities) in enumerate(zip(*(tf.split(part, args.gpus) for part in batch))):
        with tf.device(f"/gpu:{gpu}"), tf.variable_scope(tf.get_variable_scope(), reuse=gpu > 0):
            outputs = stage_outputs(images, args)
            tower_losses.append([[tf.nn.l2_loss(a - affinities), tf.nn.l2_loss(h - heatmaps)] for a, h in outputs])
            last_outputs.append(outputs[-1])
    by_stage_and_branch = tf.reduce_sum(tower_losses, axis=0) / args.batchsize
    losses = {
        "loss": tf.reduce_sum(by_stage_and_branch, name="loss"),
        "last_affinities": tf.identity(by_stage_and_branch[-1, 0], name="last_affinities"),
        "last_heatmaps": tf.identity(by_stage_and_branch[-1, 1], name="last_heatmaps"),
    }
    affinities, heatmaps = zip(*last_outputs)
    return losses, [tf.concat(heatmaps, 0, name="heatmaps"), tf.concat(affinities, 0, name="affinities")]


class Cluster:
    """Without --ps-hosts and --worker-hosts it is one process, and does nothing."""

    def __init__(self, args: argparse.Namespace) -> None:
        if bool(args.ps_hosts) != bool(args.worker_hosts):
            raise errors.BadInput("--ps-hosts and --worker-hosts go together")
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


class Trainer:
    def __init__(self, args: argparse.Namespace) -> None:
        with tf.device("/cpu:0"):
            names, shapes = ["image", "heatmap", "vectmap"], coco.batch_shapes(args)
            self.inputs = tuple(tf.placeholder(tf.float32, shape, name) for name, shape in zip(names, shapes))
            queue = tf.FIFOQueue(args.queue_size, [tf.float32] * 3, shapes)
            self.enqueue, self.batch = queue.enqueue(self.inputs), tuple(queue.dequeue(name="batch"))
            self.close = {cancel: queue.close(cancel_pending_enqueues=cancel) for cancel in (False, True)}
        self.losses, self.outputs = build_towers(self.batch, args)

        global_step = tf.train.get_or_create_global_step()
        rate = tf.train.exponential_decay(args.lr, global_step, args.decay_steps, 0.33, staircase=True)
        optimizer = tf.train.AdamOptimizer(rate)
        gradients = optimizer.compute_gradients(self.losses["loss"], colocate_gradients_with_ops=True)
        gradients = [(tf.identity(g, name="gradient/" + v.op.name), v) for g, v in gradients]
        with tf.control_dependencies([optimizer.apply_gradients(gradients, global_step)]):
            self.step = tf.identity(global_step.read_value(), name="step")

        self.pictures = tf.placeholder(tf.uint8, [None, None, None, 3], name="pictures")
        self.picture_summary = tf.summary.image("validation/samples", self.pictures, max_outputs=4)

    def validate(self, session: tf.Session, cache: list[coco.Batch], writer: tf.summary.FileWriter, step: int) -> None:
        results = [session.run([self.losses, self.outputs], {self.batch: batch}) for batch in cache]
        losses = {name: np.mean([result[0][name] for result in results]) for name in self.losses}
        print(f"validation{describe(**losses)}", flush=True)
        write_scalars(writer, "validation", losses, step)
        pictures = coco.sample_pictures(cache[0], *results[0][1])
        writer.add_summary(session.run(self.picture_summary, {self.pictures: pictures}), step)


def write_scalars(writer: tf.summary.FileWriter, group: str, figures: dict[str, float], step: int) -> None:
    values = [tf.Summary.Value(tag=f"{group}/{name}", simple_value=value) for name, value in figures.items()]
    writer.add_summary(tf.Summary(value=values), step)


def train(session: tf.Session, cluster: Cluster, args: argparse.Namespace) -> None:
    is_chief, flow = args.task_index == 0, Dataflow(args)
    with tf.device(cluster.placement):
        trainer, saver = Trainer(args), tf.train.Saver()
    step = 0
    if is_chief:
        cache = coco.validation_cache(args)
        os.makedirs(args.modelpath, exist_ok=True)
        session.run(tf.global_variables_initializer())
        step = resuming.resume(saver, session, tf.train.get_checkpoint_state(args.modelpath)) or 0
    if args.worker_hosts:
        cluster.gather(session)
        step = session.run(tf.train.get_global_step())

    progress, next_validation = Progress(args.steps, args.log_every, step), step // args.validate_every + 1
    feeding = flow.feeding(
        enqueue=lambda batch: session.run(trainer.enqueue, {trainer.inputs: batch}),
        close=lambda cancel: session.run(trainer.close[cancel]),
    )
    with feeding, tf.summary.FileWriter(args.logpath) as writer:
        while step < args.steps:
            step, losses = session.run([trainer.step, trainer.losses])
            progress.report(step, **losses)
            if is_chief and step % args.log_every == 0:
                write_scalars(writer, "train", losses, step)
            if is_chief and step >= min(next_validation * args.validate_every, args.steps):
                saver.save(session, os.path.join(args.modelpath, "model"), step, write_meta_graph=False)
                trainer.validate(session, cache, writer, step)
                next_validation = step // args.validate_every + 1


def main() -> None:
    args = options.parse()
    tf.disable_v2_behavior()
    cluster = Cluster(args)
    if args.job_name == "ps":
        cluster.serve(args.task_index)
    else:
        with cluster.session() as session:
            train(session, cluster, args)


if __name__ == "__main__":
    with errors.reported():
        main()
