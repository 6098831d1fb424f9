"""The window, overlay, console, speech and command line."""
