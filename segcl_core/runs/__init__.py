"""Trained runs as they are stored on disk. docs/training.md describes the format."""
