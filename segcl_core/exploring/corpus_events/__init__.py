"""The events of a whole corpus as one table, and the questions that can be asked of it. See docs/events.md."""
