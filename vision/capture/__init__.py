"""Cameras, streams and files, as stamped frames."""
