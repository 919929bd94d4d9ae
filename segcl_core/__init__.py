"""SE-GCL."""
