"""The public repositories that tools/corpus.py tries, one file for each field."""
