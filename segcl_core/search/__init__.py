"""The table of a corpus's events, and what it can be asked."""
