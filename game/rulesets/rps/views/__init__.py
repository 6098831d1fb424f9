"""What the table sees of RPS-RPG, and what is kept from it."""
