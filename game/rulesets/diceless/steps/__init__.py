"""What each of Diceless's intents does."""
