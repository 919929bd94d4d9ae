"""From parsed sentences to event blocks."""
