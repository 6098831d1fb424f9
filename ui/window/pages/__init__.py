"""The window's own pages, beside those that the referee gives."""
