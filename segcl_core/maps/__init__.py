"""A run's texts side by side: neighbours, clusters, projections, and the patterns that they share."""
