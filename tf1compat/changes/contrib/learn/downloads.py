"""Fetching a data set's files, or saying where to put them."""

import http.client
import os
import shutil
import tempfile
import urllib.request
from collections.abc import Mapping

from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.errors import Error

_PATIENCE_SECONDS = 30


class MissingData(Error, OSError):
    """An OSError too, as a failed download always was."""


def fetch_missing(folder: str, sources: Mapping[str, str]) -> None:
    """Makes sure that the folder has each named file. No half-downloaded file is left under its name."""
    missing = [name for name in sources if not tf.gfile.Exists(os.path.join(folder, name))]
    for position, name in enumerate(missing):
        try:
            _download(sources[name], os.path.join(folder, name))
        except (OSError, http.client.HTTPException, tf.errors.OpError) as error:
            where = folder if "://" in str(folder) else os.path.abspath(folder)
            wanted = "".join(f"\n  {name}  (from {sources[name]})" for name in missing[position:])
            raise MissingData(
                f"cannot download {name} ({error}). Put these files, as they are, in {where}:{wanted}"
            ) from None


def _download(url: str, path: str) -> None:
    tf.gfile.MakeDirs(os.path.dirname(path) or ".")
    with urllib.request.urlopen(url, timeout=_PATIENCE_SECONDS) as response, tempfile.NamedTemporaryFile() as held:
        shutil.copyfileobj(response, held)
        held.flush()
        promised = response.headers.get("Content-Length")
        if promised is not None and held.tell() != int(promised):
            raise OSError(f"got {held.tell()} of {promised} bytes")
        partial = f"{path}.{os.getpid()}.partial"
        tf.gfile.Copy(held.name, partial, overwrite=True)
        tf.gfile.Rename(partial, path, overwrite=True)
    print("Successfully downloaded", os.path.basename(path), tf.gfile.Stat(path).length, "bytes.")


@provides("contrib.learn.datasets.base.maybe_download")
def maybe_download(filename: str, work_directory: str, source_url: str) -> str:
    fetch_missing(work_directory, {filename: source_url})
    return os.path.join(work_directory, filename)
