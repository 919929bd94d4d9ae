"""The contrastive model (sections 3.3 and 3.4). Imports only torch, PyG and NumPy, so it runs without a parser."""
