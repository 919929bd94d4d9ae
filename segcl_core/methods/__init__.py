"""Contrastive methods made of parts: views, objectives and an encoder."""
