"""Runs in the script's process, and turns the calls that build its graph into a `program.Program`."""
