"""The rules of Diceless as plain values and functions, which know nothing of a campaign."""
