"""scikit-learn's reader of the data sets of mldata.org. The site has closed, but people kept the files."""

import re
from pathlib import Path
from typing import Any

import scipy.io
import scipy.sparse
from sklearn.datasets import get_data_home
from sklearn.utils import Bunch


def fetch_mldata(
    dataname: str,
    target_name: str | int = "label",
    data_name: str | int = "data",
    transpose_data: bool = True,
    data_home: Any = None,
) -> Any:
    name = re.sub(r"[().]", "", dataname.lower().replace(" ", "-"))
    file = Path(get_data_home(data_home), "mldata", f"{name}.mat")
    if not file.exists():
        raise OSError(f"mldata.org has closed: put a copy of its file at {file}, or use sklearn.datasets.fetch_openml")
    saved = scipy.io.loadmat(file)
    names = [str(cell[0]) for cell in saved["mldata_descr_ordering"][0]]
    found = Bunch(DESCR=f"mldata.org dataset: {name}", COL_NAMES=names)
    roles: dict[str, Any] = {"target": target_name, "data": data_name} if names[1:] else {"data": 0}
    for place, (role, column) in enumerate(roles.items()):
        roles[role] = names[column] if isinstance(column, int) else column if column in names else names[place]
    found.update({column: saved[column] for column in names if column not in roles.values()})
    found.update({role: saved[column] for role, column in roles.items()})
    found.data = found.data.T if transpose_data else found.data
    if "target" in found and not scipy.sparse.issparse(found.target):
        found.target = found.target.squeeze()
    return found
