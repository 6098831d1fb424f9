"""Looks: colours, type, art and sound as plain values and named files, for the window and the pages alike."""
