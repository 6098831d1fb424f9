"""The rules of RPS-RPG as plain values and functions, which know nothing of a campaign."""
