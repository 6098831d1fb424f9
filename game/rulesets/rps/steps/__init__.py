"""What each of RPS-RPG's intents does."""
