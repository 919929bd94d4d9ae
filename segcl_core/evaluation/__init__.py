"""How good embeddings are: the measures, the baselines, and the paper's experiments."""
