"""One step of play, whatever the game: throws, locks, tallies and the computer."""
