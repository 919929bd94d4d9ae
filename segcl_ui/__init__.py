"""Widgets and figures that the pages share. All of it is internal."""

__all__: list[str] = []
