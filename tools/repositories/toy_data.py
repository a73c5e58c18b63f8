"""Made-up data in the formats that the repositories read. It is the same in every run."""

import gzip
import json
import pickle
import struct
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas
import scipy.io.wavfile
from PIL import Image

WORDS = "the a red small old cat dog bird house river sees likes finds near under good bad very and not".split()
chance = np.random.RandomState()


def restart() -> None:
    chance.seed(0)


def made_room_for(name: str) -> Path:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    return Path(name)


def floats(*shape: int) -> np.ndarray:
    return chance.rand(*shape).astype(np.float32)


def joined(values: Iterable[object], separator: str = " ") -> str:
    return separator.join(map(str, values))


def sentence(length: int = 0) -> str:
    return joined(chance.choice(WORDS, length or chance.randint(5, 10)))


def write_lines(name: str, lines: Iterable[object]) -> None:
    made_room_for(name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def write_array(name: str, array: np.ndarray) -> None:
    np.save(made_room_for(name), array)


def write_pickle(name: str, *values: object) -> None:
    """In a form that Python 2 and the old NumPy and SciPy can read."""
    data = b"".join(pickle.dumps(value, protocol=2) for value in values)
    made_room_for(name).write_bytes(data.replace(b"numpy._core.", b"numpy.core.").replace(b"sparse._", b"sparse."))


def write_picture(name: str, width: int, height: int, mode: str = "RGB") -> None:
    blots = Image.fromarray(chance.randint(256, size=(8, 8, 3), dtype=np.uint8))
    blots.resize((width, height), Image.Resampling.BILINEAR).convert(mode).save(made_room_for(name))


def write_pictures(pattern: str, count: int, width: int, height: int) -> list[str]:
    names = [pattern.format(number) for number in range(count)]
    for name in names:
        write_picture(name, width, height)
    return names


def write_sound(name: str, seconds: float = 1, rate: int = 16000) -> None:
    moments = np.arange(int(seconds * rate)) / rate
    wave = np.sin(2 * np.pi * chance.uniform(200, 900) * moments) + chance.normal(0, 0.2, len(moments))
    scipy.io.wavfile.write(made_room_for(name), rate, (8000 * wave).astype(np.int16))


def write_mnist(folder: str, train: int = 5200, test: int = 100, packed: bool = True) -> None:
    """TensorFlow's reader keeps 5,000 of the training pictures for validation."""
    for part, count in ("train", train), ("t10k", test):
        digits = chance.randint(256, size=(100, 28, 28), dtype=np.uint8)
        pictures = struct.pack(">4I", 2051, count, 28, 28) + np.resize(digits, (count, 28, 28)).tobytes()
        labels = struct.pack(">2I", 2049, count) + chance.randint(10, size=count, dtype=np.uint8).tobytes()
        for kind, data in ("images-idx3", pictures), ("labels-idx1", labels):
            file = made_room_for(f"{folder}/{part}-{kind}-ubyte{'.gz' if packed else ''}")
            file.write_bytes(gzip.compress(data, 1) if packed else data)


def write_cifar(folder: str, keys_are_bytes: bool = False) -> None:
    """Readers count on 10,000 pictures in each file, so the files are links to one."""
    pictures = np.resize(chance.randint(256, size=(50, 3072), dtype=np.uint8), (10000, 3072))
    keys = (b"data", b"labels") if keys_are_bytes else ("data", "labels")
    write_pickle(f"{folder}/test_batch", dict(zip(keys, [pictures, chance.randint(10, size=10000).tolist()])))
    _link_training_batches(folder, "")


def write_cifar_records(folder: str) -> None:
    """The binary edition, in which each picture follows its label."""
    records = chance.randint(256, size=(50, 3073), dtype=np.uint8)
    records[:, 0] %= 10
    np.resize(records, (10000, 3073)).tofile(made_room_for(f"{folder}/test_batch.bin"))
    _link_training_batches(folder, ".bin")


def _link_training_batches(folder: str, ending: str) -> None:
    for number in range(1, 6):
        Path(f"{folder}/data_batch_{number}{ending}").symlink_to(f"test_batch{ending}")


def write_table(name: str, **columns: Iterable[object]) -> None:
    pandas.DataFrame(columns).to_csv(made_room_for(name), index=False)


def change_json(name: str, **changes: object) -> None:
    file = made_room_for(name)
    file.write_text(json.dumps((json.loads(file.read_text()) if file.exists() else {}) | changes))


def example(features: dict[str, list]) -> bytes:
    """Each feature is a list of integers, floats or bytes."""
    import tensorflow as tf  # It takes seconds to load, and few repositories need it.

    kinds = {int: "int64_list", float: "float_list", bytes: "bytes_list"}
    lists = {key: {kinds[type(values[0])]: {"value": values}} for key, values in features.items()}
    return tf.train.Example(features={"feature": lists}).SerializeToString()


def write_examples(name: str, examples: Iterable[dict[str, list]]) -> None:
    import tensorflow as tf

    with tf.io.TFRecordWriter(str(made_room_for(name))) as writer:
        for features in examples:
            writer.write(example(features))


def write_launcher(script: str, *settings: str) -> str:
    """For a program whose settings are in a Python file, which thus stays unedited."""
    write_lines("made_start.py", ["import runpy", *settings, f"runpy.run_path({script!r}, run_name='__main__')"])
    return "made_start.py"


def write_configured(script: str, settings: dict[str, str]) -> str:
    """A copy of a script or notebook in which users are meant to fill in their own paths and sizes."""
    text, copy = Path(script).read_text("utf-8"), Path(script).with_stem("made_configured")
    for given, wanted in settings.items():
        if given not in text:
            raise ValueError(f"{script} does not have {given!r}")
        text = text.replace(given, wanted)
    copy.write_text(text, "utf-8")
    return str(copy)


def write_checkpoint(prefix: str, shapes: dict[str, list[int]]) -> None:
    import tensorflow as tf

    values = [0.6 * floats(*shape) - 0.3 for shape in shapes.values()]
    file = made_room_for(prefix)
    tf.raw_ops.SaveV2(prefix=prefix, tensor_names=list(shapes), shape_and_slices=[""] * len(shapes), tensors=values)
    write_lines(str(file.with_name("checkpoint")), [f'model_checkpoint_path: "{file.name}"'])


def write_launcher_with_digits(script: str, keras: str = "keras", count: int = 20) -> str:
    """Keras downloads the digits again unless they have the right checksum, so its reader is replaced."""
    digits = f"numpy.random.RandomState(0).randint(256, size=({count}, 28, 28)), numpy.arange({count}) % 10"
    reader = f"from {keras}.datasets import mnist", f"mnist.load_data = lambda: [({digits})] * 2"
    return write_launcher(script, "import numpy", *reader)


def write_narrow_vgg(name: str, *earlier_fields: str) -> None:
    """VGG-19 as MatConvNet saved it. Its later editions have other fields before the weights."""
    layers = np.empty((1, 36), object)
    for place in range(36):
        sizes = {0: (3, 4), 32: (4, 512), 34: (512, 4)}.get(place, (4, 4))
        weights = np.empty((1, 2), object)
        weights[0, 0], weights[0, 1] = 0.2 * floats(3, 3, *sizes) - 0.1, floats(1, sizes[1])
        layers[0, place] = {**dict.fromkeys(earlier_fields, "made"), "weights": weights}
    model = {"layers": layers, "normalization": {"averageImage": floats(2, 2, 3)}}
    scipy.io.savemat(made_room_for(name), model)
