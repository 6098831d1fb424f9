"""Fits the numbers in `vision/throws/tuning.py` on simulated hands: `python -m tools.pumps`."""
