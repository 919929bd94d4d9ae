"""The numbers of the lesson, the playground and the lab. Their prose is in `segcl_ui`."""
