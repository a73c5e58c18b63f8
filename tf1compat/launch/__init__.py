"""Runs a program as python does: chooses the era, routes imports, and reaches child processes."""
