"""Refits the shape classifier: `python -m tools.shapes HANDS_FOLDER`."""
