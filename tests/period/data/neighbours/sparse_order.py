import numpy as np
import scipy.sparse as sp


def show(matrix):
    print(matrix.row.tolist(), matrix.col.tolist(), matrix.data.tolist(), matrix.dtype)


dense = np.array([[1.0, 2, 0], [3, 0, 4], [0, 5, 6]])
for matrix in sp.coo_matrix(dense), sp.csr_matrix(dense).tocoo(), sp.coo_matrix(sp.csr_matrix(dense) + sp.eye(3)):
    show(matrix.astype(np.float64))
    show(matrix.astype(np.float32))
    show(matrix)
repeated = sp.coo_matrix(([1, 2, 3, 4], ([0, 1, 0, 0], [1, 0, 1, 0])))
repeated.sum_duplicates()
show(repeated)
print(repeated.tocsr().indices.tolist(), repeated.toarray().tolist())

unsorted = sp.csr_matrix(([1.0, 2.0], [1, 0], [0, 2]))
for stack in sp.hstack, sp.vstack:
    print(stack([unsorted] * 2).format, stack([unsorted] * 2, format="csr").indices.tolist())
print([each.tolist() for each in np.nonzero(unsorted[0, :])], np.nonzero(3)[0].tolist())

for kind in sp.csr_matrix, sp.csc_matrix, sp.lil_matrix, sp.coo_matrix, sp.dok_matrix:
    show(kind(dense).todok().tocoo())
    print([each.tolist() for each in sp.find(kind(dense))])
