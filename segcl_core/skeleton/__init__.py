"""From graphs to event skeletons (section 3.2 of the paper)."""
