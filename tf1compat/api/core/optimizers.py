"""Optimizers whose updates or slots changed."""
