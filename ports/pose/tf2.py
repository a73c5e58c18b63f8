"""Pose estimation in native TensorFlow 2: tf.data, Keras layers, and tf.distribute in place of towers."""

import argparse
import sys
from pathlib import Path
from typing import Any

import keras
import numpy as np
import tensorflow as tf

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from legacy.common import errors
from legacy.common.progress import Progress, describe
from legacy.pose import architecture, coco, options
from legacy.pose.dataflow import Dataflow
from ports.common.checkpoints import Checkpoints
from tf1compat import optimizer_slots

Tensors = tuple[tf.Tensor, ...]


def convolve(net: Any, layers: list[architecture.Convolution], seed: int | None) -> Any:
    for layer in layers:
        start = keras.initializers.TruncatedNormal(stddev=layer.stddev(net.shape[3]), seed=layer.seed(seed))
        activation = "relu" if layer.relu else None
        net = keras.layers.Conv2D(
            layer.width, layer.side, padding="same", activation=activation, kernel_initializer=start, name=layer.name
        )(net)
        if layer.pool:
            net = keras.layers.MaxPool2D(2, padding="same")(net)
    return net


def build_network(args: argparse.Namespace) -> keras.Model:
    """From images to each stage's affinities and heatmaps."""
    images = keras.Input((args.input_height, args.input_width, 3))
    net = features = convolve(images / 256 - 0.5, architecture.backbone(args.preset), args.seed)
    outputs = []
    for stage in architecture.stages(args.preset):
        outputs.append((convolve(net, stage.affinities, args.seed), convolve(net, stage.heatmaps, args.seed)))
        net = keras.layers.concatenate([*outputs[-1], features])
    return keras.Model(images, outputs)


def choose_strategy(args: argparse.Namespace) -> tf.distribute.Strategy:
    if args.ps_hosts:
        raise errors.BadInput("this port needs no parameter server; give only --worker-hosts and --task-index")
    gpus = tf.config.list_physical_devices("GPU")
    kind = "GPU" if len(gpus) >= args.gpus else "CPU"
    tf.config.set_visible_devices(gpus[: args.gpus] if kind == "GPU" else [], "GPU")
    if args.worker_hosts:
        if kind == "CPU" and args.gpus > 1:
            raise errors.BadInput("on the CPU, MultiWorkerMirroredStrategy has one tower for each worker; use --gpus 1")
        spec = tf.train.ClusterSpec({"worker": args.worker_hosts})
        resolver = tf.distribute.cluster_resolver.SimpleClusterResolver(
            spec, task_type="worker", task_id=args.task_index, rpc_layer="grpc", num_accelerators={kind: args.gpus}
        )
        return tf.distribute.MultiWorkerMirroredStrategy(resolver)
    if kind == "CPU":
        virtual = [tf.config.LogicalDeviceConfiguration()] * args.gpus
        tf.config.set_logical_device_configuration(tf.config.list_physical_devices("CPU")[0], virtual)
    return tf.distribute.MirroredStrategy(tf.config.list_logical_devices(kind))


class Trainer:
    def __init__(self, strategy: tf.distribute.Strategy, args: argparse.Namespace) -> None:
        self.strategy, self.tower_size = strategy, args.batchsize // args.gpus
        with strategy.scope():
            self.network = build_network(args)
            self.trained = {
                f"{layer.name}/{kind}": variable
                for layer in self.network.layers
                for kind, variable in zip(["weights", "biases"], layer.weights)
            }
            rate = keras.optimizers.schedules.ExponentialDecay(args.lr, args.decay_steps, 0.33, staircase=True)
            self.optimizer = keras.optimizers.Adam(rate, epsilon=1e-8)
            self.optimizer.build(list(self.trained.values()))
        slots = optimizer_slots(self.optimizer, self.trained)
        self.variables = self.trained | slots | {"global_step": self.optimizer.iterations}

    def forward(self, batch: Tensors, images_in_all: int) -> tuple[dict[str, tf.Tensor], Tensors]:
        """This batch's share of the losses per image, and the last stage's heatmaps and affinities."""
        images, heatmaps, affinities = batch
        outputs = self.network(images)
        summed = [[tf.nn.l2_loss(a - affinities), tf.nn.l2_loss(h - heatmaps)] for a, h in outputs]
        by_stage_and_branch = tf.convert_to_tensor(summed) / images_in_all
        losses = {
            "loss": tf.reduce_sum(by_stage_and_branch),
            "last_affinities": by_stage_and_branch[-1, 0],
            "last_heatmaps": by_stage_and_branch[-1, 1],
        }
        return losses, outputs[-1][::-1]

    def tower_step(self, batch: Tensors) -> tuple[dict[str, tf.Tensor], dict[str, tf.Tensor]]:
        with tf.GradientTape() as tape:
            losses, _ = self.forward(batch, self.tower_size * self.strategy.num_replicas_in_sync)
        gradients = tape.gradient(losses["loss"], self.trained)
        # The optimizer sums the towers' gradients.
        self.optimizer.apply([gradients[name] for name in self.trained], list(self.trained.values()))
        return losses, gradients

    @tf.function
    def step(self, batch: Any) -> tuple[dict[str, tf.Tensor], dict[str, Any]]:
        """The whole batch's losses, and each tower's gradients."""
        losses, gradients = self.strategy.run(self.tower_step, (batch,))
        return {name: self.strategy.reduce("SUM", loss, axis=None) for name, loss in losses.items()}, gradients

    @tf.function
    def evaluate(self, batch: Tensors) -> tuple[dict[str, tf.Tensor], Tensors]:
        return self.forward(batch, batch[0].shape[0])

    def validate(self, cache: list[coco.Batch], step: int) -> None:
        results = [self.evaluate(batch) for batch in cache]
        losses = {name: float(np.mean([result[0][name] for result in results])) for name in results[0][0]}
        print(f"validation{describe(**losses)}", flush=True)
        write_scalars("validation", losses, step)
        pictures = coco.sample_pictures(cache[0], *(output.numpy() for output in results[0][1]))
        tf.summary.image("validation/samples", pictures, step, max_outputs=4)


def write_scalars(group: str, figures: dict[str, float], step: int) -> None:
    for name, value in figures.items():
        tf.summary.scalar(f"{group}/{name}", value, step)


def main() -> None:
    args = options.parse()
    strategy = choose_strategy(args)
    is_chief, flow = args.task_index == 0, Dataflow(args)
    trainer = Trainer(strategy, args)
    cache = coco.validation_cache(args) if is_chief else []
    checkpoints = Checkpoints(args.modelpath, trainer.variables, keep=5)
    first_step = checkpoints.resume() or 0

    signature = tuple(tf.TensorSpec(shape) for shape in coco.batch_shapes(args))
    batches = tf.data.Dataset.from_generator(flow.batches, output_signature=signature).prefetch(args.queue_size)
    progress = Progress(args.steps, args.log_every, first_step)
    writer = tf.summary.create_file_writer(args.logpath) if is_chief else tf.summary.create_noop_writer()
    with writer.as_default():
        shares = iter(strategy.distribute_datasets_from_function(lambda _: batches.rebatch(trainer.tower_size, True)))
        with flow:
            for step, batch in zip(range(first_step + 1, args.steps + 1), shares):
                losses, _ = trainer.step(batch)
                progress.report(step, **losses)
                if is_chief and step % args.log_every == 0:
                    write_scalars("train", losses, step)
                if is_chief and (step % args.validate_every == 0 or step == args.steps):
                    checkpoints.save(step)
                    trainer.validate(cache, step)


if __name__ == "__main__":
    with errors.reported():
        main()
