"""The screen on which the game is played."""
