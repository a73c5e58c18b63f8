"""The stdlib, NumPy, SciPy and their kin as old code knew them. moves.tsv lists every name."""
