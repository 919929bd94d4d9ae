"""From event blocks to the intra-relation graph (section 3.1 of the paper)."""
