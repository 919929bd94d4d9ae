"""From parsed sentences to event blocks."""

RULES_VERSION = 3
"""Runs record this number. Raise it once in each release that changes the events or graphs of a parse."""
