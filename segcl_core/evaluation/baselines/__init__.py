"""The methods that SE-GCL is compared with. Each is a `problem.Method`."""
