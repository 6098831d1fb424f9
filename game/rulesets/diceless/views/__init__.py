"""What the table sees of Diceless, and what is kept from it."""
