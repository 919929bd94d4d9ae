"""What the teaching pages show. It runs the engine's own functions, and keeps what they pass to each other."""
