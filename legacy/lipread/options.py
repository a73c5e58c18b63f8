"""The flags of all three versions. `flags` is tf.app.flags or absl.flags."""

from typing import Any, Sequence

from legacy.common.errors import BadInput
from legacy.lipread.architecture import MODELS

OPTIMIZERS = ["adadelta", "adagrad", "adam", "ftrl", "momentum", "rmsprop", "sgd"]
SCHEDULES = ["fixed", "exponential", "polynomial"]
SMALL = {
    "model_mouth_name": "lipread_mouth_small",
    "model_speech_name": "lipread_speech_small",
    "batch_size": 16,
    "num_epochs": 12,
    "learning_rate": 0.01,
    "batch_norm_decay": 0.8,
    "log_every_n_steps": 20,
}


def define(flags: Any) -> None:
    def count(name: str, default: Any, text: str, least: int = 1) -> None:
        flags.DEFINE_integer(name, default, text, lower_bound=least, upper_bound=2**31 - 1)

    def real(name: str, default: float, text: str, most: float = 1e9) -> None:
        flags.DEFINE_float(name, default, text, lower_bound=0, upper_bound=most)

    flags.DEFINE_enum("preset", "full", ["full", "small"], "small changes the defaults.")
    flags.DEFINE_string("data_dir", "data", "Folder with train.hdf5 and test.hdf5.")
    flags.DEFINE_string("train_dir", "models/lipread", "Folder for checkpoints.")
    for kind in "mouth", "speech":
        names = [name for name, model in MODELS.items() if model.kind == kind]
        flags.DEFINE_enum(f"model_{kind}_name", f"lipread_{kind}", names, f"The {kind} network.")
    count("batch_size", 32, "Pairs a step, before selection.", least=2)
    count("num_clones", 1, "Copies of the networks that share each batch.")
    count("num_epochs", 20, "Passes over the training pairs.", least=0)
    count("max_number_of_steps", None, "Train to this step instead.", least=0)
    count("log_every_n_steps", 10, "Steps between lines of progress.")
    count("save_every_n_steps", 500, "Steps between checkpoints.")
    count("seed", None, "Makes a run repeatable.", least=0)

    real("margin", 5.0, "The distance that the loss pushes impostor pairs to.")
    flags.DEFINE_boolean("online_pair_selection", True, "Train only on genuine pairs and hard impostors.")
    real("hard_margin", 2.0, "An impostor is hard up to this far beyond the batch's farthest genuine pair.")
    real("weight_decay", 4e-5, "L2 penalty on the kernels.")
    real("batch_norm_decay", 0.99, "Of the moving means and variances.", most=1)
    real("moving_average_decay", 0.9999, "Of the moving averages of the weights.", most=1)
    flags.DEFINE_boolean("test_moving_averages", False, "Test the averaged weights, not the latest.")

    flags.DEFINE_enum("learning_rate_decay_type", "exponential", SCHEDULES, "The schedule.")
    real("learning_rate", 1e-3, "At the start.")
    real("end_learning_rate", 1e-4, "Where the polynomial schedule ends.")
    real("learning_rate_decay_factor", 0.94, "Of the exponential schedule.")
    real("num_epochs_per_decay", 5.0, "Length of an exponential stair, or of the polynomial.")

    flags.DEFINE_enum("optimizer", "adam", OPTIMIZERS, "The optimizer.")
    real("opt_epsilon", 1e-8, "For adadelta, adam and rmsprop.")
    real("adadelta_rho", 0.95, "Adadelta's decay.", most=1)
    real("initial_accumulator_value", 0.1, "For adagrad and ftrl.")
    real("adam_beta1", 0.9, "Decay of the first moment.", most=1)
    real("adam_beta2", 0.999, "Decay of the second moment.", most=1)
    flags.DEFINE_float("ftrl_learning_rate_power", -0.5, "FTRL's power.", upper_bound=0)
    real("ftrl_l1", 0.0, "FTRL's L1 strength.")
    real("ftrl_l2", 0.0, "FTRL's L2 strength.")
    real("momentum", 0.9, "For momentum and rmsprop.", most=1)
    real("rmsprop_decay", 0.9, "RMSProp's decay.", most=1)


def settle(values: Any, left_over: Sequence[str]) -> None:
    """Applies the preset, and checks the flags against each other."""
    if left_over:
        raise BadInput(f"unknown argument {left_over[0]}; see --help")
    if values.preset == "small":
        for name, default in SMALL.items():
            if not values[name].present:
                setattr(values, name, default)
    if values.batch_size % values.num_clones:
        raise BadInput(
            f"--batch_size {values.batch_size} does not divide among {values.num_clones} clones (--num_clones)"
        )
    if values.batch_size < 2 * values.num_clones:
        raise BadInput("batch normalisation needs two pairs for each clone; raise --batch_size")
    if not values.initial_accumulator_value > 0:
        raise BadInput("--initial_accumulator_value must be above 0")
