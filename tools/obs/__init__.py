"""Checks the stream's outputs in real OBS. Run `.ci/obs`."""
