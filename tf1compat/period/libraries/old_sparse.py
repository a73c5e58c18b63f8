"""SciPy's sparse matrices, with their entries in the old order. Programs feed and shuffle them in that order."""

from typing import Any


def sum_duplicates(matrix: Any) -> None:
    """The entries of a COO matrix came out column by column."""
    if not matrix.has_canonical_format:
        turned = matrix.transpose(copy=True)
        turned.sum_duplicates()
        matrix.row, matrix.col, matrix.data = turned.col, turned.row, turned.data


def tocoo(matrix: Any, copy: bool = True) -> Any:
    converted = matrix.tocoo(copy)
    converted.has_canonical_format = False  # It is in the order of rows.
    return converted


def astype(matrix: Any, dtype: Any, casting: Any = "unsafe", copy: bool = True) -> Any:
    if matrix.dtype == dtype:
        return matrix.copy() if copy else matrix
    sum_duplicates(matrix)
    data = matrix.data.astype(dtype, casting=casting)
    return type(matrix)((data, (matrix.row.copy(), matrix.col.copy())), shape=matrix.shape)


def todok(matrix: Any, copy: bool = False) -> Any:
    entries = matrix if matrix.format == "coo" else tocoo(matrix)
    sum_duplicates(entries)
    kept_in_order = type(entries)((entries.data, (entries.row, entries.col)), shape=entries.shape)
    kept_in_order.has_canonical_format = True
    return kept_in_order.todok()


def find(A: Any) -> tuple[Any, Any, Any]:
    from scipy import sparse

    columns, rows, values = sparse.find(sparse.coo_matrix(A).T)
    return rows, columns, values


dense, adjoint = property(lambda matrix: matrix.toarray()), property(lambda matrix: matrix.conj().T)


def update_entries(matrix: Any, entries: Any) -> None:
    for place, value in dict(entries).items():
        matrix[place] = value


def _stacking(name: str, kept_format: str) -> Any:
    """Only one layout was joined as it was. Any other went through COO, which decided the order of the entries."""

    def stack(blocks: Any, format: Any = None, dtype: Any = None) -> Any:
        from scipy import sparse

        blocks = list(blocks)
        if format not in (None, kept_format) or any(getattr(block, "format", "") != kept_format for block in blocks):
            blocks = [sparse.coo_matrix(block) for block in blocks]
        return getattr(sparse, name)(blocks, format, dtype)

    stack.__name__ = stack.__qualname__ = name
    return stack


hstack, vstack = _stacking("hstack", "csc"), _stacking("vstack", "csr")
