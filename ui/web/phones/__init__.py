"""A page for each player's phone and for the GM: keys, the lobby, and a server on the local network."""
