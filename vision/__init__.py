"""Frames to hands per seat, to shapes, to one settled call per seat."""
