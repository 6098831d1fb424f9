"""The one object that runs the evening."""
