"""Hands followed from frame to frame, and given to seats."""
