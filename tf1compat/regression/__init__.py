"""Records runs, stores them, measures their differences, judges those, and reports."""
