"""Measure speed and memory, and compare each with a peer in the same run. See docs/results.md."""
