"""Keeps the old random values of a graph that has only a graph seed, or says that it cannot."""
