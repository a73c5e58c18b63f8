"""Drives a native port as its own `main` does, and records it: `native.py SYSTEM OUTPUT.h5 [ITS OPTIONS]`.

Only the initial weights come from the golden, since Keras draws others. Batches come from the port's own pipeline.
"""

import sys
from pathlib import Path
from typing import Any

sys.path[0] = str(Path(__file__).resolve().parents[2])

import tf1compat  # noqa: E402
from tools.systems.catalogue import SYSTEMS  # noqa: E402


def _record(step: Any, inputs: Any, outputs: dict[str, Any], gradients: dict[str, Any] | None = None) -> None:
    for name, value in (
        inputs.items() if isinstance(inputs, dict) else ((f"batch:{i}", part) for i, part in enumerate(inputs))
    ):
        step.input(name, value)
    for name, value in (outputs | {f"gradient/{name}": value for name, value in (gradients or {}).items()}).items():
        step.output(f"{name}:0", value)
    # The recorder also finds each variable's gradient by itself, and names it without the ":0".
    for name, value in (gradients or {}).items():
        step.output(f"gradient/{name}", value)


def _recorder(name: str, output: str, variables: Any = ()) -> Any:
    if variables:
        with tf1compat.Recording(SYSTEMS[name].golden) as golden:
            for key, value in golden.values(0, "initial").items():
                if key in variables:
                    variables[key].assign(value)
    return tf1compat.Recorder(output, variables=variables, every_step=False)


def segmentation(output: str, steps: range) -> None:
    from ports.segmentation import tf2

    args = tf2.options.parse()
    trainer = tf2.Trainer(tf2.Network(tf2.architecture.load(args), args.seed), args)
    data = tf2.voc.Dataset(args, classes=trainer.network.plan[-1].shape[3])
    with _recorder("segmentation", output, trainer.variables) as recorder:
        for _, batch in zip(steps, tf2.load_examples(data.train, data, args, training=True).batch(args.batch_size)):
            with recorder.step() as step:
                results = trainer.step(*batch)
                _record(step, batch, {name: results[name] for name in ("logits", "loss")}, results["gradient"])


def pose(output: str, steps: range) -> None:
    from ports.pose import tf2

    args = tf2.options.parse()
    strategy = tf2.choose_strategy(args)
    trainer, size = tf2.Trainer(strategy, args), args.batchsize // args.gpus
    with _recorder("pose", output, trainer.variables) as recorder:
        for number, batch in zip(steps, tf2.Dataflow(args).batches()):
            with recorder.step() as step:
                shares = strategy.experimental_distribute_values_from_function(
                    lambda tower, batch=batch: tuple(
                        tf2.tf.constant(part[tower.replica_id_in_sync_group * size :][:size]) for part in batch
                    )
                )
                losses, gradients = trainer.step(shares)
                _record(step, batch, losses | {"step": number + 1}, strategy.reduce("SUM", gradients, axis=None))


def lipread(output: str, steps: range) -> None:
    from ports.lipread import tf2

    tf2.options.settle(tf2.FLAGS, tf2.FLAGS(sys.argv)[1:])
    data = tf2.pairs.Pairs(tf2.FLAGS)
    trainer = tf2.Trainer(data.decay_steps)

    def measure(batch: Any) -> Any:
        with recorder.step() as step:
            distances = trainer.measure(batch.mouth, batch.speech).numpy()
            _record(
                step,
                {"mouth:0": batch.mouth, "speech:0": batch.speech, "is_training:0": False},
                {"distances": distances},
            )
        return distances

    with _recorder("lipread", output, trainer.variables) as recorder:
        for number in steps[: len(steps) // 2]:
            batch = data.training_batch(number, measure)
            with recorder.step() as step:
                results = trainer.step(*batch)
                inputs = {
                    "mouth:0": batch.mouth,
                    "speech:0": batch.speech,
                    "labels:0": batch.labels,
                    "is_training:0": True,
                }
                _record(step, inputs, {"loss": results["loss"]}, results["gradient"])


def colour_counts(output: str, steps: range) -> None:
    from ports.colour_counts import tf2

    tf2.options.check(tf2.FLAGS, tf2.FLAGS(sys.argv)[1:])
    with _recorder("colour_counts", output) as recorder:
        for _, batch in zip(steps, tf2.read_images(tf2.colours.ImageList(tf2.options.list_path(tf2.FLAGS, "train")))):
            with recorder.step() as step:
                _record(step, batch, dict(zip(["a_counts", "b_counts"], tf2.count(*batch))))


def celeba(output: str, steps: range) -> None:
    from ports.celeba import tf2

    with _recorder("celeba", output) as recorder:
        for _, (features, labels) in zip(steps, tf2.InputFunction(is_training=True)(vars(tf2.options.parse()))):
            with recorder.step() as step:
                _record(step, {"batch:1": labels}, features)


if __name__ == "__main__":
    system, path = SYSTEMS[sys.argv.pop(1)], sys.argv.pop(1)
    globals()[system.name](path, range(system.steps))
