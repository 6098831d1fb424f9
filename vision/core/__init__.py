"""Plain values that every layer shares, and what keeps native libraries quiet."""
