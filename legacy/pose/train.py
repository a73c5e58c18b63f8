"""Pose estimation in TensorFlow 1.15: a feeder thread, a FIFOQueue, and a tower for each GPU."""

import argparse
import os
import sys
from pathlib import Path
from typing import Dict, List

import numpy as np
import tensorflow as tf

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from legacy.common import errors, resuming
from legacy.common.progress import Progress, describe
from legacy.pose import coco, options
from legacy.pose.cluster import Cluster
from legacy.pose.dataflow import Dataflow
from legacy.pose.network import build_towers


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

    def validate(self, session: tf.Session, cache: List[coco.Batch], writer: tf.summary.FileWriter, step: int) -> None:
        results = [session.run([self.losses, self.outputs], {self.batch: batch}) for batch in cache]
        losses = {name: np.mean([result[0][name] for result in results]) for name in self.losses}
        print(f"validation{describe(**losses)}", flush=True)
        write_scalars(writer, "validation", losses, step)
        pictures = coco.sample_pictures(cache[0], *results[0][1])
        writer.add_summary(session.run(self.picture_summary, {self.pictures: pictures}), step)


def write_scalars(writer: tf.summary.FileWriter, group: str, figures: Dict[str, float], step: int) -> None:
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
    cluster = Cluster(args)
    if args.job_name == "ps":
        cluster.serve(args.task_index)
    else:
        with cluster.session() as session:
            train(session, cluster, args)


if __name__ == "__main__":
    with errors.reported():
        main()
