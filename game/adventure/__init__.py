"""An adventure as it is written, filed and sent. `game.story` plays it."""
