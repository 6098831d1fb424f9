"""What Diceless says: its events, and the sentences of its results, each whole and with named slots."""
