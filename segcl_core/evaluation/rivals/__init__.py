"""The methods that SE-GCL is compared with. Each lies whole in one file; `evaluation.registry` lists them."""
