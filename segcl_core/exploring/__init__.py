"""Questions about a trained run's texts: neighbours, clusters, mistakes, typical words, and how two runs differ."""
