"""What goes into the shards, what may be wrong with them, and a look at what comes out."""

import argparse
import contextlib
import io
import os
import re
from pathlib import Path
from typing import Any, Callable, Dict, Iterable, Iterator, List, Optional, Tuple

import numpy as np
from PIL import Image, ImageOps

from legacy.common.errors import BadInput
from legacy.common.files import open_image, replacing
from legacy.common.listing import read_lines
from legacy.common.progress import Progress

ATTRIBUTES = 40
Record = Dict[str, bytes]
_SUFFIXES = (".jpg", ".jpeg", ".png", ".bmp", ".webp")


def write(args: argparse.Namespace, write_shard: Callable[[str, Iterable[Record]], None]) -> None:
    """No shard appears, and no earlier one goes, until all are written."""
    images = sorted(p for p in Path(args.images).iterdir() if p.suffix.lower() in _SUFFIXES and p.name[0] != ".")
    if not images:
        raise BadInput(f"{args.images} has no images ({', '.join(_SUFFIXES)})")
    earlier = set(Path(args.data_dir).glob("data_*"))
    if earlier and not args.force:
        raise BadInput(f"{args.data_dir} has shards already; --force replaces them")
    labels = _labels(args, images)
    paths = [Path(args.data_dir, f"data_{index:05d}") for index in range(min(args.shards, len(images)))]
    with contextlib.ExitStack() as stack:
        for index, path in enumerate(paths):
            share = images[index :: len(paths)]
            records = ({"image": _square_jpeg(image, args.image_size), "labels": labels[image.stem]} for image in share)
            write_shard(stack.enter_context(replacing(str(path))), records)
            print(f"shard {index + 1}/{len(paths)}: {len(share)} images", flush=True)
    for path in earlier - set(paths):
        if re.fullmatch(r"data_\d+", path.name):
            path.unlink()


def _square_jpeg(path: Path, side: int) -> bytes:
    image = open_image(str(path))
    if (image.format, image.mode, image.size) == ("JPEG", "RGB", (side, side)):
        return path.read_bytes()
    encoded = io.BytesIO()
    ImageOps.fit(image.convert("RGB"), (side, side)).save(encoded, "JPEG", quality=95)
    return encoded.getvalue()


def _labels(args: argparse.Namespace, images: List[Path]) -> Dict[str, bytes]:
    """Each image's attributes as signed bytes, by its stem; empty where there is no list."""
    folder = Path(args.images)
    usual = [place / f"list_attr_celeba.{kind}" for place in (folder, folder / "..") for kind in ("txt", "csv")]
    path = args.attributes or next((str(place) for place in usual if place.is_file()), None)
    if path is None:
        return {image.stem: b"" for image in images}
    labels: Dict[str, bytes] = {}
    for where, line in read_lines(path):
        name, *values = re.split(r"[\s,;]+", line.replace('"', "").strip(",;"))
        if not labels and not any(value in ("1", "-1") for value in values):
            continue  # The count and the attributes' names.
        if len(values) != ATTRIBUTES or not set(values) <= {"1", "-1"}:
            raise BadInput(f"{where}: expected an image's name and {ATTRIBUTES} values, each 1 or -1")
        labels[Path(name).stem] = np.array(list(map(int, values)), np.int8).tobytes()
    for image in images:
        if image.stem not in labels:
            raise BadInput(f"{path} has no line for {image.name}")
    return labels


def find(data_dir: str) -> List[str]:
    """Without a single record, a repeating pipeline would spin for ever."""
    paths = sorted(str(path) for path in Path(data_dir).glob("data_*"))
    if not any(os.path.getsize(path) for path in paths):
        raise BadInput(f"{data_dir} has no data_* shards with records; write them with --images FOLDER")
    return paths


def check(args: argparse.Namespace, read_shard: Callable[[str], Iterator[Record]]) -> None:
    """Raises for the first record that the pipeline cannot use."""
    for path in find(args.data_dir):
        number = 1
        try:
            for record in read_shard(path):
                _check_record(record, args)
                number += 1
        except Exception as error:  # TensorFlow's, protobuf's and Pillow's, which differ between releases.
            reason = re.sub(r"\{\{.*?\}\} | \[Op:.*", "", str(getattr(error, "message", error)), flags=re.DOTALL)
            raise BadInput(f"{path}, record {number}: {reason}") from None


def _check_record(record: Record, args: argparse.Namespace) -> None:
    if not {"image", "labels"} <= record.keys():
        raise ValueError("it needs the features `image` and `labels`, as bytes")
    try:
        image = Image.open(io.BytesIO(record["image"]))
        image.load()
    except OSError:
        raise ValueError("its image is damaged") from None
    if image.size != (args.image_size, args.image_size) or len(image.getbands()) != 3:
        raise ValueError(f"its image is {image.mode} {image.width}x{image.height}; --image-size is {args.image_size}")
    if args.real_labels and len(record["labels"]) != ATTRIBUTES:
        raise ValueError("it has no attributes for --real-labels; write the shards again with --attributes")


def consume(batches: Iterable[Tuple[Dict[str, np.ndarray], Any]], args: argparse.Namespace) -> None:
    """Stands where the GAN would: takes `--steps` batches and describes them."""
    progress = Progress(args.steps, args.log_every)
    images: Optional[np.ndarray] = None
    for step, (features, _) in zip(range(1, args.steps + 1), batches):
        images = features["real_images"]
        progress.report(step, lowest=images.min(), highest=images.max())
    if args.preview and images is not None:
        with replacing(args.preview) as partial:
            Image.fromarray(np.round((np.hstack(list(images[:16])) + 0.5) * 255).astype(np.uint8)).save(partial, "PNG")
