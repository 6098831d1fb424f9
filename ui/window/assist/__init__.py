"""Other ways to work any screen from its tree: a screen reader, switches and a gamepad."""
