"""Runs a program as python does: chooses the release, routes imports, and reaches child processes."""
