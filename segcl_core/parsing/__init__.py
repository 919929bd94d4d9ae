"""From pasted text to the neutral parse."""
