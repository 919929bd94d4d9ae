"""Builders of the files that come with the app. They are not installed."""
