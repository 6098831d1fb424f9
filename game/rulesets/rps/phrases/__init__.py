"""What RPS-RPG says: its events, and the sentences of its results, each whole and with named slots."""
