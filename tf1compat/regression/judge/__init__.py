"""Pairs the values of two runs, measures their differences, and decides."""
