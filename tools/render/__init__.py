"""Renders the sample videos: `python -m tools.render [NAME...]`."""
