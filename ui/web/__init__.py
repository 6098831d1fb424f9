"""The surfaces that are served over HTTP."""
